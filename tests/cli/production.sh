#!/usr/bin/env bash
# Parts, formats, scenes in pictures, and resuming a still.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cat >all.json <<'JSON'
{
  "formula": "menger", "params": {"iterations": 2}, "samples": 5, "time": 0.4,
  "camera": {"aperture": 0.02}, "light": {"headlight": 0.3}, "lamp1": {"strength": 2},
  "ground": {"enabled": true, "reflection": 0.3}, "fog": {"amount": 0.1, "shafts": 0.3},
  "glow": {"strength": 0.4}, "material": {"metalness": 0.3, "emission": 0.2},
  "film": {"auto_exposure": true, "tone_map": "agx", "shutter": 1},
  "animation": {"fps": 5, "turntable": 3}
}
JSON
# With motion blur too, tiles and stitched regions equal the whole. Two of the regions overlap.
for aa in accumulate lds adaptive; do
    picture=(floret render all.json --size 131x77 --aa "$aa")
    works "${picture[@]}" -o whole.png
    for tile in 16 64 100; do
        works "${picture[@]}" --tile $tile -o tiled.png
        same whole.png tiled.png
    done
    works "${picture[@]}" --region 0,0,50,77 -o a.png
    works "${picture[@]}" --region 45,0,86,31 -o b.png
    works "${picture[@]}" --region 50,31,81,46 -o c.png
    works floret stitch c.png a.png b.png -o joined.png
    same_pixels whole.png joined.png
done
works "${picture[@]}" --set film.shutter=0 -o sharp.png
differ whole.png sharp.png
exits 2 "no part covers pixel 50,31" floret stitch a.png b.png -o bad.png
exits 2 "different pictures" floret stitch a.png sharp.png -o bad.png
head -c 3000 c.png >cut.png
exits 2 cut.png floret stitch a.png b.png cut.png -o bad.png
absent bad.png

# Sixteen bits and alpha. Over black, the edge of a lit ball is what a black sky would give.
ball=(floret render sphere --size 40x30 --samples 16 --set film.tone_map=none --set light.sun_strength=1)
works "${ball[@]}" --bits 16 --transparent -o deep.png
# ImageMagick 7 adds a count after the channels' name.
[[ $(identify -format '%z %[fx:p{0,0}.a] %[fx:p{20,15}.a] %[channels]' deep.png) == "16 0 1 srgba"* ]] || fail "not 16-bit RGBA"
works "${ball[@]}" --bits 16 --set backdrop.enabled=true --set backdrop.centre=0,0,0 --set backdrop.edge=0,0,0 -o black.png
error=$(convert \( deep.png -colorspace RGB -background black -flatten \) \( black.png -colorspace RGB \) \
    -compose difference -composite -alpha off -format '%[fx:maxima < 0.002]' info:)
[[ $error == 1 ]] || fail "the edge has a fringe"
works "${ball[@]}" --bits 16 --transparent --region 0,0,40,9 -o a.png
works "${ball[@]}" --bits 16 --transparent --region 0,9,40,21 -o b.png
works floret stitch a.png b.png -o joined.png
same_pixels deep.png joined.png

works "${ball[@]}" -o layers.exr --pass depth=depth.exr
works exrheader layers.exr
for channel in A B G R Z normal.X position.Z emission.R object; do has stdout "    $channel, 32-bit"; done
works exrmaketiled layers.exr tiled.exr
works exrmaketiled depth.exr tiled.exr
exits 2 "65535 pixels a side" floret render sphere --size 70000x8 -o wide.jpg
exits 2 "use .png" floret render sphere --size 60000x60000 -o wide.exr
exits 2 transparent floret render sphere --transparent -o wide.jpg
works floret render sphere --size 100000x3 --samples 1 -o wide.png
[[ $(png_size wide.png) == 100000x3 ]] || fail "the widest picture"

# A picture brings its scene back, with the formula and without its folder's name.
mkdir private
echo 'float ring(vec3 p) { return floret_torus(p, 1.0, 0.3); }' >private/ring.glsl
printf '#include "ring.glsl"\nfloat de(vec3 p) { return ring(p); }\n' >private/mine.glsl
works floret render "$PWD/private/mine.glsl" --size 60x40 --samples 2 --path lds --set fog.amount=0.2 -o first.png
rm -r private
works floret render first.png --stats stats.json
same first.png first-again.png
holds stats.json '.path == "lds"'
works floret save first.png -o first.json
lacks first.json private
works floret render first.png --size 30x20 --no-scene -o bare.png
exits 2 "carries no scene" floret render bare.png

# A still that is stopped in any way goes on to the same file.
long=(floret render all.json --size 160x208 --tile 16 --samples 6 --aa adaptive --pass depth=depth.pfm)
works "${long[@]}" -o unbroken.png
mv depth.pfm unbroken.pfm
has_bands() { (($(stat -c %s long.png.checkpoint) > 20000)); }
for signal in TERM KILL; do
    rm -f long.png
    "${long[@]}" -o long.png 2>/dev/null &
    eventually has_bands
    kill -$signal $!
    if wait $!; then fail "it was not stopped"; fi
    absent long.png
    cp long.png.checkpoint kept
    exits 2 "another scene" "${long[@]}" -o long.png --resume --set fog.amount=0.2
    exits 0 "resumed after" "${long[@]}" -o long.png --resume
    same unbroken.png long.png
    same unbroken.pfm depth.pfm
    absent long.png.checkpoint
done
exits 0 "finished already" "${long[@]}" -o long.png --resume
# Damage to the checkpoint's header, or to one of its bands, costs only time.
for place in 5 15000; do
    rm long.png
    cp kept long.png.checkpoint
    printf rot | dd of=long.png.checkpoint bs=1 seek=$place conv=notrunc status=none
    exits 0 damaged "${long[@]}" -o long.png --resume
    same unbroken.png long.png
done
rm long.png
FAULT_AFTER=long.png.checkpoint exits 1 "device was lost" with_fault lost "${long[@]}" -o long.png
exits 0 "resumed after" "${long[@]}" -o long.png --resume
same unbroken.png long.png
