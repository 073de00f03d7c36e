#!/usr/bin/env bash
# Devices that are slow, or that lack what Floret needs.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# This GPU is lost at any submission of over 200 workgroups, so every one must start small: the first
# probe's, the meter's and those that draw. The limit leaves room for the histogram's 128 cheap ones.
on_slow_gpu() { FAULT_AT=200 with_fault slow "$@"; }
works on_slow_gpu floret render sphere --size 320x180 --samples 1 -o slow.png
works floret render sphere --size 320x180 --samples 1 -o usual.png
same_pixels slow.png usual.png
if is_thorough; then
    metered=(sphere --size 16x9 --samples 1 --set light.mode=path --set film.auto_exposure=true)
    works on_slow_gpu floret render "${metered[@]}" -o slow.png
    works floret render "${metered[@]}" -o usual.png
    same_pixels slow.png usual.png
fi

exits 1 "fewer than eight storage buffers" with_fault few-buffers floret render sphere
echo 'float de(vec3 p) { return float(length(dvec3(p)) - 1.0lf); }' >doubles.glsl
exits 2 "doubles.glsl uses doubles" with_fault plain floret render doubles.glsl
