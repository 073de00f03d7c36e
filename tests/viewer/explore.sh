#!/usr/bin/env bash
# Moving, the Speed tab, and the window itself.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

DISPLAY='' WAYLAND_DISPLAY='' exits 1 "floret render" floret view
exits 2 'did you mean "mandelbulb"' floret view mandelbub

open_viewer sphere --size 800x700 --samples 2
home=$(value '.keys["camera.eye"]')

# A dive goes on into doubles and never passes through, and backing off gets out again.
xdotool keydown shift
hold w '.precision == "double" and .clearance < 1e-6'
shows '.clearance > 0'
hold s '.clearance > 0.5 and .precision == "single"'
xdotool keyup shift key Home
shows ".keys[\"camera.eye\"] == \"$home\""

# Ctrl+click on the sky has nothing to focus on, and does not claim to have focused.
point_in_picture 0.05 0.05
settles
xdotool keydown ctrl click 1 keyup ctrl
settles
holds status.json '.note | contains("Focused") | not'

point_in_picture 0.54 0.5
changes camera.eye drag 1 30 0
shows '.keys["camera.target"] | split(",") | all(tonumber | fabs < 1e-9)'
changes camera.target drag 3 -20 0
settles
changes camera.eye xdotool click 4
settles
changes camera.target xdotool click --repeat 2 --delay 60 1
settles
changes camera.focus xdotool mousemove_relative 20 20 sleep 0.5 keydown ctrl click 1 keyup ctrl
hold e '.keys["camera.roll"] != "0"'

point_at params.radius/Radius
drag 1 -40 0
shows '.keys["params.radius"] != "1"'
settles
radius=$(value '.keys["params.radius"]')
xdotool key ctrl+z
shows '.keys["params.radius"] == "1"'
xdotool key ctrl+y
shows ".keys[\"params.radius\"] == \"$radius\""

click Speed
# At rest the panel has the last figures, so drawing it again does not change the evaluations and
# the lane use. Their two lines, of 19 pixels each, are the third and fourth above the frame rate.
shows '.lane_use > 0'
figures=300x38+0+$(($(value '.widgets["Frame rate"][1]') - 88))
settles
import -window "$window" -crop "$figures" at-rest.png
frames=$(value .frames)
xdotool mousemove_relative 1 0
shows ".frames > $frames"
settles
import -window "$window" -crop "$figures" redrawn.png
same_pixels at-rest.png redrawn.png
click Path
click fragment-two-pass
shows '.path == "fragment-two-pass" and .lane_use > 0'
click Show
click lanes
settles
click "Compare with a rival"
shows '.gpu_ms | all(. > 0)'
click "Compare with a rival"

xdotool key Tab
shows '.widgets.File == null and .picture == [0, 0, 800, 700]'
xdotool key Tab F1
for size in 300x200 1x1 900x700 2x600 640x3 77x55 1000x800 5x5 333x444 500x400; do
    xdotool windowsize "$window" "${size%x*}" "${size#*x}" sleep 0.1
done
shows '.window == [500, 400] and .resolution == .picture[2:] and .settled and .error == ""'
xdotool windowminimize --sync "$window" sleep 0.3 windowactivate --sync "$window"
settles
frames=$(value .frames)
sleep 1
shows ".frames <= $frames + 8" # At rest it draws nothing, except when a message goes away.
quit_viewer

# On a French keyboard, the key in W's place is Z. Its X11 keycode is 25.
setxkbmap fr
open_viewer sphere --size 320x240 --samples 1 --scale 2
shows '.movement_keys == "Z Q S D" and .widgets.Help[0] > 200'
hold 25 '.clearance < 2'
kill "$viewer"
wait "$viewer"
