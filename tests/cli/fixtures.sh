#!/usr/bin/env bash
# Files as each release stored them. Never change one: add another when a format changes.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
cp -r "$ROOT"/tests/fixtures/1/. .

has_value() { grep -qE "^  $1 +$2 " stdout || fail "$1 is not $2"; }

looks_the_same() {
    [[ $(convert picture.png "$1" -compose difference -composite -format '%[fx:mean < 0.01]' info:) == 1 ]] ||
        fail "$1 looks different from the stored picture"
}

for scene in scene.json picture.png; do
    works floret describe $scene --preset cold
    has_value params.step2_amount 0.25
    has_value params.step3_scale 2.5
    has_value colour.gradient glacier
    works floret describe $scene --time 2
    has_value camera.eye 0.1,-5,1.0000000000000002
done
works floret describe formula.glsl
has_value params.tint '#ff0000'

works floret render picture.png -o again.png
looks_the_same again.png
exits 0 "resumed after 16 rows" floret render scene.json --size 32x24 --shortcuts none --precision single -o resumed.png --resume

mkdir 2
cd 2
cp "$ROOT"/tests/fixtures/2/* .
for scene in scene.json picture.png; do
    works floret describe $scene --preset dim --time 2
    has_value objects.block.params.rounding 0.1
    has_value objects.holes.combine subtract
    has_value objects.ball.position 0.3,-0.9,1
    has_value materials.wax.texture tiles.png
    has_value materials.glass.ior 1.4
    has_value lights.panel.strength 1
done
works floret describe sequence.json
has_value params.step1_passes 2
has_value params.step2_once true
has_value params.step3_weight 0.5
has_value params.solid filled
has_value surface_fog.source iterations
render=(floret render scene.json --size 32x24 --path single --aa accumulate --shortcuts none --precision single)
works floret render picture.png -o whole.png
looks_the_same whole.png
exits 0 "resumed after 16 rows" "${render[@]}" -o resumed.png --resume
looks_the_same resumed.png

# This scene has every effect, so it also shows that none depends on where a run was cut.
# A full disk cuts it: --stats would too, but compiles this large scene a second time.
ln -s /dev/full full.pfm
exits 1 "No space left" "${render[@]}" --tile 8 -o cut.png --pass depth=full.pfm
exits 0 "resumed after 16 rows" "${render[@]}" -o cut.png --pass depth=depth.pfm --resume
same_pixels whole.png cut.png
exits 1 "No space left" "${render[@]}" --tile 8 -o retextured.png --pass depth=full.pfm
convert tiles.png -negate PNG24:tiles.png
exits 2 "other images" "${render[@]}" -o retextured.png --pass depth=depth.pfm --resume
