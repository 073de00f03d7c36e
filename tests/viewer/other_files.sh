#!/usr/bin/env bash
# Exports, reports, the status and the record of the view spare inputs and other people's files.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"
export TMPDIR=$PWD/temporary
mkdir "$TMPDIR"

floret render sphere --size 16x8 --samples 1 --quiet -o sky.exr
echo '{"formula": "sphere", "samples": 1, "sky": {"environment": "sky.exr"}}' >lit.json
cp sky.exr sky.kept
cp lit.json lit.kept
ln -s sky.exr link.exr
for input in ./lit.json link.exr; do
    exits 2 "would replace the input" timeout 100 floret view lit.json --size 64x48 --status "$input"
done
exits 2 "nowhere/status.json" timeout 100 floret view lit.json --size 64x48 --status nowhere/status.json

open_viewer lit.json --size 700x300
click Export
fill_in "File name" link.exr
click "Export now"
shows '.note | contains("would replace the input")'
save_as status
shows '.note | contains("--status")'
same sky.exr sky.kept
same lit.json lit.kept

echo mine | tee mine f0000.png >floret-bench.html
fill_in "File name" f%04d.png
click "Export now"
asks "frames that exist" "Keep it"
same mine f0000.png

# A cancelled export leaves alone a file that only has the name of its checkpoint.
cp mine big.png.checkpoint
fill_in "File name" big.png
fill_in Pixels 60000x60000
click "Export now"
xdotool key ctrl+q # Quitting would end the export, so it asks first.
click Stay
# The click on Cancel counts even in the very frame in which a note goes away. The pause is
# note_seconds of tools/viewer/messages.c.
point_at Cancel
xdotool key ctrl+c
shows '.note | startswith("Copied")'
kill -STOP "$viewer"
xdotool sleep 6 click 1
kill -CONT "$viewer"
shows '.note == "Cancelled"'
same mine big.png.checkpoint

# A second viewer keeps a record of its own, and is not offered the first one's.
xdotool key Escape
hold w '.clearance < 1.5'
settles
first_eye=$(value '.keys["camera.eye"]')
eventually jq -e ".camera.eye == [$first_eye]" state/floret/view.json
first=$viewer
status_file=second.json
open_viewer sphere --size 700x700 --samples 1
shows '.widgets["Go back to the view of the last run"] == null'
hold s '.clearance > 3'
settles
second_eye=$(value '.keys["camera.eye"]')
eventually jq -e ".camera.eye == [$second_eye]" state/floret/view-2.json
holds state/floret/view.json ".camera.eye == [$first_eye]"

# The benchmark's report finds a name of its own. A stand-in for floret saves the time of a real one.
kill -9 "$viewer"
wait "$viewer" || true
mkdir programs
cp -P "$FLORET_BUILD"/floret-view "$FLORET_BUILD"/libfloret.so* programs
cp "$FLORET_BUILD"/floret programs/floret.real
cat >programs/floret <<'END'
#!/usr/bin/env bash
[[ $1 == bench ]] || exec "$0.real" "$@"
echo '{"verdict": "It is a tie."}' >"${*: -3:1}"
echo report >"${*: -1}"
END
chmod +x programs/floret
LD_LIBRARY_PATH=$PWD/programs PATH=$PWD/programs:$PATH open_viewer sphere --size 900x700 --samples 1
xdotool key l
shows ".keys[\"camera.eye\"] == \"$second_eye\""
click Speed
click "Run floret bench on this view"
shows '.note == "Wrote floret-bench.2.html" and .verdict == "It is a tie."'
click Table
click Close
shows '.widgets.Close == null'
has floret-bench.2.html report
same mine floret-bench.html
quit_viewer
kill "$first"
wait "$first"
[[ -z $(ls -A "$TMPDIR") ]] || fail "a temporary copy was left"

# A record that is opened by its name is an input, and stays as it is.
cp state/floret/view-2.json record.kept
open_viewer state/floret/view-2.json --size 320x200
hold w ".keys[\"camera.eye\"] != \"$second_eye\""
quit_viewer
same state/floret/view-2.json record.kept
