#!/usr/bin/env bash
# Objects, materials, lights and gradients in the panel.
SCREEN=1400x2600
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

echo '{"formula": "sphere", "samples": 1}' >mine.json
printf '255 0 0\n0 255 0\n0 0 255\n' >three.map
open_viewer mine.json --size 500x2400

click "add an object"
click box
shows '.keys["objects.main.params.radius"] and .keys["objects.object2.params.size"]'
click "objects 1/object2"
fill_in "objects 1/name" cut
shows '.keys["objects.cut.combine"] == "union"'
click objects.cut.combine/combine
click objects.cut.combine/subtract
shows '.keys["objects.cut.combine"] == "subtract"'
click "objects 1/Delete"
shows '.keys["objects.cut.combine"] == null'
xdotool key ctrl+z
shows '.keys["objects.cut.combine"] == "subtract"'

click Look
click colour
fill_in "colour.gradient/palette file" three.map
shows '.keys["colour.gradient"] == "#ff0000,#00ff00,#0000ff"'
point_at "colour.gradient/its position"
drag 1 -40 0
shows '.keys["colour.gradient"] | contains("@")'
click "more materials"
click "Add a material"
click "more lights"
click "Add a light"
settles
shows '.error == ""'

xdotool key ctrl+s
eventually grep -q lights mine.json
holds mine.json '.version == 2 and (.objects | map(.name)) == ["main", "cut"] and (.materials | length) == 1'
quit_viewer
