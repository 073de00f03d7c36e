#!/usr/bin/env bash
# floret mutate: the seed decides, each kind of change leaves the other alone, and nothing is replaced.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

mutate() { works floret mutate "$@" --count 4 --size 48x32; }
# distinct EXPRESSION FOLDER: prints how many different values it has in the folder's scenes.
distinct() { jq -c "$1" "$2"/?.json | sort -u | wc -l; }

mutate hybrid --seed 7
mutate hybrid --seed 7 -o again
mutate hybrid --seed 8
for name in sheet.png 1.json 4.json; do same "hybrid-7/$name" "again/$name"; done
differ hybrid-7/sheet.png hybrid-8/sheet.png
[[ $(png_size again/sheet.png) == 96x64 ]] || fail "the sheet is not two pictures by two"

# The scenes are in reading order.
convert again/sheet.png -crop 48x32+48+0 +repage second.png
works floret render again/2.json --size 48x32 --samples 2 -o opened.png
(($(pixels_off second.png opened.png 48) < 40)) || fail "2.json is not the second picture"

mutate hybrid --vary shape -o shape
mutate hybrid --vary colours -o colours
(($(distinct .colour shape) == 1)) || fail "--vary shape changed the colours"
(($(distinct .formula colours) == 1)) || fail "--vary colours changed the shape"
(($(distinct '[.formula, .params]' shape) == 4)) || fail "two shapes are the same"
(($(distinct .colour colours) == 4)) || fail "two sets of colours are the same"

# Over most of its range this ball is gone, or holds the camera, which is three units from its centre.
echo 'uniform float radius = 1.0; // [-10, 10]
float de(vec3 p) { return length(p) - radius; }' >ball.glsl
mutate ball.glsl --set camera.eye=3,0,0 --vary shape --strength 1 -o balls
for scene in balls/?.json; do holds "$scene" '.params.radius | . > 0 and . < 3'; done

cp again/1.json kept
exits 2 "there already" floret mutate hybrid -o again
same again/1.json kept
echo 'float de(vec3 p) { return length(p) - 1.0; }' >plain.glsl
exits 2 "no parameter" floret mutate plain.glsl --vary shape -o plain
absent plain
exits 2 'did you mean "colours"' floret mutate hybrid --vary colors
exits 2 --strength floret mutate hybrid --strength 2
exits 2 "whole number" floret mutate hybrid --seed 1.5

# A muted step is as good as none, also in the scene that a picture carries.
echo '{"formula": ["octahedral-fold", {"step": "scale", "scale": 2.3, "offset": [-1.25, 1, 0]}]}' >steps.json
jq --slurpfile other steps.json '.formula = $other[0].formula' "$ROOT/scenes/hybrid.json" >without.json
works floret render without.json --size 48x32 --samples 1 -o without.png
works floret render hybrid --set params.step2_muted=true --size 48x32 --samples 1 -o muted.png
(($(pixels_off without.png muted.png 2) < 8)) || fail "a muted step changes the picture"
works floret render muted.png --size 48x32 -o reopened.png
same_pixels muted.png reopened.png
