#!/usr/bin/env bash
# --denoise oidn, with the real library, reaches every kind of output.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
noisy=(floret render sphere --size 32x24 --samples 2 --set light.mode=path)
render=("${noisy[@]}" --denoise oidn)

works "${noisy[@]}" -o noisy.png --pass albedo=noisy-albedo.pfm
works "${render[@]}" -o clean.png --pass albedo=albedo.pfm
lacks stderr warning
differ noisy.png clean.png
same noisy-albedo.pfm albedo.pfm
works "${render[@]}" -o deep.png --bits 16
(($(pixels_off clean.png deep.png 2) == 0)) || fail "16 bits show another picture"
works "${render[@]}" -o clean.jpg
[[ $(identify -format %wx%h clean.jpg) == 32x24 ]] || fail "the JPEG's size"

# Both formats of linear light hold the denoised light.
for name in noisy.pfm noisy.exr; do works "${noisy[@]}" -o $name; done
for name in clean.pfm clean.exr; do works "${render[@]}" -o $name; done
if cmp -s noisy.pfm clean.pfm || cmp -s noisy.exr clean.exr; then fail "linear light was not denoised"; fi

# The checkpoint holds the noisy light, so a resumed picture is denoised as a whole.
exits 1 "No space left" "${render[@]}" --tile 8 -o cut.png --stats /dev/full
exits 2 "another scene" "${noisy[@]}" -o cut.png --resume
exits 0 "resumed after 16 rows" "${render[@]}" -o cut.png --resume --stats stats.json
same clean.png cut.png
holds stats.json '.samples == 2 and .hit_fraction > 0'

# The second frame uses the denoiser that the first one made.
works "${render[@]}" --turntable 1 --frames 0-1 -o film%d.png
works "${render[@]}" --turntable 1 --frames 1 -o alone%d.png
same film1.png alone1.png

exits 2 "cannot make a device" env OIDN_DEVICE_{CPU,SYCL,CUDA,HIP}=0 "${render[@]}" -o none.png
has stderr libstdc++
absent none.png
