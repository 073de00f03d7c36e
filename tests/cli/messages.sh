#!/usr/bin/env bash
# What floret render makes of names and options, and what it says when it cannot do as it is told.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
small=(--size 16x12 --samples 1)
cat >grow.json <<'JSON'
{
  "formula": "sphere", "presets": {"large": {"params": {"radius": 1.5}}, "foggy": {"fog.amount": 0.1}},
  "animation": {"fps": 2, "keys": [{"time": 0, "set": {"params.radius": 1.5}}, {"time": 1, "set": {"params.radius": 0.5}}]}
}
JSON
grow=(floret render grow.json "${small[@]}")

# A percent sign is a placeholder only where it can be meant as one.
mkdir My%20docs '100% done' 50%d 0 1 2
works "${grow[@]}" -o My%20docs/f%04d.png
works "${grow[@]}" -o '100% done/a.mp4'
works "${grow[@]}" -o 50%d/%d.png
works "${grow[@]}" -o 9%done-%02d.png
works "${grow[@]}" -o %d/f.png
for still in still%20day.png 50%done.png 50%d/still.png; do
    works "${grow[@]}" -o $still
    same My%20docs/f0000.png $still
done
ls My%20docs/f0002.png '100% done/a.mp4' 50%d/2.png 9%done-02.png 2/f.png
exits 2 "has no keyframes" floret render sphere -o n%04d.png
exits 2 "this is a still" "${grow[@]}" --time 1 --pass depth=n%04d.png
absent n%04d.png
rm -r 0 2
exits 2 "cannot write 2/g.png" "${grow[@]}" --frames 1-2 -o %d/g.png
absent 1/g.png

exits 2 ".mp4 or .webm" floret render sphere -o m.mov
exits 0 "a PFM has no alpha" floret render sphere "${small[@]}" --transparent -o a.pfm
works floret render sphere "${small[@]}" --transparent -o a.pfm --pass alpha=alpha.pfm
lacks stderr warning

# In a film, keyframes overrule a preset, with a warning. In a still, --set overrules them.
exits 0 "params.radius has keyframes, and in a film they overrule --preset large" \
    "${grow[@]}" --preset large --preset foggy -o %d.png
lacks stderr foggy
echo '{"formula": "sphere", "animation": {"keys": [{"time": 0, "set": {"film.noise": 0.1}}]}}' >noise.json
exits 0 "overrule --noise" floret render noise.json "${small[@]}" --noise 0 --frames 0-0 -o %d.png
works floret describe grow.json --set params.radius=0.75 --set time=1
describes params.radius 0.75
describes time 1

# A frame that cannot be rendered is named before any is.
cat >overhead.json <<'JSON'
{"formula": "sphere", "animation": {"fps": 2, "keys": [
  {"time": 0, "set": {"camera.eye": [3, 0, 1]}}, {"time": 2, "set": {"camera.eye": [0, 0, 3]}}, {"time": 3, "set": {"camera.eye": [0, 3, 1]}}]}}
JSON
exits 2 "frame 4 (time 2 s): camera" floret render overhead.json "${small[@]}" -o overhead%d.png
absent overhead0.png

# A warning names the first frame that it arose in, and at the end all of them.
jq -n '{formula: "sphere", animation: {fps: 1, keys: [[256, 1, 1, 256, 1] | to_entries[]
    | {time: .key, ease: "step", set: {"trace.max_steps": .value}}]}}' >steps.json
exits 0 "warning: in 3 frames (1-2, 4): " floret render steps.json "${small[@]}" --path single -o %d.png
[[ $(grep -o 'warning: frame.* s)' stderr) == "warning: frame 1 (time 1 s)" ]] || fail "$(cat stderr)"
jq -n '{formula: "sphere", animation: {fps: 1, keys: [[0.5, 0.9999999, 0.25] | to_entries[]
    | {time: .key, set: {"camera.eye": [.value, 0, 0]}}]}}' >inside.json
exits 0 "in 3 frames (0-2): the camera is inside" floret render inside.json "${small[@]}" -o %d.png
exits 1 "floret: frame 3 (time 3 s): " with_fault lost floret render steps.json --size 64x64 --tile 8 --frames 3 -o %d.png

# Text from a file cannot give commands to the terminal.
echo '{"formula": "sphere", "description": "a\u001b[2Jb\u009bc é", "presets": {"\u0007": {}}}' >escape.json
works floret describe escape.json
has stdout 'a\x1b[2Jb\x9bc é'
has stdout 'preset: \x07'
echo '{"formula": "sphere", "\u001b[2J": 1}' >escape.json
exits 2 '\x1b[2J' floret describe escape.json
exits 0 'wrote \x1b.png' "${grow[@]}" -o $'\e.png'

# This ffmpeg lacks the encoders in $LACKS. It uses libx264 when it is asked for libopenh264.
mkdir mock
cat >mock/ffmpeg <<SH
#!/bin/bash
for name in \$LACKS; do
    [[ " \$* " != *" \$name "* ]] || { echo "Unknown encoder '\$name'" >&2; exit 1; }
done
echo "\$*" >ffmpeg-arguments
exec $(command -v ffmpeg) "\${@/libopenh264/libx264}"
SH
chmod +x mock/ffmpeg
lacking() { env PATH="$PWD/mock:$PATH" LACKS="$1" "${@:2}"; }
exits 0 "using libopenh264" lacking libx264 "${grow[@]}" -o other.mp4
has ffmpeg-arguments "libopenh264 -b:v 500000"
works ffprobe other.mp4
exits 1 "Unknown encoder 'libx264'); use .webm" lacking "libx264 libopenh264" "${grow[@]}" -o none.mp4
lacks stderr device:
absent none.mp4.frames

# The pixels that pad a transparent video are transparent.
works floret render sphere --size 31x23 --samples 1 --transparent --frames 0-1 -o odd.webm
works ffmpeg -c:v libvpx-vp9 -i odd.webm -frames:v 1 odd.png
[[ $(identify -format '%wx%h %[fx:p{31,23}.a < 0.1 && p{15,11}.a > 0.9]' odd.png) == "32x24 1" ]] || fail "the padding is opaque"

# A film that flies through the solid names the frames, and NaN reaches the statistics.
echo '{"formula": "sphere", "animation": {"fps": 1, "keys": [
    {"time": 0, "ease": "linear", "set": {"camera.eye": [3, 0, 0], "camera.target": [-9, 0, 0]}},
    {"time": 1, "set": {"camera.eye": [0.5, 0, 0], "camera.target": [-9, 0, 0]}}]}}' >through.json
exits 0 "frame 1 (time 1 s): the camera is inside the solid" floret render through.json --size 16x9 --samples 1 -o through%d.png
echo 'uniform int bits = -1; float de(vec3 p) { return 1e3; }
vec3 floret_background(vec3 way) { return vec3(intBitsToFloat(bits)); }' >nan.glsl
exits 0 "NaN or infinite" floret render nan.glsl --size 16x9 --samples 2 --stats nan.json
holds nan.json '.non_finite_samples == 16 * 9 * 2'
