#!/usr/bin/env bash
# No output replaces an input, another output or a stranger's file, and two runs cannot mix.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
small=(--size 16x12 --samples 1)

# Every kind of input, reached by every kind of name.
mkdir in
echo 'float ball(vec3 p) { return length(p) - 1.0; }' >in/include.glsl
printf '#include "include.glsl"\nfloat de(vec3 p) { return ball(p); }\n' >in/formula.glsl
echo 'void apply(inout floret_orbit orbit) { orbit.z.z += 0.1; }' >in/step.glsl
echo '{"formula": ["scale", "step.glsl"]}' >in/hybrid.json
echo '{"formula": "formula.glsl", "sky": {"environment": "sky.exr"}}' >in/scene.json
works floret render sphere --size 8x4 --samples 1 -o in/sky.exr
works floret render sphere "${small[@]}" -o in/picture.png
cp -r in before
protects() { exits 2 "would replace the input" floret "$@"; }
render=(render in/scene.json "${small[@]}")
for input in scene.json formula.glsl include.glsl sky.exr; do
    ln -s "in/$input" soft.png
    ln "in/$input" hard.png
    for name in "in/$input" "./in/../in//$input" "$PWD/in/$input" soft.png hard.png; do
        protects "${render[@]}" --stats "$name"
    done
    protects "${render[@]}" -o soft.png
    protects "${render[@]}" --pass depth=hard.png
    protects "${render[@]}" --heatmap soft.png
    protects "${render[@]}" --slice soft.png
    protects "${render[@]}" --frames 0-1 --cameras soft.png
    protects bench in/scene.json "${small[@]}" --csv soft.png
    mv soft.png frame7.png
    protects "${render[@]}" --frames 0-9 -o frame%d.png
    absent frame0.png
    mv frame7.png soft.mp4
    protects "${render[@]}" --frames 0-1 -o soft.mp4
    mv soft.mp4 soft.json
    [[ $input == scene.json ]] || protects save in/scene.json -o soft.json --force
    rm soft.json hard.png
done
protects "${render[@]}" --set sky.environment= -o in/sky.exr
protects bench sphere "${small[@]}" --vary sky.environment=in/sky.exr --json in/sky.exr
protects render in/hybrid.json --stats in/step.glsl
protects render in/picture.png -o in/picture.png
protects stitch in/picture.png -o ./in/picture.png
diff -r before in

# Saving over the scene itself is what --force asks for, and the settings stay.
echo '{"formula": "sphere", "settings": {"size": "24x10", "shortcuts": "none"}}' >set.json
works floret save set.json -o set.json --force --set fog.amount=0.25
holds set.json '.settings.size == "24x10" and .settings.shortcuts == "none" and .fog.amount == 0.25'
works floret save sphere -o plain.json
holds plain.json 'has("settings") | not'

# Two outputs that do not exist yet.
ball=(floret render sphere "${small[@]}")
ln -s two.png dangling.png
ln -s . here
for name in ./two.png here/two.png dangling.png; do
    exits 2 "two outputs" "${ball[@]}" -o two.png --pass depth="$name"
done
exits 2 "two outputs" "${ball[@]}" --frames 0-10 -o a%d.png --pass depth=a1%d.png
exits 2 "two outputs" "${ball[@]}" --frames 0-1 -o a.mp4 --cameras ./a.mp4
exits 2 "two outputs" floret bench sphere --json two.png --html ./two.png
absent two.png
rm here

# A link stays a link.
works "${ball[@]}" -o dangling.png
[[ -L dangling.png && -f two.png ]] || fail "the link to a new picture was replaced"
echo old >real.mp4
ln -s real.mp4 link.mp4
works "${ball[@]}" --frames 0-1 -o link.mp4
[[ -L link.mp4 ]] || fail "the link to the video was replaced"
works ffprobe real.mp4

# Strangers' files with the names of working files, and the user's own frames too.
mkdir theirs theirs/a.mp4.frames theirs/b.mp4.frames
echo mine | tee theirs/a.mp4.frames/{000001.png,video} theirs/{c.png.checkpoint,.floret.manifest} >/dev/null
works "${ball[@]}" --frames 0-1 -o theirs/b.mp4.frames/%06d.png
cp -r theirs kept
for resume in --quiet --resume; do
    exits 0 "left alone" "${ball[@]}" --frames 0-1 -o theirs/a.mp4 $resume
    exits 0 "left alone" "${ball[@]}" --frames 0-1 -o theirs/b.mp4 $resume
    exits 0 "left alone" "${ball[@]}" --tile 4 -o theirs/c.png $resume
    rm theirs/{a.mp4,b.mp4,c.png}
done
exits 2 "not Floret's" "${ball[@]}" --frames 0-1 -o theirs/%d.jpg
diff -r kept theirs

# holding COMMAND...: starts a run, and freezes it once it has claimed its outputs.
holding() {
    rm -f held.log
    "$@" 2>held.log &
    holder=$!
    eventually grep -q device: held.log
    kill -STOP $holder
}
release() {
    kill -KILL $holder
    wait $holder || true
    holder=
}
trap '[[ -z ${holder:-} ]] || kill -KILL $holder' EXIT
busy() { exits 2 "another run is writing" "$@"; }

holding floret render mandelbox --samples 9999 -o busy.png --stats busy.json
busy "${ball[@]}" -o ./busy.png
busy "${ball[@]}" -o free.png --stats busy.json
works "${ball[@]}" -o free.png
release
works "${ball[@]}" -o busy.png

holding "${ball[@]}" --frames 0-9999 -o busy.mp4
busy "${ball[@]}" --frames 0-9999 -o busy.mp4
release
works "${ball[@]}" --frames 0-1 -o busy.mp4

mkdir frames
holding "${ball[@]}" --frames 2-9999 --shard 0/2 -o frames/%04d.png
busy "${ball[@]}" --frames 3-5 --set fog.amount=1 -o frames/%4d.png
works "${ball[@]}" --frames 3-5 --shard 1/2 -o frames/%04d.png
works "${ball[@]}" --frames 0-1 --set fog.amount=1 -o frames/%04d.png
release

# No output takes the place of a standard descriptor that is closed.
works "${ball[@]}" -o open.png --stats open.json
for closed in '2>&-' '>&-' '<&- 2>&-' '<&- >&- 2>&-'; do
    works bash -c "\"\$@\" $closed" - "${ball[@]}" -o closed.png --stats closed.json
    same open.png closed.png
    holds closed.json '.width == 16 and .non_finite_samples == 0'
done
exits 1 "cannot write the output" bash -c 'floret devices >&-'

# A full disk under the caches. This needs a mount of its own, which not every system allows.
mkdir full
if unshare -rm mount -t tmpfs tmpfs full 2>/dev/null; then
    works unshare -rm bash -c 'mount -t tmpfs -o size=64k tmpfs full; cat /dev/zero >full/zeros; "$@"' \
        - env XDG_CACHE_HOME="$PWD/full" "${ball[@]}" -o no-cache.png
    same open.png no-cache.png
fi

# Standard output is written to as the shell opened it.
echo earlier >log.txt
floret render sphere --size 8x8 --samples 1 --quiet -o logged.png --stats /dev/stdout >>log.txt
has log.txt earlier
has log.txt '"width": 8'
