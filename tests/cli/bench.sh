#!/usr/bin/env bash
# floret bench and floret tune. No check here depends on a time.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
quick=(--size 64x40 --samples 1 --repeats 2)

# This name would be a formula in a spreadsheet, and markup in the HTML report.
name='=a "b" <img src=x>'
echo '{"formula": "menger", "params": {"iterations": 2}}' >"$name.json"
works floret bench "$name.json" "${quick[@]}"
has stdout "two-pass 2x128"
holds floret-bench.json '(.device | length) > 0 and (.results | length) == 15'
holds floret-bench.json '.results | all(.scene == "=a \"b\" <img src=x>" and .gpu_ms > 0 and .agrees
    and .rank >= 1 and .lane_use > 0 and .lane_use <= 1 and .loop_lane_use > 0 and .no_stores_ms > 0
    and .evaluations_per_pixel > 1 and .store_segments >= 1
    and .lane_use_all > 0 and .lane_use_all <= .evaluations_per_pixel / .lane_steps_per_pixel + 1e-6
    and (.barrier_wait > 0) == (.path == "lds") and (.barrier_share > 0) == (.path == "lds")
    and (.picture == 2) == (.path == "auto"))'
holds floret-bench.json '(.results | all(.ceiling_per_second > 0)) != (.notes | any(contains("cannot be true")))'
# Mesa 22's lavapipe fills a subgroup from one row of a workgroup, and Mesa 25's from several.
# A cone needs eight bytes of shared memory.
holds floret-bench.json '.results | map({key: "\(.path) \(.layout)", value: .}) | from_entries
    | (.["single 2x128"] | .subgroup_shape == "2x\(.subgroup_size / 2)"
        or .subgroup_shape == "2x1" and .lane_use_all <= 2 / .subgroup_size)
    and .["lds 8x32"].shared_bytes == 16 * 8 and has("persistent 8x8") and .["persistent 8x8"].subgroup_shape == null'
holds floret-bench.json '(keys_unsorted[0] == "verdict") and (.verdict | startswith("Use "))
    and (.version | length) > 0 and .command[:3] == ["floret", "bench", .results[0].scene + ".json"]
    and (.results | all(.samples == 1 and .aa == "accumulate" and .precision == "single" and (.scene_hash | length) == 16))'
[[ $(head -1 stdout) == "$(jq -r .verdict floret-bench.json)" ]] || fail "the verdict does not come first"
has floret-bench.csv "\"'=a \"\"b\"\" <img src=x>\","
[[ $(wc -l <floret-bench.csv) == 16 ]] || fail "the CSV does not have a line for each row"
has floret-bench.html '=a &#34;b&#34; &#60;img src=x&#62;'
has floret-bench.html '<div class="verdict"><p><b>Use '
[[ $(grep -o 'src="data:image' floret-bench.html | wc -l) == $((15 * 4 + 2)) ]] || fail "maps are missing"
if grep -qE '(src|href)="(http|//)' floret-bench.html; then fail "the report needs a network"; fi

# A run takes its size from the baseline, and fails against it only with --fail-over. The reports
# appear either way. The two baselines have times that no run can fail to beat, or can reach.
again=(floret bench "$name.json" --samples 1 --repeats 1 --paths single --layouts 8x8 --json r.json)
jq '.results[].gpu_ms = 1e9' floret-bench.json >slow.json
jq '{device, results: [.results[] | {scene, variant, path, layout, order, shortcuts, size, gpu_ms: 1e-9}]}' floret-bench.json >quick.json
works "${again[@]}" --baseline slow.json --fail-over 5
holds r.json '.results[0] | .baseline_ratio > 0 and .baseline_ratio < 1e-3 and .size == "64x40"'
exits 1 "1 more than 5% slower" "${again[@]}" --baseline quick.json --fail-over 5
holds r.json '.results[0].baseline_ratio > 1e3 and (.verdict | startswith("Against quick.json"))'
works "${again[@]}" --baseline quick.json
exits 2 'differs in its "size"' "${again[@]}" --baseline slow.json --size 32x32
exits 2 "would replace it" "${again[@]}" --baseline r.json
exits 2 'no "results"' "${again[@]}" --baseline "$name.json"
exits 2 "needs --baseline" "${again[@]}" --fail-over 5

# A picture that disagrees gets no rank, however fast. This formula's bounding volume is a lie.
echo 'float floret_bounding_radius() { return 0.3; } float de(vec3 p) { return length(p) - 1.0; }' >liar.glsl
liar=(floret bench liar.glsl "${quick[@]}" --set trace.detail=20 --paths "single,auto" --layouts 8x8 --json r.json)
exits 0 "disagree with the path single" "${liar[@]}"
holds r.json '.results | map([.agrees, .rank]) == [[true, 1], [false, null]]'
mv r.json old.json
exits 1 "1 wrong" "${liar[@]}" --baseline old.json --fail-over 1e9

# So many of this view's rays graze the surface that single moves as many pixels as cones do.
works floret bench pseudo-kleinian --samples 1 --paths two-pass,auto --layouts 8x8 --size 128x72 --repeats 1 --json r.json
holds r.json '.results | length == 2 and all(.agrees and .moved > 0.005 and .grazing > 0.005)'

# Rows that show different pictures get no rank, and rows that run the same pipelines share one.
works floret bench "$name.json" "${quick[@]}" --paths single --layouts 8x8 --vary trace.max_steps=3,500 --json r.json
holds r.json '.results | map([.picture, .rank]) == [[1, null], [2, null]]'
works floret bench sphere --paths auto --size 32x32 --repeats 1 --json r.json
holds r.json '(.results | map([.rank, .same_as]) == [[1, null], [1, "auto 8x8"], [1, "auto 8x8"]])
    and (.verdict | contains("ran the same pipelines"))'

works floret bench sphere "${quick[@]}" --path single --vary threads=64,1024 --vary 'camera.eye=3,0,0;0,9,0' --json r.json
holds r.json '.results | map(.layout) == ["8x8", "8x8", "8x128", "8x128"] and all(.agrees)
    and .[1].variant == "threads=64 camera.eye=0,9,0" and .[0].evaluations_per_pixel != .[1].evaluations_per_pixel'
works floret bench sphere "${quick[@]}" --path single --layout 16x4 --vary order=rows,columns --vary pitch=256,257 --json r.json
holds r.json '.results | map(.store_segments) | .[0] < .[1] and .[0] < .[2]'
exits 2 "did you mean" floret bench sphere --vary params.radus=1,2 --json bad.json
exits 2 limit floret bench sphere --layouts 64x64 --json bad.json
absent bad.json

# lab SCENE EDIT: runs the scene's own command, changed by that sed script. Its variants give the same
# picture from the same work.
lab() {
    read -ra command < <(sed -n 's|^ *// floret ||p' "$1" | sed "$2")
    works floret "${command[@]}" "${quick[@]}" --json lab.json
    holds lab.json '.results | length >= 2 and all(.picture == 1 and .rank >= 1)
        and (map(.evaluations_per_pixel) | max / min < 1.01)'
}
if is_thorough; then
    arm='.lines | map(select(.text | startswith("if (is_costly)")))[0].coherence'
    # Under a random condition, the costly arm's if splits nearly every subgroup.
    lab "$ROOT/scenes/lab/branch.json" 's/--vary params.form=.*//'
    holds lab.json ".results | map($arm) | .[0] > .[1] and .[1] >= 0 and .[1] < 0.4"
    for scene in "$ROOT"/scenes/lab/{array,constant,unroll,branch}.json; do lab "$scene" ''; done
    holds lab.json ".results[5] | $arm == null" # mix() has no branch
fi

works floret bench torus --size 64x40 --repeats 1 --paths auto --layouts 8x8 --reference 64 \
    --vary "aa=accumulate,adaptive$(is_thorough && echo ,lds)" --json r.json
holds r.json '.results | all(.agrees and .reference_db > 30) and .[1].evaluations_per_pixel < .[0].evaluations_per_pixel'

works floret bench --kernels --repeats 1 --json r.json
holds r.json '(.results | all(.correct) and (map(.method) | unique) == ["atomics", "shared", "subgroups"])
    and (.results | map(select(.kernel == "histogram")) | length) == 2 and (.profiles | length) == 3'
holds r.json '.mesh_kernels | all(.correct and .gb_per_second > 0)
    and map([.kernel, .method, .coalescing == 1]) == [["prefix sum", "staged", true], ["prefix sum", "direct", false],
                                                      ["indices", "staged", true], ["indices", "direct", false]]'

works with_fault plain floret bench sphere "${quick[@]}" --paths single,lds --layouts 8x8 --json r.json --html r.html
has stdout "no timestamps"
has stdout "no subgroup ballots"
holds r.json '.results | length == 2 and all(.gpu_ms == null and .lane_use == null and .wall_ms > 0 and .evaluations_per_pixel > 1)'
exits 2 ballots with_fault plain floret render sphere --pass lanes=lanes.png

# The result of tuning is stored, is used by auto alone, changes no pixel, and is ignored if damaged.
picture=(floret render bench/box --size 96x54 --stats stats.json)
works "${picture[@]}" -o untuned.png
FLORET_VALIDATE=0 works floret tune
tuning=$(echo config/floret/tuning/*.json)
works "${picture[@]}" -o tuned.png
holds stats.json ".layout == $(jq .layout "$tuning") and .order == $(jq .order "$tuning")"
same untuned.png tuned.png
jq '.layout = "4x12"' "$tuning" >edited && mv edited "$tuning"
works "${picture[@]}" -o tuned.png
holds stats.json '.layout == "4x12"'
works "${picture[@]}" --path single
holds stats.json '.layout == "8x8"'
jq '.layout = "999x999"' "$tuning" >edited && mv edited "$tuning"
works "${picture[@]}" -o tuned.png
same untuned.png tuned.png
