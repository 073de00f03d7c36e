#!/usr/bin/env bash
# Where Open Image Denoise cannot work, --denoise oidn is refused before anything is rendered.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# An empty file hides any library that this system has.
mkdir lib
touch lib/libOpenImageDenoise.so.2
export LD_LIBRARY_PATH=$PWD/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

# Were the refusal to come after the picture or its counts, these samples would take hours.
render=(floret render sphere --denoise oidn --samples 1000000 -o out.png --stats stats.json)
exits 2 "Open Image Denoise 2 cannot be loaded" "${render[@]}"
for cure in conda-forge openimagedenoise.org LD_LIBRARY_PATH "--denoise filter"; do has stderr "$cure"; done
absent out.png
exits 2 "over its limit of 134217728 pixels" "${render[@]}" --size 20000x10000

echo 'void oidnNewDevice(void) {}' | cc -shared -x c - -o lib/libOpenImageDenoise.so.2
exits 2 "has no function oidn" "${render[@]}"

# The guides need no library, and come in every format.
for ending in png jpg pfm exr; do
    works floret render sphere --size 16x12 --samples 2 --set colour.gradient=white -o out.png \
        --pass "albedo=albedo.$ending" --pass "mean-normal=normal.$ending"
done
works exrheader normal.exr
has stdout "B, 32-bit"
for ending in png jpg pfm; do
    [[ $(convert "albedo.$ending" -format '%[fx:p{8,6}.g > 0.95 && p{0,0}.g < 0.05]' info:) == 1 ]] ||
        fail "albedo.$ending is not a white ball on black"
    # The ball's middle faces the eye, which lies towards +x and -y.
    [[ $(convert "normal.$ending" -format '%[fx:p{8,6}.r > 0.5 && p{8,6}.g < 0.5]' info:) == 1 ]] ||
        fail "normal.$ending does not face the eye"
done
