#!/usr/bin/env bash
# The help, the man page and Bash completion agree with each other and with the program.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=packaging/completion.sh
source "$ROOT/packaging/completion.sh"

# offers WORD...: prints what completion offers for the last word. Bash splits words at "=".
offers() {
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    _floret || true
    echo "${COMPREPLY[*]}"
}

completes() { [[ $(offers "${@:2}") == "$1" ]] || fail "${*:2} gives $(offers "${@:2}")"; }

floret help --man | diff - "$ROOT/packaging/floret.1" || fail "run: floret help --man > packaging/floret.1"
sed -E 's/\\f[BIR]//g; s/\\-/-/g' "$ROOT/packaging/floret.1" >manual
sed -n '/^.SH SHARED OPTIONS/,/^.SH FILE/p' manual >shared

floret --help >floret.help
mapfile -t commands < <(_floret_commands)
((${#commands[@]} >= 13)) || fail "only these commands are listed: ${commands[*]}"
completes "${commands[*]} help --help --version" floret ""

declare -A options_of
for name in "${commands[@]}"; do
    floret "$name" --help >"$name.help"
    options_of[$name]=" $(awk '/^  -/ { printf "%s ", $1 }' "$name.help")"
    section=$(awk -v name="$name" '/^\.S[SH]/ { on = $3 == name } on' manual)
    [[ -n $section ]] || fail "the man page lacks $name"
    offered=" $(offers floret "$name" -) "
    for option in ${options_of[$name]}; do
        # A section describes its command's own options, and only names the shared ones.
        entry=$'.TP\n'"${option}[[:space:]]"
        [[ $section =~ $entry || ($section == *$'\n'"$option"[,.]* && $(<shared) =~ $entry) ]] ||
            fail "the man page lacks $name $option"
        [[ $offered == *" $option "* ]] || fail "$name $option is not completed"
    done
done

awk 'length > 80 { print FILENAME ": " $0; found = 1 } END { exit found }' ./*.help || fail "these lines are too long"

for help in *.help; do
    mapfile -t examples < <(sed -n '/^  # /{n;p}' "$help")
    ((${#examples[@]} >= 2 && ${#examples[@]} <= 4)) || fail "$help has ${#examples[@]} examples"
    for example in "${examples[@]}"; do
        read -r _ name words <<<"${example%%|*}"
        [[ -n ${options_of[$name]-} ]] || fail "$example: no such command"
        for word in $words; do
            [[ $word != -[-[:alpha:]]* || ${options_of[$name]} == *" $word "* ]] || fail "$example: no option $word"
        done
    done
done

# The viewer's own parser has the options that floret shows for it.
if [[ -x $FLORET_BUILD/floret-view ]]; then diff <(floret-view --help | grep '^  -') <(grep '^  -' view.help); fi

# The man page names every variable that the sources read, and every ending that an importer takes.
grep -rhoE --include='*.c' '(getenv\("|"(FLORET|XDG)_)[A-Z_]+"' "$ROOT/renderer" "$ROOT/tools" | grep -oE '[A-Z_]+' >variables
while read -r variable; do has manual "$variable"; done <variables
for ending in $(grep -F .endings "$ROOT/renderer/import/importers.c" | grep -oE '"\.[a-z]+' | tr -d '"'); do
    has manual " $ending"
    touch "mine$ending"
done
touch mine.txt
completes "$(printf '%s\n' mine.* | grep -v txt | xargs)" floret render mine
completes mine.png floret stitch mine
completes mine.comp floret render --path mi
completes mine.png floret render --pass depth = mi
completes sierpinski floret render si
completes sierpinski floret render --quiet si
completes sierpinski floret-view si
completes mesh floret help mes

# Two lists of choices repeat those of a key, and one repeats the names of layers.
completes "$(offers floret render --set film.aa = "")" floret render --aa ""
completes "$(offers floret render --set film.denoise =)" floret render --denoise ""
for layer in $(offers floret render --pass ""); do passes+=(--pass "${layer}x.png"); done
exits 2 "--slice needs a .png" floret render sphere "${passes[@]}" --slice x.jpg

completes "off oidn" floret render --denoise o
completes double floret view --precision = d
completes bounds,constants floret render --shortcuts bounds,c
completes "alpha= albedo=" floret render --pass al
completes shape floret mutate --vary s
completes whole floret mesh --bounds w
completes block= floret bench --vary bl
completes rows,morton floret bench --vary order = rows,mo
completes params.power= floret render --size 8x8 mandelbulb --set params.p
completes true floret render menger --set light.shadows = t

echo '{"formula": "sphere", "presets": {"wide": {"camera.fov": 90}, "w; id": {}}}' >presets.json
completes wide floret render presets.json --preset w
cp presets.json 'my presets.json'
for typed in 'my\ presets.json' '"my presets.json"' "'my presets'.json"; do
    completes wide floret render "$typed" --preset w
done
