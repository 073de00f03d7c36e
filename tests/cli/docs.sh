#!/usr/bin/env bash
# The manual is true: its files open, its commands run, and its tables and links are current.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
pages=("$ROOT/README.md" "$ROOT"/docs/*.md)

# The same command, small enough for a test. Of two values, the last holds.
floret() {
    local small=(--samples 1)
    [[ $* == *--region* ]] || small+=(--size 32x24)
    case "$*" in
    view*)
        [[ -x $FLORET_BUILD/floret-view ]] || return 0
        is_thorough || [[ $* == view ]] || return 0
        small+=(--flythrough 1)
        ;;
    render*turntable* | render*.mp4*) small+=(--frames 0-1) ;;
    render*) ;;
    "bench --kernels" | "bench lab/"* | tune) small=(--help) ;; # bench.sh runs these
    bench*)
        is_thorough || [[ $* != *--vary* ]] || return 0
        small+=(--repeats 1 --paths single --layouts 8x8)
        ;;
    mesh*) small=(--resolution 16) ;;
    mutate*) small+=(--count 1) ;;
    *) small=() ;;
    esac
    command floret "$@" "${small[@]}"
}

count=0
for page in "${pages[@]}"; do
    # A block of GLSL or JSON names its file in its first line.
    awk '/^```(glsl|jsonc)$/ { getline; file = $2 } /^```$/ { file = "" } file { print > file }' "$page"
    while read -r line; do
        eval "works $line"
        count=$((count + 1))
    done < <(awk '/^```$/ { on = 0 } on; /^```sh$/ { on = 1 }' "$page")
    while read -r link; do
        [[ -e $(dirname "$page")/$link ]] || fail "$page links to $link"
    done < <(grep -o '](\([^)#]*\)' "$page" | cut -c3-)
done
((count > 25)) || fail "only $count commands were found"

floret describe sphere --markdown | diff - <(grep '^|' "$ROOT/docs/scene-keys.md")
floret schema | diff - "$ROOT/docs/scene.schema.json"
for step in "$ROOT"/shaders/steps/*.glsl; do has "$ROOT/docs/formulas.md" "\`$(basename "$step" .glsl)\`"; done
