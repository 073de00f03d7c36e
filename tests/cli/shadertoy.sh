#!/usr/bin/env bash
# Shadertoy's shaders from the command line, and the files that releases have saved from them.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
cp -r "$ROOT"/tests/fixtures/1-shadertoy old
cp "$ROOT"/tests/fixtures/2-shadertoy/* .

looks_the_same() { (($(pixels_off "$1" "$2" 8) < 16)) || fail "$2 looks different from $1"; }

# A stored scene knows its distance, and so opens without the note that probing leaves.
for stored in old/scene.json old/picture.png; do
    works floret render $stored --size 48x32 -o again.png
    lacks stderr "its distance"
    looks_the_same old/picture.png again.png
done
for stored in field.png as-written.png; do
    works floret render $stored -o again.png
    lacks stderr "its distance"
    looks_the_same $stored again.png
done

exits 0 "look(p, thickness).gap, and its material look(p, thickness).paint" \
    floret render shader.glsl --set animation.duration=2 --time 1 --samples 4 --size 48x32 -o again.png
has stderr "its distance"
[[ $(grep -c warning stderr) == 1 ]] || fail "more than one note: $(cat stderr)"
looks_the_same field.png again.png

written=(floret render shader.glsl --as-written --samples 1 --size 48x32)
works "${written[@]}" --frames 30-31 -o frame%d.png
lacks stderr warning
differ frame30.png frame31.png
works "${written[@]}" --time 1 --tile 8 --path fragment -o still.png --pass steps=heat.png
same_pixels frame30.png still.png
exits 0 "passes such as normal are blank" "${written[@]}" -o still.png --pass normal=normal.png
exits 2 "runs as written" floret mutate shader.glsl --as-written
exits 2 "mainImage" floret render sphere --as-written

works floret bench shader.glsl --as-written --size 32x32 --layouts 8x8,32x1 --repeats 1 --json bench.json
lacks stderr warning
holds bench.json '.results | length > 1 and all(.lane_use > 0 and .lane_use <= 1 and (.path | test("^(single|fragment)$")))'
grep -qE 'shader.glsl:1[5-8]' stdout || fail "no divergent line in: $(cat stdout)"
