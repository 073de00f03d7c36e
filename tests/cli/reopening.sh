#!/usr/bin/env bash
# A picture renders again to the same pixels: with held keys, with few of its keyframes, and with its image.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
small=(--size 24x16)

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

jq -n '{formula: "sphere", film: {shutter: 1, auto_exposure: true}, samples: 2, animation: {fps: 2, keys: [
    range(1500) | {time: (. / 10), set: {"camera.eye": [3, (. | sin), 1], "params.radius": (1 + (. | cos) / 2)}}]}}' >long.json
works floret render long.json "${small[@]}" --frames 100 -o frame%d.png
works floret render frame100.png --time 50 -o again.png
same_pixels frame100.png again.png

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
