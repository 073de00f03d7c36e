#!/usr/bin/env bash
# The picture's frame, the inspector's drags, resets and search, and the mark for unsaved work.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

echo '{"formula": "sphere", "samples": 1, "params": {"radius": 0.9}}' >mine.json
open_viewer mine.json --size 800x700
has_title mine || fail "a scene that was just opened is marked"

# The picture lies beside the panel and above the timeline, in the export's shape.
shows '.picture[0] > .widgets["params.radius/Radius"][0] and .picture[1] + .picture[3] < .widgets.Play[1]'
shows '.resolution == .picture[2:] and (.picture[2] / .picture[3] - 16 / 9 | fabs < 0.01)'
click Export
click Size
click Upright
shows '.picture[2] / .picture[3] - 9 / 16 | fabs < 0.01'
xdotool key Escape
settles
frame=$(value '.picture | map(floor) | "\(.[2])x\(.[3])+\(.[0])+\(.[1])"')
import -window "$window" -crop "$frame" +repage shown.png
works floret render mine.json --size "${frame%%+*}" --aa accumulate -o rendered.png
# The hint covers the bottom.
for name in shown rendered; do convert "$name.png" -gravity south -chop 0x60 "$name.png"; done
(($(pixels_off shown.png rendered.png 1) == 0)) || fail "the picture at rest is not the render's"
menu View Thirds
settles
import -window "$window" -crop "$frame" +repage thirds.png
convert thirds.png -gravity south -chop 0x60 thirds.png
differ shown.png thirds.png
menu View "The export's frame"
shows '.picture[0] + .picture[2] == 800'

# drag_by WIDGET KEY: prints how much a drag of 100 pixels changes the key's first number.
drag_by() {
    local before
    before=$(value "$(number "$2")")
    point_at "$1"
    changes "$2" drag 1 100 0
    settles
    value "$(number "$2") - $before"
}
click Scene
coarse=$(drag_by params.radius/Radius params.radius)
eventually has_title "mine *"
xdotool keydown shift
fine=$(drag_by params.radius/Radius params.radius)
xdotool keyup shift
holds status.json "$coarse / $fine - 10 | fabs < 0.1"

for case in "Back to the saved value,0.9" "Reset to the default,1"; do
    point_at params.radius/Radius
    xdotool click 3
    click "params.radius/${case%,*}"
    shows ".keys[\"params.radius\"] == \"${case#*,}\""
done

# Each part shows its settings. Grading has a histogram even without automatic exposure.
for case in Camera,camera.fov/Field\ of\ view Ground,ground.height/Height Fog,fog.amount/Amount \
    Timing,animation.loop/Loop Grading,film.exposure/Exposure; do
    click "${case%,*}"
    shows ".widgets[\"${case#*,}\"]"
done
has_bars() {
    local plot
    plot=300x45+10+$(($(value '.widgets["film.exposure/Exposure"][1]') - 62))
    # The -fx of ImageMagick 7.1.1 prints a line of its own, so the answer is read from a file.
    import -window "$window" -crop "$plot" png:- | convert - -fx 'r > 1.5 * b' bars.png >/dev/null
    [[ $(convert bars.png -format '%[fx:maxima]' info:) == 1 ]]
}
eventually has_bars

# The search finds a key by its label. A place drags at a rate that follows the view.
fill_in "Search all settings" "LAMP 1 pos"
shows '[.widgets | keys[] | select(contains("/") and (startswith("list") | not))] == ["lamp1.position/Lamp 1 position"]'
far=$(drag_by "lamp1.position/Lamp 1 position" lamp1.position)
hold w '.clearance < 0.01'
settles
near=$(drag_by "lamp1.position/Lamp 1 position" lamp1.position)
holds status.json "$near > 0 and $far / $near > 50"

# Quitting asks first.
xdotool key ctrl+q
click Stay
menu File Quit
click "Save and quit"
wait "$viewer" || fail "the viewer failed: $(cat viewer.log)"
lacks viewer.log validation
holds mine.json '.lamp1.position'
