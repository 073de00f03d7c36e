#!/usr/bin/env bash
# Placing and selecting with the mouse, the lists, markers, the sun and gradients.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

echo '{"formula": "sphere", "samples": 1, "camera": {"eye": [0, -4, 0]}}' >mine.json
printf '255 0 0\n0 255 0\n0 0 255\n' >three.map
open_viewer mine.json --size 700x900
vector() { echo "(.keys[\"$1\"] | split(\",\") | map(tonumber))"; }
length_of() { echo "($(vector "$1") | map(. * .) | add | sqrt)"; }

# An object lands on the clicked point of the unit sphere, and a click selects what it hits.
menu Add Object box
point_in_picture 0.6 0.5
xdotool click 1
shows '.keys["objects.main.params.radius"] and .keys["objects.box.params.size"]'
shows "($(length_of objects.box.position) - 1 | fabs < 0.02) and $(number objects.box.position) > 0.3"
fill_in "item 2/Name" lid
shows '.keys["objects.lid.combine"] == "union"'
settles
for case in 0.42,objects.main.scale/Size 0.05,sky.zenith/Overhead 0.6,objects.lid.scale/Size; do
    point_in_picture "${case%,*}" 0.5
    xdotool click 1
    shows ".widgets[\"${case#*,}\"]"
done
click objects.lid.combine/Combine
click objects.lid.combine/subtract
click Delete
shows '.keys["objects.lid.combine"] == null'
xdotool key ctrl+z
shows '.keys["objects.lid.combine"] == "subtract"'

# A light stands clear of the surface, and its marker follows the pointer at the same depth.
settles
menu Add Light point
point_in_picture 0.45 0.4
xdotool click 1
shows ".keys[\"lights.light.type\"] and $(length_of lights.light.position) > 1.2"
marker='.widgets["marker/lights.light.position"]'
point_at marker/lights.light.position
x=$(value "${marker}[0]") depth=$(value "$(vector lights.light.position)[1]")
drag 1 -50 0
shows "(${marker}[0] - $x + 50 | fabs <= 1) and ($(vector lights.light.position)[1] - $depth | fabs < 1e-9)"
shows '.keys["camera.eye"] == "0,-4,0"'

# The middle of the dial is the zenith, and right on the dial is to the camera's right.
click Sun
click "sun dial"
shows "$(vector light.sun_direction)[2] > 0.99"
drag 1 40 0
shows "$(vector light.sun_direction) | .[0] > 0.95 and (.[1] | fabs < 0.05)"

click objects/main
click "New material"
shows '.keys["objects.main.material"] == "material"'
gradient=materials.material.gradient
click "$gradient/Load a palette..."
click browser/three.map
shows ".keys[\"$gradient\"] == \"#ff0000,#00ff00,#0000ff\""
point_at "$gradient/stop 1" # The drag takes it past the second stop.
kill -STOP "$viewer"         # A stalled viewer gets the whole drag at once, and must not lose it.
drag 1 230 0
kill -CONT "$viewer"
shows ".keys[\"$gradient\"] | test(\"^#00ff00@0.5,#ff0000@0.[678]\")"
click "$gradient/Remove the stop"
shows ".keys[\"$gradient\"] | contains(\"ff0000\") | not"
click "$gradient/bar"
shows ".keys[\"$gradient\"] | split(\",\") | length == 3"
click "$gradient/Stop colour"
shows ".widgets[\"$gradient/picker\"]"
xdotool key Escape
shows ".widgets[\"$gradient/picker\"] == null and .error == \"\""

xdotool key ctrl+s
eventually grep -q lights mine.json
holds mine.json '.version == 2 and (.objects | map(.name)) == ["main", "lid"] and (.materials | length) == 1'
quit_viewer
