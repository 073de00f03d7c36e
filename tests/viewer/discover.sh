#!/usr/bin/env bash
# The start screen, the browser, a new hybrid's steps, and variations.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"
export TMPDIR=$PWD/temporary
mkdir -p "$TMPDIR" scenes
echo '{"formula": "sphere", "samples": 1, "colour": {"gradient": "#ff0000"}}' >"scenes/red ## one.json"
echo '{' >scenes/broken.json
echo notes >scenes/notes.txt

# is_red WIDGET: the window is red at the widget's middle.
is_red() {
    local place
    place=$(value ".widgets[\"$1\"] | \"1x1+\(.[0])+\(.[1] - 10)\"")
    [[ $(import -window "$window" -crop "$place" -format '%[fx:r > 2 * g && r > 0.3]' info:) == 1 ]]
}

open_viewer --size 700x640 --samples 1
shows '.widgets["browser/gallery/abyss"]'
holds status.json '.resolution == [16, 16]' # The picture behind the start screen costs next to nothing.
click "browser/Working folder"
click browser/scenes
card="browser/scenes/red ## one.json"
shows ".widgets[\"$card\"] and .widgets[\"browser/scenes/notes.txt\"] == null"
eventually is_red "$card"
click browser/scenes/broken.json
shows ".widgets[\"$card\"] and (.error | contains(\"broken.json\"))"
click "$card"
eventually has_title "red ## one"
menu File "Open a recent scene..."
eventually is_red "browser/$PWD/${card#browser/}"

click "browser/New hybrid"
shows '.scene == "hybrid"'
fill_in "Search all settings" "Rays a pixel" # With one sample, it settles sooner.
point_at samples/Samples
drag 1 -180 0
click Clear
angles=$(value '.keys["params.step2_angles"]')
click params.step2_/Edit
click params.step2_/Duplicate
shows ".keys[\"params.step3_angles\"] == \"$angles\" and .keys[\"params.step4_scale\"]"
click "params.step3_/##on"
shows '.keys["params.step3_muted"] == "true"'

shape='(.keys | with_entries(select(.key | startswith("params."))))'
colours='(.keys | with_entries(select(.key | startswith("colour."))))'
first_shape=$(value "$shape") first_colours=$(value "$colours")
click Mutate
click vary/Shape
shows '.variations == 8'
click "variation 3"
shows "$shape != $first_shape and $colours == $first_colours"
shows ".keys[\"params.step3_angles\"] == \"$angles\"" # A muted step is not varied.
second_shape=$(value "$shape")
click vary/Colours
click "variation 1"
shows "$shape == $second_shape and $colours != $first_colours"
click "Go back"
xdotool key ctrl+z
shows "$shape == $first_shape and $colours == $first_colours"
click Done
shows '.widgets.Play'
quit_viewer
[[ -z $(ls -A "$TMPDIR") ]] || fail "a temporary copy was left"
