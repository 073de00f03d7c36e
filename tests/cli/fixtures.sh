#!/usr/bin/env bash
# Files as each release stored them. Never change one: add another when a format changes.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
cp -r "$ROOT"/tests/fixtures/1/. .

has_value() { grep -qE "^  $1 +$2 " stdout || fail "$1 is not $2"; }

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
[[ $(convert picture.png again.png -compose difference -composite -format '%[fx:mean < 0.01]' info:) == 1 ]] ||
    fail "the picture's scene looks different"
exits 0 "resumed after 16 rows" floret render scene.json --size 32x24 --shortcuts none --precision single -o resumed.png --resume
