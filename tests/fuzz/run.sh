#!/usr/bin/env bash
# Fuzzes parsers, by default all of them for 500 inputs each. FUZZER comes from a build with
# -DFLORET_SANITIZE=ON, and LIMIT is an option of libFuzzer:
#   tests/fuzz/run.sh build-sanitized/tests/fuzz_parsers -max_total_time=600 frag
# Each parser works in a new folder in the current one, which stays only if it holds a finding.
set -euo pipefail
fuzzer=$(realpath -e "${1:?usage: run.sh FUZZER [LIMIT [PARSER...]]}")
root=$(realpath "$(dirname "$0")/../..")
fixtures=$root/tests/fixtures/1
export FLORET_MANDELBULBER=$root/tests/support/mandelbulber
parsers=("${@:3}")
((${#parsers[@]})) || parsers=(json set glsl shadertoy frag fract opencl png hdr map ugr ggr checkpoint cache)
for parser in "${parsers[@]}"; do
    folder=$(mktemp -d "fuzz-$parser.XXXXXX")
    (
        cd "$folder"
        mkdir corpus
        cp "$fixtures/step.glsl" "$fixtures/../2/tiles.png" .
        case $parser in
        json)
            cp "$fixtures/scene.json" "$root"/scenes/gallery/{dive,pollen}.json corpus
            cp "$fixtures/../2/scene.json" corpus/2.json
            ;;
        map) printf '0 0 0 black\n255 128 0\n' >corpus/seed ;;
        ugr) printf 'a {\ngradient:\n title="a" index=0 color=255\n index=-100 color=65280\n}\n' >corpus/seed ;;
        ggr) printf 'GIMP Gradient\nName: a\n1\n0 0.25 1 0 0 0 1 1 0.5 0 1 1 1\n' >corpus/seed ;;
        glsl) cp "$fixtures/formula.glsl" "$root/shaders/formulas/kifs.glsl" corpus ;;
        shadertoy) cp "$fixtures"/../2-shadertoy/{shader.glsl,export.json} corpus ;;
        frag) cp "$root/tests/fuzz/seed.frag" corpus ;;
        fract)
            cp "$root/tests/fuzz/seed.fract" corpus
            sed 's/version 2.30/version 2.01/; s/mat1_//; s/hybrid_fractal_enable/boolean_operators/' \
                corpus/seed.fract >corpus/old.fract
            ;;
        opencl) for formula in "$FLORET_MANDELBULBER"/formula/opencl/*; do
            cat "$FLORET_MANDELBULBER"/opencl/* "$formula" >"corpus/${formula##*/}"
        done ;;
        png) cp "$fixtures/picture.png" corpus ;;
        hdr) cp "$root/tests/released/0.1/scenes/sky.hdr" corpus ;;
        checkpoint | cache) cp "$fixtures/resumed.png.checkpoint" corpus ;;
        set) for seed in camera.eye=1,2,3e-4 'colour.gradient=#102030,#ffffff' size=8x8 shortcuts=all light.shadows=on; do
            printf %s "$seed" >"corpus/${seed%=*}"
        done ;;
        esac
        FLORET_FUZZ=$parser XDG_CACHE_HOME=$PWD "$fuzzer" corpus -seed=1 -timeout=25 -print_final_stats=1 \
            "${2:--runs=500}" 2>log || {
            tail -n 60 log
            echo "The log, and any input that failed, are in $folder."
            exit 1
        }
        echo "$parser: $(grep number_of_executed_units log)"
    )
    rm -r "$folder"
done
