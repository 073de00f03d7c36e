#!/usr/bin/env bash
# Every path gives the same picture on another driver, and at another subgroup size. SwiftShader owes
# nothing to Mesa, and has no doubles, four lanes a subgroup and 256 threads a workgroup.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

swiftshader=${FLORET_SWIFTSHADER:-/usr/lib/chromium/vk_swiftshader_icd.json}
[[ -e $swiftshader ]] || fail "no SwiftShader: install chromium-common, or name its ICD file in FLORET_SWIFTSHADER"
on_swiftshader() { VK_ICD_FILENAMES=$swiftshader "$@"; }
# Mesa's own cache does not tell vector widths apart.
at_vector_width() { LP_NATIVE_VECTOR_WIDTH=$1 MESA_SHADER_CACHE_DISABLE=true "${@:2}"; }

works on_swiftshader floret devices
has stdout SwiftShader
works at_vector_width 128 floret devices
has stdout "4 lanes a subgroup"

# agrees NAME OPTIONS...: under 1% of the pixels are more than two levels off lavapipe's.
agrees() {
    local name=$1 driver off
    works floret render "${@:2}" --size 64x36 --device lavapipe -o "$name.png"
    works on_swiftshader floret render "${@:2}" --size 64x36 -o "$name-swiftshader.png"
    works at_vector_width 128 floret render "${@:2}" --size 64x36 --device lavapipe -o "$name-4-lanes.png"
    for driver in swiftshader 4-lanes; do
        off=$(pixels_off "$name.png" "$name-$driver.png" 2)
        echo "$name, $driver: $off pixels are more than two levels off"
        ((off < 64 * 36 / 100)) || fail "$name differs on $driver"
    done
}
paths=(auto lds persistent fragment-two-pass)
if is_thorough; then paths+=(single two-pass fragment); fi
for path in "${paths[@]}"; do
    agrees "$path" menger --samples 2 --path "$path"
done
agrees bulb mandelbulb --samples 1
agrees adaptive primitives --samples 4 --aa adaptive --set film.auto_exposure=true
agrees path-traced primitives --samples 24 --set light.mode=path --denoise filter --noise 0.2

# The counts, the reductions and the warnings hold on SwiftShader too.
if is_thorough; then
    works on_swiftshader "$FLORET_BUILD/tests/gpu_counts"
    works on_swiftshader "$FLORET_BUILD/tests/gpu_diagnosis"
fi
# Only on SwiftShader does a slot of the persistent path take several samples and pixels.
works on_swiftshader "$FLORET_BUILD/tests/gpu_persistent" "no_layout_*"
has stderr "1 test(s)"
exits 0 "this device has no doubles" on_swiftshader floret render gallery/abyss --size 16x9 --samples 1

# Lane use follows the lanes that run, not those that the driver claims. At this width, Debian 12's
# lavapipe claims twice as many as it runs, as Intel's driver may.
echo 'float de(vec3 p) { return 1.0; }' >even.glsl
works at_vector_width 512 floret render even.glsl --device lavapipe --set camera.eye=0,0,0 \
    --set camera.target=0,1,0 --set trace.far=20 --size 64x8 --samples 1 --path single --stats even.json
holds even.json '.lane_use == 1'
