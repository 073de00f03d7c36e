#!/usr/bin/env bash
# The manual is true: its files open, its commands run, and its tables and links are current.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tools/pages.sh
source "$ROOT/tools/pages.sh"
pages=("$ROOT/README.md" "$ROOT"/docs/*.md)

# The same command, small enough for a test. Of two values, the last holds.
floret() {
    local small=(--samples 1)
    # The path single compiles no parameter into its shaders, so many commands share them.
    if [[ $1 == render ]] && ! is_thorough; then set -- render --path single "${@:2}"; fi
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
        is_thorough || [[ $page == */tutorial-* ]] || return 0 # bench.sh tests the same options
        small+=(--repeats 1 --paths single --layouts 8x8)
        ;;
    mesh*) small=(--resolution 16) ;;
    mutate*) small+=(--count 1) ;;
    *) small=() ;;
    esac
    command floret "$@" "${small[@]}"
}

anchors_of() { sed -n 's/^#* //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'; }

count=0
for page in "${pages[@]}"; do
    write_files_of_page "$page"
    while read -r line; do
        eval "works $line"
        count=$((count + 1))
    done < <(commands_of_page "$page")
    while read -r link; do
        target=$page
        [[ $link == '#'* ]] || target=${page%/*}/${link%#*}
        [[ -e $target ]] || fail "$page links to $link"
        [[ $link != *'#'* ]] || grep -qx -- "${link#*#}" <(anchors_of "$target") || fail "$page links to $link"
    done < <(grep -o '](\([^)]*\)' "$page" | cut -c3-)
done
((count > 25)) || fail "only $count commands were found"

"$ROOT/tools/strips" --page | diff - "$ROOT/docs/scene-keys.md"
floret schema | diff - "$ROOT/docs/scene.schema.json"
for step in "$ROOT"/shaders/steps/*.glsl; do has "$ROOT/docs/formulas.md" "\`$(basename "$step" .glsl)\`"; done

# The first tutorial names the viewer's controls in bold. viewer/tutorial.sh follows its steps.
while read -r label; do
    grep -rqF --include='*.c' "\"$label\"" "$ROOT/tools/viewer" || fail "the viewer has no \"$label\""
done < <(grep -o '\*\*[^*]*\*\*' "$ROOT/docs/tutorial-print.md" | tr -d '*')
