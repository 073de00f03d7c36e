#!/usr/bin/env bash
# Each release's scenes keep their look, on every path, light mode and kind of anti-aliasing.
# A line of pictures.txt gives a picture's name, its scene and its options. The scenes are copies, so
# that the built-in ones are free to improve. Those of thorough-pictures.txt need FLORET_THOROUGH.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# A compiler that reorders arithmetic moves a pixel by one 8-bit level, or now and then sends a ray
# to another surface. So one pixel in a hundred may be further off.
max_off=$((64 * 36 / 100))

exact=0 count=0
for release in "$ROOT"/tests/released/*/; do
    lists=("$release/pictures.txt")
    if is_thorough; then lists=("$release"/*pictures.txt); fi
    while read -r name scene options; do
        # shellcheck disable=SC2086 # the options are several words
        works floret render "$release/scenes/$scene.json" --size 64x36 --no-scene $options -o "$name.png"
        off=$(pixels_off "$name.png" "$release/pictures/$name.png" 1)
        ((off <= max_off)) || fail "$name: $off pixels are more than one level off"
        ((off == 0)) || echo "$name: $off pixels are more than one level off"
        if pixels_match "$name.png" "$release/pictures/$name.png"; then exact=$((exact + 1)); fi
        count=$((count + 1))
    done < <(cat "${lists[@]}")
done
echo "$exact of $count pictures are exactly as released"
if is_thorough; then min_count=95; else min_count=30; fi
((count > min_count)) || fail "only $count pictures were found"
