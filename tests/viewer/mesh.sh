#!/usr/bin/env bash
# Exporting a mesh, and dragging the box round a part of it.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

echo '{"formula": "sphere", "samples": 1, "camera": {"eye": [3, -3.6, 2.4]}}' >ball.json
open_viewer ball.json --size 900x700
click Export
click Format
click "STL mesh"
# An error names the control, and not the option of floret mesh.
type_number Resolution 4
click "Export now"
shows '.error | startswith("Resolution: found \"4\", expected")'
type_number Resolution 24
click "Export now"
shows '.note | test("^Wrote ball.stl: [0-9]+ triangles, 1 part, volume 4.1")'
works floret mesh ball.json --resolution 24 -o batch.stl
holds status.json '.error == ""'
same ball.stl batch.stl

# box OLD: reads the box from the command that is copied, once it differs from OLD.
box() {
    click "Copy the command"
    shows ".note | contains(\"--bounds \") and (contains(\"--bounds $1 \") | not)"
    value '.note | capture("--bounds (?<box>[^ ]+)").box'
}
click Part
click "A box"
first=$(box none)
point_at box/+z
drag 1 25 -40
raised=$(box "$first")
point_at box/middle
x=$(value '.widgets["box/middle"][0]')
drag 1 60 0
shows ".widgets[\"box/middle\"][0] - $x - 60 | fabs <= 1"
moved=$(box "$raised")
echo "[[$first], [$raised], [$moved]]" >boxes.json
holds boxes.json '.[0][:5] == .[1][:5] and .[1][5] > .[0][5] + 0.1'
holds boxes.json '(.[2][5] - .[2][2]) - (.[1][5] - .[1][2]) | fabs < 1e-9'
shows '.keys["camera.eye"] == "3,-3.6,2.4" and (.unsaved | not)'

click "For printing"
type_number "Size in mm" 30
click "Export now"
asks ball.stl Replace
shows '.note | contains("cubic mm")'
mv ball.stl window.stl
click "Copy the command"
shows '.note | startswith("Copied: ")'
eval "works $(value '.note | ltrimstr("Copied: ")')"
same window.stl ball.stl

# An export's warning stays on screen.
click Reduce
type_number Triangles 12
click "Export now"
asks ball.stl Replace
shows '.error | startswith("warning: so few triangles")'

echo '{"formula": "plane", "samples": 1, "camera": {"eye": [0, -4, 1]}}' >endless.json
open_file endless.json
eventually has_title endless
click Format
click "STL mesh"
click "Export now"
shows '.error | contains("Part > A box") and contains("Part > What the view shows")'
quit_viewer
