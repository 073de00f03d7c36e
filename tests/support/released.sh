# shellcheck shell=bash
# Describes the floret on the PATH, one fact a line. tests/released holds each release's lines,
# and every later release must print them all.

# contains NOW RELEASED: every line of the second file is in the first.
contains() {
    [[ -s $2 ]] || fail "$2 is empty"
    if grep -vxFf "$1" "$2"; then fail "these lines of $2 no longer hold"; fi
}

# json_keys LABEL FILE: prints the dotted path of every member of a JSON file, each after the label.
json_keys() {
    jq -r --arg what "$1" 'paths | map(if type == "number" then "[]" else . end) | "\($what) \(join("."))"' "$2"
}

# options_of COMMAND: prints each of its options, and whether that takes a value.
options_of() {
    floret "$1" --help | awk -v command="$1" '/^  -/ {
        has_value = substr($0, 3 + length($1), 2) != "  "
        print "option", command, $1, has_value ? "VALUE" : "-" }'
}

# keys_of LABEL SCENE PATTERN: prints each of the scene's keys that matches, with its default.
keys_of() {
    floret describe "$2" --markdown | awk -F '`' -v what="$1" -v pattern="$3" '$2 ~ pattern { print what, $2, $4 }'
}

list_interface() {
    local name small=(--size 16x8 --samples 1 --quiet)
    for name in render mesh mutate bench tune list describe new save stitch schema devices; do options_of $name; done
    floret list | awk '/^$/ { exit } { print "scene", $1 }'

    echo '{"formula": "sphere"}' >bare.json
    keys_of default bare.json .
    echo '{"objects": [{"name": "a", "formula": "sphere"}], "materials": [{"name": "a"}], "lights": [{"name": "a"}]}' >bare.json
    keys_of default bare.json '^(objects|materials|lights)[.]'
    floret schema | jq -r '
        def choices($prefix): to_entries[] | .key as $key | .value | (.enum, .anyOf[0].enum)[]? | "choice \($prefix)\($key) \(.)";
        .properties | choices(""), (to_entries[] | .key as $list | .value.items.properties? // {} | choices("\($list).NAME."))'
    for name in $(basename -s .glsl "$ROOT"/shaders/formulas/*.glsl); do
        echo "{\"formula\": \"$name\"}" >bare.json
        keys_of "formula $name" bare.json '^params'
    done
    for name in $(floret list | sed '1,/^Steps/d'); do
        echo "{\"formula\": [\"$name\"]}" >bare.json
        keys_of "step $name" bare.json '^params'
    done

    floret render sphere "${small[@]}" --frames 0 -o frame.png --stats stats.json --cameras cameras.json
    json_keys stats stats.json
    json_keys cameras cameras.json
    floret mesh sphere --resolution 16 --quiet -o mesh.stl --stats mesh.json
    json_keys mesh mesh.json
    floret bench sphere "${small[@]}" --paths two-pass --layouts 8x8 --repeats 1 --reference 2 \
        --json bench.json --csv bench.csv >/dev/null
    json_keys bench bench.json
    head -n 1 bench.csv | tr -d '\r' | tr , '\n' | awk '{ print "bench-csv", NR, $0 }'
}
