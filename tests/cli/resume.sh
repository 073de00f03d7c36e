#!/usr/bin/env bash
# --resume and stitch trust earlier work only if everything that went into it is the same.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
cp "$ROOT"/tests/fixtures/1-parts/{scene.json,sky.hdr} .
fixed=(--size 16x12 --shortcuts none --precision single)
render=(floret render scene.json "${fixed[@]}")
red() { flat_sky sky.hdr '\x80\x10\x10'; }
blue() { flat_sky sky.hdr '\x10\x10\x80'; }

# keeps FILE OPTION... and remakes FILE OPTION...: what a run with --resume does to the file.
resume() {
    touch -d 2001-01-01 "$1"
    works "${render[@]}" --resume "${@:2}"
}
keeps() {
    resume "$@"
    [[ $(date -r "$1" +%Y) == 2001 ]] || fail "$1 was made again: ${*:2}"
}
remakes() {
    resume "$@"
    [[ $(date -r "$1" +%Y) != 2001 ]] || fail "$1 was kept: ${*:2}"
}

# Each run with remakes differs in one thing from the run before it.
for output in a%d.png 'b%d.png --no-scene' c%d.jpg d%d.pfm e%d.exr; do
    read -ra frame <<<"--frames 0 -o $output"
    file=${frame[3]/\%d/0}
    red
    works "${render[@]}" "${frame[@]}"
    keeps "$file" "${frame[@]}"
    lacks stderr warning
    blue
    remakes "$file" "${frame[@]}"
    remakes "$file" "${frame[@]}" --set film.exposure=1
    truncate -s -3 "$file"
    remakes "$file" "${frame[@]}" --set film.exposure=1
done
# The scene is compressed, so only the name of its chunk can show whether a picture holds it.
has a0.png "Floret scene"
lacks b0.png "Floret scene"
lacks b0.png sphere
remakes a0.png --frames 0 -o a%d.png --set film.exposure=1 --no-scene
remakes b0.png --frames 0 -o b%d.png --set film.exposure=1 --no-scene --size 20x12
remakes e0.exr --frames 0 -o e%d.exr --set film.exposure=1 --region 1,0,15,12
remakes e0.exr --frames 0 -o e%d.exr --set film.exposure=1 --region 0,0,15,12

works "${render[@]}" -o still.png
keeps still.png -o still.png
remakes still.png -o still.png --bits 16
[[ $(identify -format %z still.png) == 16 ]] || fail "the still kept its 8 bits"

# A side output of another scene, of another pass or with other options.
for side in side.png side.pfm; do
    works "${render[@]}" -o other.png --set film.exposure=1 --pass depth=$side
    works "${render[@]}" -o still.png
    remakes $side -o still.png --pass depth=$side
    keeps $side -o still.png --pass depth=$side
    remakes $side -o still.png --pass alpha=$side
done
works "${render[@]}" -o still.png --heatmap side.png --heatmap-max 8
remakes side.png -o still.png --heatmap side.png --heatmap-max 9

# An output that cannot be written leaves a checkpoint behind, which holds only for the same sky.
exits 1 "No space left" "${render[@]}" --tile 4 -o cut.png --stats /dev/full
red
exits 2 "other images" "${render[@]}" -o cut.png --resume
blue
exits 0 "resumed after 8 rows" "${render[@]}" -o cut.png --resume
same still.png cut.png

# A video that was cut short, and whose sky then changed.
failing_ffmpeg mock
exits 1 "frames are kept" env PATH="$PWD/mock:$PATH" "${render[@]}" -o mixed.mp4
red
exits 0 "in 2 frames (0-1)" "${render[@]}" -o mixed.mp4 --resume
works "${render[@]}" -o red.mp4
same red.mp4 mixed.mp4

# Parts must show the same scene and the same sky, whether or not they carry the scene. --quiet stands
# for no option.
for scene in --quiet --no-scene; do
    red
    works "${render[@]}" $scene --region 0,0,16,5 -o top.png
    exits 2 "no part covers pixel 0,5 of the 16x12" floret stitch top.png -o joined.png
    works "${render[@]}" $scene --region 0,5,16,7 -o bottom.png --set film.exposure=1
    exits 2 "differ in the scene" floret stitch top.png bottom.png -o joined.png
    blue
    works "${render[@]}" $scene --region 0,5,16,7 -o bottom.png
    exits 2 "differ in the contents of the scene's images" floret stitch top.png bottom.png -o joined.png
done
absent joined.png

# The work of release 0.1 is accepted, with a note of what could not be checked.
mkdir old
cd old
cp "$ROOT"/tests/fixtures/1-parts/* .
for output in frame%d.png 'bare%d.png --no-scene' frame%d.jpg frame%d.pfm frame%d.exr; do
    read -ra frame <<<"--frames 0 -o $output"
    file=${frame[3]/\%d/0}
    keeps "$file" "${frame[@]}"
    has stderr "images could not be checked"
    remakes "$file" "${frame[@]}" --size 12x16
done
for change in --bits=16 --set=film.exposure=1 --no-scene; do
    cp "$ROOT"/tests/fixtures/1-parts/frame0.png .
    remakes frame0.png --frames 0 -o frame%d.png $change
done

works "${render[@]}" -o whole.png
works "${render[@]}" --region 0,5,16,7 -o new-bottom.png
for pair in 'top.png bottom.png' 'top.png new-bottom.png' 'bare-top.png bare-bottom.png'; do
    read -ra parts <<<"$pair"
    exits 0 "could not be checked" floret stitch "${parts[@]}" -o joined.png
    (($(pixels_off whole.png joined.png 2) == 0)) || fail "$pair do not make the picture"
done
exits 2 "says where it lies" floret stitch depth-top.png depth-bottom.png -o depth.png

for folder in 'film.mp4:film.mp4.frames' '100%.mp4:100_.mp4.frames'; do
    mkdir "${folder#*:}"
    cp "$ROOT"/tests/fixtures/1-parts/frame0.png "${folder#*:}/000000.png"
    exits 0 "keeping a picture" "${render[@]}" -o "${folder%:*}" --resume
    absent "${folder#*:}"
done

blue
exits 2 "other images" "${render[@]}" -o still.png --resume
red
# A key that the checkpoint does not know must have its default.
exits 2 "another scene" "${render[@]}" -o still.png --resume --denoise filter
exits 2 "another scene" "${render[@]}" -o still.png --resume --noise 0.02
exits 2 "another scene" "${render[@]}" -o still.png --resume --region 0,0,16,11
exits 0 "resumed after 8 rows" "${render[@]}" -o still.png --resume --denoise off --noise 0

# Release 0.1's EXR files had no guides for a denoiser, so one that it began is finished without them.
exits 2 "other images, settings or outputs" "${render[@]}" -o layers.exr --resume --pass albedo=albedo.pfm
exits 0 "resumed after 8 rows" "${render[@]}" -o layers.exr --resume
has stderr "no albedo and mean_normal layers"
works exrheader layers.exr
has stdout position.X
lacks stdout albedo
keeps layers.exr -o layers.exr
works "${render[@]}" -o layers.exr
works exrheader layers.exr
has stdout albedo.R
has stdout mean_normal.Z
exits 1 "No space left" "${render[@]}" --tile 4 -o cut.exr --stats /dev/full
exits 0 "resumed after 8 rows" "${render[@]}" -o cut.exr --resume
lacks stderr warning
same layers.exr cut.exr

# Release 0.1 stored every keyframe in each frame and checkpoint, however many there were.
baked_scene 1001 >baked.json
render=(floret render baked.json "${fixed[@]}")
keeps baked0.png --frames 0 -o baked%d.png
has stderr "smooth camera paths"
lacks stderr "could not be checked"
gunzip baked1.png.checkpoint.gz
works "${render[@]}" --frames 1 -o baked%d.png --resume
lacks stderr warning
absent baked1.png.checkpoint

# Release 0.1 named an image without its folder, and paused the whole animation where a key was set.
mkdir -p held/hdr
cp "$ROOT"/tests/fixtures/1-parts/held.{json,png.checkpoint} held
cp "$ROOT/tests/fixtures/1-parts/sky.hdr" held/hdr
render=(floret render held/held.json "${fixed[@]}" --time 1 -o held/held.png --resume)
exits 2 "another scene" "${render[@]}" --set params.radius=0.6
exits 0 "resumed after 8 rows" "${render[@]}" --set params.radius=0.5
