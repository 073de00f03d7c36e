#!/usr/bin/env bash
# The viewer as a Wayland client at scale 2, with real pointer input. Weston shows its output as a
# window of Xvfb, where xdotool drives it. tools/check-debian-13 runs this.
SCREEN=1700x1100
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../../support/window.sh"

export XDG_RUNTIME_DIR=$PWD/run
mkdir -m 700 "$XDG_RUNTIME_DIR"
weston --no-config --backend=x11 --renderer=pixman --scale=2 --width=800 --height=500 \
    --socket=wayland --shell=kiosk-shell.so >weston.log 2>&1 &
compositor=$!
eventually test -S "$XDG_RUNTIME_DIR/wayland"
eventually xdotool getactivewindow
window=$(xdotool getactivewindow)

open_client() {
    env -u DISPLAY WAYLAND_DISPLAY=wayland floret-view --size 800x500 --status "$status_file" "$@" \
        2>>viewer.log &
    viewer=$!
    shows '.frames > 0 and .widgets.File'
}

radius() { value '.keys["params.radius"]'; }

# Waits until the viewer has handled the input so far. The picture need not be finished.
catches_up() { shows ".seconds > $(value .seconds) + 0.7"; }

# The kiosk shell gives each window the whole output, and the newest one covers the others.
open_client sphere --samples 1
shows '.window == [1600, 1000] and .widgets.Help[0] > 200 and .settled'

# A slider reads the same at a place, whether the pointer rests there or is moving.
point_at params.radius/Radius
xdotool sleep 0.3 mousedown 1 sleep 0.3 mousemove_relative 40 0
shows '.keys["params.radius"] != "1"'
catches_up
at_rest=$(radius)
for _ in {1..60}; do xdotool mousemove_relative 0 4 sleep 0.02 mousemove_relative -- 0 -4 sleep 0.02; done &
mover=$!
while kill -0 "$mover" 2>/dev/null; do
    [[ $(radius) == "$at_rest" ]] || fail "the slider reads $(radius) in motion and $at_rest at rest"
done
xdotool mousemove_relative -- -80 0
shows ".keys[\"params.radius\"] | tonumber < $at_rest"
xdotool mousemove_relative 80 0
shows ".keys[\"params.radius\"] | tonumber - $at_rest | fabs < 1e-4"
xdotool mouseup 1
xdotool key ctrl+z
shows '.keys["params.radius"] == "1" and .settled'
import -window root weston.png
quit_viewer

# A window that is covered while it refines goes on drawing and reporting, and ends when told to.
open_client sphere --samples 4096
covered=$viewer
status_file=cover.json
open_client sphere --samples 1
shows .settled
status_file=status.json
shows ".frames > $(value .frames) + 20 and (.settled | not)"
kill -TERM "$covered"
eventually test ! -e "/proc/$covered/fd/0"
wait "$covered" || fail "the covered viewer failed: $(cat viewer.log)"
kill -TERM "$viewer"
wait "$viewer"
kill "$compositor"
wait "$compositor"

# SDL opens a window at the largest scale of all outputs, and corrects that once it is shown.
printf '[output]\nname=X%d\nmode=400x300\nscale=%d\napp-ids=%s\n' 0 1 floret-view 1 2 other >weston.ini
weston "--config=$PWD/weston.ini" --backend=x11 --renderer=pixman --output-count=2 \
    --socket=wayland --shell=kiosk-shell.so >weston.log 2>&1 &
eventually test -S "$XDG_RUNTIME_DIR/wayland"
rm "$status_file"
open_client sphere --samples 1
shows '.settled and .window == [400, 300] and .widgets.Help[0] < 200'
kill -TERM "$viewer"
wait "$viewer"
if grep validation viewer.log; then fail "validation"; fi
