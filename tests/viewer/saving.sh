#!/usr/bin/env bash
# Saving replaces nothing without a question, and what it writes opens again.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

# scene RADIUS [MEMBERS]: prints the scene of a sphere, with any further JSON members.
scene() { echo "{\"formula\": \"sphere\", \"samples\": 1, \"params\": {\"radius\": $1}${2:+, $2}}"; }

# saves FILE: Ctrl+S writes it, with no question.
saves() {
    xdotool key Escape
    shows '.note == ""'
    xdotool key ctrl+s
    shows ".note == \"Saved $1\" and .widgets.Replace == null"
}

settings='"settings": {"size": "32x18", "shortcuts": "none", "precision": "single"}'
scene 0.9 "$settings" >a.json
open_viewer a.json --size 700x300

# S is also the key for flying back. It does not fly when Ctrl is let go first.
eye=$(value '.keys["camera.eye"]')
xdotool keydown ctrl keydown s sleep 0.2 keyup ctrl sleep 0.8 keyup s
settles
shows ".note == \"Saved a.json\" and .keys[\"camera.eye\"] == \"$eye\""
holds a.json '.settings | .size == "32x18" and .shortcuts == "none" and .precision == "single"'

# An edit that failed to load is kept, also if it is made while the question shows.
scene 0.8 '"fog": {"ammount": 1}' | tee edit >a.json
shows '.error | contains("ammount")'
xdotool key ctrl+s
asks "changed on disk" "Keep it"
same a.json edit
xdotool key ctrl+s
shows .widgets.Replace
scene 0.7 '"fog": {"ammount": 2}' | tee edit >a.json
click Replace
shows '.question | contains("since you were asked")'
same a.json edit
click Replace
shows '.error == "" and .settled'
holds a.json '.params.radius == 0.9'

# An edit that loaded is in the scene, with its settings, and so needs no question.
scene 0.6 '"settings": {"size": "24x16"}' >a.json
shows '.keys["params.radius"] == "0.6"'
echo >>a.json # a reload that changes nothing is no step to undo
sleep 1
settles
saves a.json
holds a.json '.params.radius == 0.6 and .settings.size == "24x16" and .settings.shortcuts == null'

# It does need one once it is undone, or if it moved the camera, which a reload leaves in place.
xdotool key ctrl+z ctrl+s
asks "changed on disk" "Keep it"
xdotool key ctrl+y
scene 0.5 '"camera": {"eye": [5, 0, 0]}' >a.json
shows '.keys["params.radius"] == "0.5"'
xdotool key ctrl+s
asks "changed on disk" Replace

# Undo and redo across Open bring back the file with the scene.
scene 0.4 | tee b.kept >b.json
open_file b.json
eventually has_title b
menu Edit Undo
eventually has_title a
saves a.json
same b.json b.kept
scene 0.3 >a.json
shows '.keys["params.radius"] == "0.3"'
open_file b.json
eventually has_title b
xdotool key ctrl+z ctrl+y
saves b.json
holds b.json '.params.radius == 0.4'

# A link to the scene's file counts as that file, and another file does not.
ln -s b.json link.json
save_as link
saves link.json
save_as a
asks "not this scene's file" "Keep it"
holds a.json '.params.radius == 0.3'
saves link.json

# A message that appears by itself does not take the keyboard from a text field.
xdotool key Escape
shows '.note == ""'
xdotool key ctrl+o
point_at "browser/Name or path"
xdotool type a.
settles
echo '{' >b.json
shows '.error != ""'
settles
xdotool type json
xdotool key Return
eventually has_title a
quit_viewer

# A scene that is saved in another folder opens there, with its image, formula and settings.
mkdir -p lib/hdr work far
floret render sphere --size 16x8 --samples 1 --quiet -o lib/hdr/sky.exr
echo 'float de(vec3 p) { return length(p) - 0.7; }' >work/ball.glsl
echo '{"formula": "ball.glsl", "samples": 1, "sky": {"environment": "hdr/sky.exr"},
       "settings": {"size": "32x18"}}' >work/lit.json
works floret render work/lit.json -I lib -o before.png
open_viewer work/lit.json -I lib --size 700x300
saves work/lit.json
works floret render work/lit.json -I lib -o after.png
same_pixels before.png after.png
save_as ../far/moved
shows '.note | startswith("Saved")'
eventually has_title moved
rm -r lib work/*
saves work/../far/moved.json
quit_viewer
works floret render far/moved.json -o after.png
same_pixels before.png after.png
works floret view far/moved.json --flythrough 1 --size 32x18
