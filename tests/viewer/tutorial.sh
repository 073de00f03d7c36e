#!/usr/bin/env bash
# The steps of docs/tutorial-print.md lead to the scene that the page shows.
# It also leaves the page's screenshots, which tools/tutorials collects. That takes minutes, so it runs only
# with FLORET_THOROUGH, and otherwise cli/docs.sh checks that the page's controls exist.
[[ -n ${FLORET_THOROUGH+set} ]] || exit 77
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"
# shellcheck source=tools/pages.sh
source "$ROOT/tools/pages.sh"

# screenshot NAME SAMPLES: waits for that many samples first.
screenshot() {
    point_at File
    shows ".samples >= $2"
    import -window "$window" "screenshot-$1.png"
}

# choose WIDGET ENTRY: from a drop-down list.
choose() {
    click "$1"
    click "${1%/*}/$2"
}

open_viewer --size 1280x720
screenshot start 1
click browser/Formulas
click browser/mandelbulb
shows '.widgets["list/Shape"]'

point_in_picture 0.6 0.34
changes camera.target xdotool click --repeat 2 --delay 50 1
point_in_picture 0.5 0.5
changes camera.eye xdotool click --repeat 8 --delay 100 4
screenshot view 4

click "list/Default material"
choose colour.gradient/Gradient coral
click Sun
point_at "sun dial"
changes light.sun_direction drag 1 -20 16
screenshot sun 4

click Fog
type_number fog.amount/Amount 0.1
click Camera
type_number camera.aperture/Aperture 0.008
point_in_picture 0.45 0.62
changes camera.focus xdotool keydown ctrl sleep 0.3 click 1 sleep 0.3 keyup ctrl
click Grading
type_number film.vignette/Vignette 0.8
click Quality
choose light.mode/Lighting path
choose film.denoise/Denoise filter
save_as print.json
shows '.scene == "print.json"'

click Export
click Size
click "A2 at 300 dpi"
screenshot export 1
fill_in Pixels 64x45
click "Export now"
eventually test -s print.png
quit_viewer

# The pointer cannot hit the same point in every window, so the camera and the sun may differ a little.
mkdir page
(cd page && write_files_of_page "$ROOT/docs/tutorial-print.md")
keys_of() { floret describe "$1" --markdown | grep -v '^| .\(camera.eye\|camera.target\|camera.focus\|light.sun_direction\)'; }
diff <(keys_of print.json) <(keys_of page/print.json)
