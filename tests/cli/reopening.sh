#!/usr/bin/env bash
# A picture renders again to the same pixels: with held keys, with few of its keyframes, and with its image.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
small=(--size 24x16)

# Setting one keyed key holds that key alone, so the others still blur.
jq -n '{formula: "sphere", film: {shutter: 1}, samples: 4, animation: {fps: 1, keys: [
    {time: 0, set: {"params.radius": 0.3, "film.exposure": 0}},
    {time: 2, set: {"params.radius": 1.5, "film.exposure": 0}}]}}' >grow.json
still=(floret render grow.json --time 1 "${small[@]}")
works "${still[@]}" -o blurred.png
works "${still[@]}" --set film.exposure=0 -o held.png
same_pixels blurred.png held.png
works "${still[@]}" --set film.shutter=0 -o sharp.png
works "${still[@]}" --set animation.paused=true -o paused.png
same_pixels sharp.png paused.png
differ blurred.png sharp.png
works "${still[@]}" --set film.exposure=1 -o brighter.png
works floret render brighter.png -o again.png
same_pixels brighter.png again.png

# A frame of a long film carries only the keyframes near it.
jq -n '{formula: "sphere", film: {shutter: 1, auto_exposure: true}, samples: 2, animation: {fps: 2, keys: [
    range(1500) | {time: (. / 10), set: {"camera.eye": [3, (. | sin), 1], "params.radius": (1 + (. | cos) / 2)}}]}}' >long.json
works floret render long.json "${small[@]}" --frames 100 -o frame%d.png
works floret render frame100.png --time 50 -o again.png
same_pixels frame100.png again.png

# A picture names its environment image, and does not hold it.
mkdir hdr elsewhere
printf '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\nzAA\200AzA\200' >hdr/sky.hdr
echo '{"formula": "sphere", "samples": 1, "sky.environment": "hdr/sky.hdr"}' >lit.json
works floret render lit.json "${small[@]}" -o lit.png
works floret render lit.png -o again.png
same_pixels lit.png again.png
cp lit.png elsewhere
exits 2 'names "hdr/sky.hdr" but does not hold it' floret describe elsewhere/lit.png
works floret describe elsewhere/lit.png -I .
works floret describe elsewhere/lit.png -I hdr
works floret save lit.json -o elsewhere/lit.json
works floret render elsewhere/lit.json "${small[@]}" -o again.png
same_pixels lit.png again.png

# A picture notices that another image has taken its environment's name.
flat_sky changing.hdr '\x80\x10\x10'
works floret render sphere --size 8x8 --samples 1 --set sky.environment=changing.hdr -o lit.png
works floret render lit.png
lacks stderr warning
flat_sky changing.hdr '\x10\x10\x80'
exits 0 "another environment image" floret render lit.png

# A picture from release 0.1 keeps its camera, which overshot to below the keyframes at z = 0.
works floret describe "$ROOT/tests/fixtures/1-parts/overshot.png"
describes camera.eye '[^ ]*,-0[.][0-9]+'
