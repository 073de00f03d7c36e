# shellcheck shell=bash
# Drives a real window of floret view under Xvfb. The viewer says what it shows in status.json.
# shellcheck source=tests/support/cli.sh
source "$(dirname "${BASH_SOURCE[0]}")/cli.sh"

trap 'kill $(jobs -p) 2>/dev/null || true' EXIT
Xvfb -displayfd 3 -screen 0 "${SCREEN:-1400x1000}x24" -dpi 96 -noreset -nolisten tcp 3>display 2>/dev/null &
eventually test -s display
DISPLAY=:$(cat display)
export DISPLAY
openbox >/dev/null 2>&1 &
eventually xdotool get_num_desktops

# Where a test runs two viewers, it names the status file of the one that it drives.
status_file=status.json

# shows EXPRESSION: the jq expression becomes true of the viewer's status. These two poll, so they
# use gojq, which takes a third of jq's time.
shows() { eventually gojq -e "$1" "$status_file"; }

# value EXPRESSION: prints the jq expression's value for the viewer's status.
value() { gojq -r "$1" "$status_file"; }

# Waits until the viewer has seen all input so far, and has finished the picture.
settles() {
    sleep 0.3
    shows ".seconds > $(value .seconds) + 0.3 and .settled"
}

# open_viewer ARGUMENT...: starts floret view, waits for its picture, and gives it the keyboard.
# It sets $viewer to the process id and $window to the X11 window.
open_viewer() {
    rm -f "$status_file"
    floret view --status "$status_file" "$@" 2>viewer.log &
    viewer=$!
    shows .settled
    window=$(xdotool search --all --pid "$viewer" --name '^Floret')
    xdotool windowactivate --sync "$window"
}

has_quit_or_asks() { [[ ! -e /proc/$viewer/fd/0 ]] || jq -e '.widgets["Quit anyway"]' "$status_file"; }

# Quits without saving. Fails if the viewer failed, or if the validation layers reported anything.
quit_viewer() {
    xdotool key ctrl+q
    eventually has_quit_or_asks
    if [[ -e /proc/$viewer/fd/0 ]]; then xdotool key ctrl+q; fi
    wait "$viewer" || fail "the viewer failed: $(cat viewer.log)"
    if grep validation viewer.log; then fail "validation"; fi
}

# place_of WIDGET: prints the x and y of its middle, or nothing if it is not shown. A widget's name
# is its label, after its innermost id and a slash if it has one; see gui_each_widget.
place_of() { value ".widgets[\"$1\"] // [] | join(\" \")"; }

# Leaves the pointer resting on a widget. A window that has just appeared or changed takes a frame
# to find its place, so the place must still hold in a later status.
point_at() {
    local place
    for _ in {1..100}; do
        shows ".widgets[\"$1\"]"
        read -ra place < <(place_of "$1")
        ((${#place[@]} == 2)) || continue
        xdotool mousemove --window "$window" "${place[@]}"
        shows ".seconds > $(value .seconds)"
        if [[ $(place_of "$1") == "${place[*]}" ]]; then return; fi
    done
    fail "$1 never came to rest"
}

click() {
    point_at "$1"
    xdotool click 1 sleep 0.3
}

# menu NAME ENTRY...: goes through a menu of the menu bar and its submenus.
menu() {
    click "$1"
    while (($# > 1)); do
        click "$1/$2"
        shift
    done
}

# point_in_picture X Y: moves the pointer there. Each is from 0 to 1, starting at the top left.
point_in_picture() {
    local place
    read -ra place < <(value ".picture | [.[0] + .[2] * $1, .[1] + .[3] * $2] | map(floor) | join(\" \")")
    xdotool mousemove --window "$window" "${place[@]}" sleep 0.3
}

# drag BUTTON X Y: drags by that many pixels from where the pointer is.
drag() { xdotool sleep 0.3 mousedown "$1" sleep 0.3 mousemove_relative -- "$2" "$3" sleep 0.3 mouseup "$1"; }

# fill_in WIDGET TEXT: replaces the text of a field, and presses Enter.
fill_in() {
    click "$1"
    xdotool type --delay 15 -- "$2"
    xdotool key Return sleep 0.3
}

# type_number WIDGET NUMBER: types the number into a field that is otherwise dragged.
type_number() {
    point_at "$1"
    xdotool keydown ctrl sleep 0.3 click 1 sleep 0.3 keyup ctrl sleep 0.3
    xdotool type --delay 15 -- "$2"
    xdotool key Return sleep 0.3
}

# type_name NAME: enters a name in the browser, whose field has the keyboard as soon as it shows.
type_name() {
    shows '.widgets["browser/Name or path"]'
    shows ".seconds > $(value .seconds)"
    xdotool type --delay 15 -- "$1"
    xdotool key Return sleep 0.3
}

open_file() {
    xdotool key ctrl+o
    type_name "$1"
}

save_as() {
    menu File "Save as..."
    type_name "$1"
}

# asks TEXT ANSWER: a question with that text shows, and gets the answer.
asks() {
    shows ".widgets.Replace and (.question | contains(\"$1\"))"
    click "$2"
}

has_title() { [[ $(xdotool getwindowname "$window") == "Floret - $1" ]]; }

# number KEY: a jq expression for the key's first number.
number() { echo "(.keys[\"$1\"] | split(\",\")[0] | tonumber)"; }

# changes KEY COMMAND...: the command changes that key of the scene.
changes() {
    local key=".keys[\"$1\"]" before
    before=$(value "$key")
    "${@:2}"
    shows "$key != \"$before\""
}

# hold KEY EXPRESSION: holds a key of the keyboard down until the jq expression is true.
hold() {
    xdotool keydown "$1"
    shows "$2"
    xdotool keyup "$1"
}
