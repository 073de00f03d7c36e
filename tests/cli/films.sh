#!/usr/bin/env bash
# Frames, shards, videos, and the recipe for GNU parallel.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cat >film.json <<'JSON'
{
  "formula": "sphere", "samples": 2, "film": {"auto_exposure": true, "shutter": 0.5},
  "animation": {"fps": 4, "keys": [
    {"time": 0, "set": {"params.radius": 0.5, "camera.eye": [4, 0, 1], "glow.strength": 0}},
    {"time": 1.5, "set": {"params.radius": 1.5, "camera.eye": [0, 5, 1], "glow.strength": 1}}]}
}
JSON
film=(floret render film.json --size 47x31)
mkdir whole parts farm
works "${film[@]}" -o whole/%02d.png --cameras cameras.json
[[ $(echo whole/*) == "whole/00.png "*" whole/06.png" ]] || fail "the frames are $(echo whole/*)"
holds cameras.json '.frames | length == 7 and .[6].eye == [0, 5, 1] and .[2].time == 0.5'
works "${film[@]}" --time 1.5 -o still.png
same still.png whole/06.png
differ whole/05.png whole/06.png
works "${film[@]}" -o parts/%02d.png --frames 0-2
works "${film[@]}" -o parts/%02d.png --frames 3-6 --shard 0/2
absent parts/05.png
works "${film[@]}" -o parts/%02d.png --frames 3-6 --shard 1/2
diff -r whole parts

# Resuming keeps the good frames, and mends the others.
touch -d 2001-01-01 parts/01.png
rm parts/02.png
cp parts/03.png parts/04.png
truncate -s 500 parts/05.png
exits 0 "rendering it again" "${film[@]}" -o parts/%02d.png --resume
diff -r whole parts
[[ $(date -r parts/01.png +%Y) == 2001 ]] || fail "a good frame was rendered again"
ln -sf /dev/full parts/03.png
exits 1 "No space left" "${film[@]}" -o parts/%02d.png
same whole/02.png parts/02.png

HOME=$PWD works "$ROOT/examples/farm/parallel.sh" 3 film.json --size 47x31 -o farm/%02d.png
diff -r whole farm

exits 2 "name of its own" "${film[@]}" --frames 0-3 -o one.png
exits 2 "expected FIRST-LAST" "${film[@]}" --frames 5-2
exits 2 "expected I/N" "${film[@]}" --shard 2/2
exits 2 "no keyframes" floret render sphere -o still.mp4

for video in '-a film 100%.mp4' film.webm; do
    exits 0 padded "${film[@]}" -o "$video"
    works ffprobe -v error -count_frames -show_streams -of json "file:$video"
    holds stdout '.streams[0] | .width == 48 and .height == 32 and .nb_read_frames == "7" and .pix_fmt == "yuv420p"
        and .color_space == "bt709" and .color_primaries == "bt709" and .color_range == "tv"'
    absent "$video.frames"
done
works floret render menger --size 32x24 --samples 1 --turntable 0.2
works ffprobe -v error -count_frames -show_streams -of json menger.mp4
holds stdout '.streams[0].nb_read_frames == "6"'

exits 1 "needs the program ffmpeg" env PATH="$FLORET_BUILD" "${film[@]}" -o lost.mp4
failing_ffmpeg broken
exits 1 "frames are kept" env PATH="$PWD/broken:$PATH" "${film[@]}" -o lost.mp4
absent lost.mp4
same whole/06.png lost.mp4.frames/000006.png
works "${film[@]}" -o lost.mp4 --resume
