#!/usr/bin/env bash
# The interface has only grown since each release: options, keys, reports, symbols and structs.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/released.sh
source "$ROOT/tests/support/released.sh"

# declarations FOLDER: the floret_ part of the syntax tree of the floret.h in it.
declarations() {
    clang -x c -fsyntax-only -Xclang -ast-dump=json "$1/floret.h" |
        jq '.inner[] | select((.name // .inner[0].name // "") | test("^floret_"; "i"))'
}

list_types() {
    declarations "$1" | jq -r '
        if .kind == "FunctionDecl" then "function \(.name) \(.type.qualType)"
        elif .kind == "RecordDecl" then .name as $struct | .inner[]? | "member \($struct) \(.name) \(.type.qualType)"
        else empty end'
}

# Writes a program that prints the value of each constant and the place of each member. A struct
# may grow only if it starts with its size or the library allocates it; the others print their size.
write_layout_program() {
    echo '#include <floret.h>'
    printf '%s\n' '#define SHOW(value) printf("%s %lld\n", #value, (long long)(value));'
    echo 'int main(void) {'
    declarations "$1" | jq -r '
        if .kind == "EnumDecl" then .inner[].name
        elif .kind == "RecordDecl" and .inner then .name as $struct
            | (.inner[] | "offsetof(\($struct), \(.name))"),
              (select(.inner[0].name != "size" and ($struct | test("_(key|device|pass|result|live_status)$") | not))
               | "sizeof(\($struct))")
        else empty end | "SHOW(\(.))"'
    echo '}'
}

list_interface >interface
list_types "$ROOT/renderer/include" >types
nm -D --defined-only "$FLORET_BUILD/libfloret.so" | awk '{ print $3 }' >symbols

for release in "$ROOT"/tests/released/*/; do
    contains interface "$release/interface.txt"
    contains symbols "$release/symbols.txt"
    list_types "$release" >released-types
    contains types released-types

    write_layout_program "$release" >layout.c
    cc layout.c -I "$release" -o released-layout
    cc layout.c -I "$ROOT/renderer/include" -o layout
    diff <(./released-layout) <(./layout) || fail "a constant or a struct has changed"
    cc "$ROOT/tests/released/copies_settings.c" -I "$release" -L "$FLORET_BUILD" -lfloret -o copies_settings
    LD_LIBRARY_PATH=$FLORET_BUILD works ./copies_settings
    (($(./layout | wc -l) > 200)) || fail "too little of the header was understood"
done
