#!/usr/bin/env bash
# What a graphics programmer changes and looks into: schedules, marching loops, settings and dumps.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
cp "$ROOT"/examples/experiments/* .

# The examples agree with single, and both save evaluations.
works floret bench bench/bulb --size 160x96 --repeats 1 --paths single,two-level-cone.comp --layouts 24x20 \
    --vary march=default,auto-relaxed.glsl --json r.json
holds r.json '.results | all(.agrees and .rank >= 1) and map(.path) == ["single", "two-level-cone.comp", "single", "two-level-cone.comp"]
    and .[1].cone_evaluations > 0 and .[1].barrier_share > 0 and .[1].primary_evaluations < .[0].primary_evaluations / 2
    and .[2].march == "auto-relaxed.glsl" and .[2].primary_evaluations < .[0].primary_evaluations'

# They get the heatmaps too. A file from a Windows editor is the same file.
own=(floret render bench/bulb --size 160x96 --layout 24x20 --march auto-relaxed.glsl)
works "${own[@]}" --path two-level-cone.comp -o own.png --heatmap steps.png --pass waste=waste.png --stats stats.json
holds stats.json ".path == \"two-level-cone.comp\" and .evaluations.cone == $(jq .results[3].cone_evaluations r.json)"
{ printf '\xef\xbb\xbf' && sed 's/$/\r/' two-level-cone.comp; } >"Two Level.COMP"
works "${own[@]}" --path "Two Level.COMP" -o windows.png
same_pixels own.png windows.png
exits 2 auto-relaxed.glsl "${own[@]}" --stats auto-relaxed.glsl
exits 2 "expected a .comp file" floret render sphere --path auto-relaxed.glsl

# The macros that count branches do not move an error off its line.
printf 'float de(vec3 p) {\nif (bad &&\ntrue) return 1.0;\nwhile (worse &&\ntrue) p++;\nreturn 2.0; }' >lines.glsl
exits 2 "lines.glsl:2: error: 'bad'" floret render lines.glsl
has stderr "lines.glsl:4: error: 'worse'"

# A picture carries the settings that change its pixels.
works floret render sphere --size 48x32 --samples 1 --block 8 --relaxation 1.6 -o set.png
works floret render set.png -o again.png
same_pixels set.png again.png
works floret save again.png -o saved.json
holds saved.json '.settings | .block == "8" and .relaxation == "1.6"'
exits 2 "from 1 to 2" floret render sphere --relaxation 2.5
exits 2 "from 2 to 32" floret render sphere --block 64

small=(floret render sphere --size 48x32 --samples 1)
lanes=$(jq .subgroup_size r.json)
works with_fault two-widths "${small[@]}" --block 8 --relaxation 1.6 --subgroup-size "$lanes" -o required.png
same_pixels set.png required.png
exits 2 "offers only $lanes lanes" "${small[@]}" --subgroup-size $((2 * lanes))

echo 'void main() { floret_render_pixel(ivec2(subgroupAny(true)), floret_whole_span(ivec2(0))); }' >vote.comp
exits 2 "subgroup operations" with_fault plain "${small[@]}" --path vote.comp

# A frame is cut into submissions by their times. The counts must not depend on that, even on a GPU
# so slow that it gets the smallest cuts.
counted=(floret render sphere --size 80x70 --samples 21 --set ground.enabled=true -o counted.png)
works "${counted[@]}" --stats whole.json --pass lanes=whole.pfm
FAULT_AT=1000000 works with_fault slow "${counted[@]}" --stats cut.json --pass lanes=cut.pfm
holds cut.json "(.work | length) > 0 and [.work, .lane_use_all] == $(jq -c '[.work, .lane_use_all]' whole.json)"
same whole.pfm cut.pfm

# A dump is whole GLSL and SPIR-V with its source. It replaces an earlier dump, and nothing else.
works "${small[@]}" --dump shaders/first
for pass in cone trace; do
    spirv-val "shaders/first/$pass.spv"
    glslangValidator --target-env vulkan1.1 -o again.spv "shaders/first/$pass.comp.glsl" >log || fail "$(cat log)"
done
spirv-dis shaders/first/trace.spv >trace.txt
has trace.txt OpLine
works "${small[@]}" --dump shaders/first --path fragment
absent shaders/first/cone.spv
has shaders/first/trace.frag.glsl "out vec4 fl_attachment"
printf '#if 0\n#include "shaders/first/trace.frag.glsl"\n#endif\nfloat de(vec3 p) { return p.z; }\n' >includes.glsl
exits 2 "would replace the input" floret render includes.glsl --size 8x8 --dump shaders/first --path fragment
echo "// mine" >>shaders/first/trace.frag.glsl
exits 2 "is not as an earlier dump left it" "${small[@]}" --dump shaders/first --path fragment
has shaders/first/trace.frag.glsl "// mine"

# Not every distribution has RenderDoc.
if command -v renderdoccmd >/dev/null; then
    FLORET_VALIDATE=0 works renderdoccmd capture -w -d "$PWD" -c "$PWD/frame" "$FLORET_BUILD/floret" "${small[@]:1}"
    works renderdoccmd convert -f frame*.rdc -o frame.xml
    has frame.xml '>cone</string>'
    has frame.xml '>trace</string>'
fi
