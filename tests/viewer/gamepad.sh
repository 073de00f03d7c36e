#!/usr/bin/env bash
# A gamepad flies, and can be plugged in and out. See support/virtual_gamepad.c.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

# sticks LEFT_X LEFT_Y RIGHT_X RIGHT_Y [RIGHT_TRIGGER]: sets the axes. A trigger rests at -32768.
sticks() { echo "$1 $2 $3 $4 -32768 ${5:--32768}" >next && mv next gamepad; }
part() { echo "(.keys[\"camera.$1\"] | split(\",\")[$2] | tonumber)"; }

echo '{"formula": "sphere", "samples": 1, "camera": {"eye": [0, -4, 0]}}' >ball.json
LD_PRELOAD=$FLORET_BUILD/tests/libvirtual_gamepad.so open_viewer ball.json --size 400x300

sticks 3000 -3000 3000 3000 # within the dead zone
sleep 0.5
settles
holds status.json '.keys["camera.eye"] == "0,-4,0" and (.unsaved | not)'
sticks 0 -32768 0 0
shows ".clearance < 1 and .clearance > 0 and ($(part eye 0) | fabs < 1e-9)"
sticks 32767 0 0 0
shows "$(part eye 0) > 0.1"
sticks 0 0 0 0 32767
shows "$(part eye 2) > 0.1"
sticks 0 0 -12000 0
shows "$(part target 0) < $(part eye 0) - 0.01"
rm gamepad
settles
quit_viewer
