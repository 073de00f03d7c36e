#!/usr/bin/env bash
# Files as each release stored them. Never change one: add another when a format changes.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
cp -r "$ROOT"/tests/fixtures/1/. .

# looks_like_stored FILE: its mean difference from the stored picture.png is under 1%.
looks_like_stored() {
    [[ $(convert picture.png "$1" -compose difference -composite -format '%[fx:mean < 0.01]' info:) == 1 ]] ||
        fail "$1 looks different from the stored picture"
}

for scene in scene.json picture.png; do
    works floret describe $scene --preset cold
    describes params.step2_amount 0.25
    describes params.step3_scale 2.5
    describes colour.gradient glacier
    works floret describe $scene --time 2
    describes camera.eye 0.1,-5,1.0000000000000002
done
works floret describe formula.glsl
describes params.tint '#ff0000'

works floret render picture.png -o again.png
looks_like_stored again.png
exits 0 "resumed after 16 rows" floret render scene.json --size 32x24 --shortcuts none --precision single -o resumed.png --resume

mkdir 2
cd 2
cp "$ROOT"/tests/fixtures/2/* .
for scene in scene.json picture.png; do
    works floret describe $scene --preset dim --time 2
    describes objects.block.params.rounding 0.1
    describes objects.holes.combine subtract
    describes objects.ball.position 0.3,-0.9,1
    describes materials.wax.texture tiles.png
    describes materials.glass.ior 1.4
    describes lights.panel.strength 1
done
works floret describe sequence.json
describes params.step1_passes 2
describes params.step2_once true
describes params.step3_weight 0.5
describes params.solid filled
describes surface_fog.source iterations
render=(floret render scene.json --size 32x24 --path single --aa accumulate --shortcuts none --precision single)
works floret render picture.png -o whole.png
looks_like_stored whole.png
exits 0 "resumed after 16 rows" "${render[@]}" -o resumed.png --resume
looks_like_stored resumed.png

# This scene has every effect, so it also shows that none depends on where a run was cut.
# The depth goes to a full disk to cut it. Sending --stats there would compile the scene again.
ln -s /dev/full full.pfm
exits 1 "No space left" "${render[@]}" --tile 8 -o cut.png --pass depth=full.pfm
exits 0 "resumed after 16 rows" "${render[@]}" -o cut.png --pass depth=depth.pfm --resume
same_pixels whole.png cut.png
exits 1 "No space left" "${render[@]}" --tile 8 -o retextured.png --pass depth=full.pfm
convert tiles.png -negate PNG24:tiles.png
exits 2 "other images" "${render[@]}" -o retextured.png --pass depth=depth.pfm --resume
