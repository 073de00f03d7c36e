#!/usr/bin/env bash
# Bad input and failures: the right status, a message that names the cause, and nothing lost.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

refused() {
    exits 2 "$1" floret render "${@:2}" -o out.png
    absent out.png
}

echo '{"formula": "sphere", "camera": {"eye": [0, 0, 0]}}' >camera.json
echo 'float de(vec3 p) { return nothing; }' >broken.glsl
refused 'did you mean "mandelbulb"' mandelbub
refused missing.json missing.json
refused "Is a directory" ./
refused binary "$FLORET_BUILD/floret"
refused "camera.json: camera.eye" camera.json
refused broken.glsl:1: broken.glsl
refused 'did you mean "params.power"' mandelbulb --set params.pwer=3
refused KEY=VALUE sphere --set samples
refused "samples: found 0" sphere --samples 0
refused "size: found" sphere --size 0x10
refused region sphere --size 8x8 --region 4,4,8,8
refused 'did you mean "two-pass"' sphere --path twopass
refused 'did you mean "--layout"' sphere --layuot 8x8
refused maxComputeWorkGroupInvocations sphere --layout 64x64
refused "for cones" sphere --layout 32x32 --path lds
refused 'did you mean "depth"' sphere --pass dept=d.pfm
refused "must end in" sphere --pass depth=d.tiff
refused "two outputs" sphere --heatmap out.png
refused no/such/stats.json sphere --stats no/such/stats.json
refused "unknown device" sphere --device nonesuch
refused usage
exits 2 "needs a value" floret render sphere --size
exits 2 'did you mean "render"' floret rendr

VK_ICD_FILENAMES=/nowhere VK_DRIVER_FILES=/nowhere exits 1 mesa-vulkan-drivers floret render sphere
absent sphere.png

# A full disk, as a device and as a limit on file size. One failed output holds back the others.
echo older >kept.png
cp kept.png older
ln -s /dev/full full.png
exits 1 "No space left" floret render sphere --size 64x64 --samples 1 -o kept.png --heatmap full.png
same kept.png older
cp older kept.pfm
exits 1 "cannot write kept.pfm" with_small_disk floret render sphere --size 64x64 --samples 1 -o kept.pfm
same kept.pfm older

exits 1 "device was lost" with_fault lost floret render sphere --size 64x64 --tile 8 -o kept.png
same kept.png older

exits 130 --resume timeout --preserve-status -s INT 2 floret render mandelbox --samples 9999 -o kept.png
same kept.png older
absent out.png
