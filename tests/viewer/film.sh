#!/usr/bin/env bash
# The timeline, the camera's path, and the export's own choices.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

# The camera flies through the unit sphere, at two units a second.
cat >through.json <<'END'
{"formula": "sphere", "samples": 1, "animation": {"fps": 2, "keys": [
    {"time": 0, "ease": "linear", "set": {"camera.eye": [-4, 0, 0], "camera.target": [-4, 2, 0]}},
    {"time": 4, "set": {"camera.eye": [4, 0, 0], "camera.target": [4, 2, 0]}}]}}
END
open_viewer through.json --size 900x600
shows '.camera_in_solid | length > 0 and (min - 1.5 | fabs < 0.06) and (max - 2.5 | fabs < 0.06)'
click ruler
shows '.keys.time == "4"'
click "Gentle ends"

# A changed value gets a row of its own, whose keys move and ease alone.
click "camera/keyframe 2"
point_at params.radius/Radius
changes params.radius drag 1 -30 0
click Update
point_at "params.radius/keyframe 2"
drag 1 -95 0
shows '.keys.time == "2"'
click "params.radius/keyframe 1"
click ease
click ease/Step
xdotool key ctrl+s
shows '.note == "Saved through.json"'
holds through.json '.version == 2 and (.animation.keys | map(.time) | unique) == [0, 2, 4]'
holds through.json '[.animation.keys[] | select(.set["camera.eye"]) | .ease] == ["gentle", "gentle"]'
holds through.json '[.animation.keys[] | select(.set["params.radius"]) | [.time, .ease]] == [[0, "step"], [2, "smooth"]]'
click "params.radius/keyframe 2"
click Remove
shows '.widgets["params.radius/keyframe 2"] == null and .widgets["camera/keyframe 2"]'
changes time click Play
click Stop

xdotool key ctrl+z
click "all/keyframe 1"
click Export
fill_in Pixels 64x0
shows '.note | contains("size")'
fill_in Pixels 64x36
click Samples
click 4
click Format
click "PNG picture, 16 bits"
click "Export now"
shows '.note == "Wrote through.png"'
works floret render through.json --size 64x36 --samples 4 --bits 16 -o batch.png
same_pixels through.png batch.png
click Format
click "PNG frames"
click "Export now"
shows '.note == "Wrote through-%04d.png"'
[[ $(identify -format '%z ' through-*.png) == "8 8 8 8 8 8 8 8 8 " ]] || fail "the frames are not nine of 8 bits"

click Scene
point_at params.radius/Radius
changes params.radius drag 1 30 0

# In a scene without keyframes, flying and K in turn make a film.
open_file sphere
eventually has_title sphere
xdotool key k
hold s '.clearance > 3'
xdotool key k
shows '.keys.time == "2" and .widgets["camera/keyframe 2"] and .camera_in_solid == []'

# Neither this scene nor the first one is saved. Saving this one leaves the question about the other.
xdotool key ctrl+q
click "Save and quit"
shows '.note == "Saved sphere.json" and .widgets["Quit anyway"] and .widgets["Save and quit"] == null'
click Stay

# So many keyframes have more vertices than 16 bits can index.
baked_scene 5000 >baked.json
open_file baked.json
shows '.widgets["params.radius/keyframe 5000"]'
quit_viewer
