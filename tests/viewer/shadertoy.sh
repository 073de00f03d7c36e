#!/usr/bin/env bash
# A Shadertoy shader in the window: as written with the mouse, and then as a field.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"
cp "$ROOT/tests/fixtures/2-shadertoy/shader.glsl" .

open_viewer shader.glsl --as-written --samples 1 --size 700x300
point_in_picture 0.5 0.5
drag 1 40 0
shows "$(number params.relative_mouse) > 0.5"
xdotool key ctrl+c
shows '.note | contains("--as-written")'

menu View "The shader as written"
shows '.note | contains("look(p, thickness).gap")'
shows "$(number camera.fov) | . > 53 and . < 53.3"
xdotool key ctrl+z
shows '.keys | has("params.material_colour_1") | not'
quit_viewer
