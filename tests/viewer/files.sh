#!/usr/bin/env bash
# Reloading, saving, exporting and recovering.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

echo 'uniform float size = 1.0; // [0.2, 2]' >size.glsl
printf '#include "size.glsl"\nfloat de(vec3 p) { return length(p) - size; }\n' >ball.glsl
printf '{ // mine\n"formula": "ball.glsl", "samples": 2}\n' >ball.json
open_viewer ball.json --size 700x300
hold w '.clearance < 1'
settles
eye=$(value '.keys["camera.eye"]')

# Quick saves, one of them by rename, end on the last.
for size in 0.5 0.6 0.7; do echo "uniform float size = $size;" >size.glsl; done
echo 'uniform float size = 0.8;' >new && mv new size.glsl
shows ".keys[\"params.size\"] == \"0.8\" and .keys[\"camera.eye\"] == \"$eye\""
printf '\nuniform float size = 0.8;\nfloat broken() { return nothing; }\n' >size.glsl
printf '#include "size.glsl"\nfloat de(vec3 p) { return broken(); }\n' >ball.glsl
shows '.error | contains("size.glsl:3")'
shows '.settled and .resolution == .picture[2:]'
printf '#include "size.glsl"\nfloat de(vec3 p) { return length(p) - size; }\n' >ball.glsl
shows '.error == ""'

xdotool key ctrl+s
click "Keep it"
has ball.json "// mine"
xdotool key ctrl+s
click Replace
eventually jq -e '.formula == "ball.glsl" and .camera.eye' ball.json

# The export has its own size, and equals what the saved scene and the copied command give.
click Export
fill_in "File name" "it's mine.png"
fill_in Pixels 90x120
click "Export now"
eventually test -e "it's mine.png"
DISPLAY='' works floret render ball.json --size 90x120 -o batch.png
same_pixels "it's mine.png" batch.png
hold d ".keys[\"camera.eye\"] != \"$eye\""
settles
click "Copy the command"
eventually bash -c 'xclip -o -selection clipboard | grep "^floret render" >command'
click "Export now"
click Replace
shows '.note == "Wrote it'"'"'s mine.png"'
mv "it's mine.png" exported.png
works bash command
same_pixels "it's mine.png" exported.png
differ exported.png batch.png

fill_in Pixels 30000x30000
click "Export now"
click Replace
click Cancel
shows '.busy == false and .note == "Cancelled"'
same_pixels "it's mine.png" exported.png

# A crash loses no view.
eye=$(value '.keys["camera.eye"]')
eventually jq -e ".camera.eye == [$eye]" state/floret/view.json
kill -9 "$viewer"
wait "$viewer" || true
echo '{"formula": ["abs-fold", {"step": "scale", "offset": [-1, -1, -1]}], "params": {"iterations": 2, "radius": 1}, "samples": 1}' >steps.json
open_viewer steps.json --size 700x900
click params.step2_/Edit
click "params.step2_/Move up"
shows '.keys["params.step1_offset"] == "-1,-1,-1"'
click "Add a step"
click box-fold
shows '.keys["params.step3_limit"]'
click params.step3_/Edit
click params.step3_/Remove
shows '.keys["params.step3_limit"] == null'
xdotool key l
shows ".keys[\"camera.eye\"] == \"$eye\""
quit_viewer

exits 0 "--region has no effect" floret view menger --flythrough 1 --size 64x48 --samples 1 --region 0,0,8,8
exits 2 "--fps" floret view menger --flythrough 1 --fps 0
works floret view menger --flythrough 12 --size 64x48 --samples 1 --full-resolution
holds stdout '.frames == 12 and .pixel_share == 1 and .frame_ms.p99 > 0'
