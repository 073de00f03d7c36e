# shellcheck shell=bash
# Reads the examples in the manual's pages, for the tests and for tools/tutorials.

# write_files_of_page PAGE: a block of GLSL or JSON names its file in its first line. Writes each into this folder.
write_files_of_page() {
    awk '/^```(glsl|jsonc)$/ { getline; file = $2 } /^```$/ { file = "" } file { print > file }' "$1"
}

# commands_of_page PAGE: prints the lines of its `sh` blocks.
commands_of_page() { awk '/^```$/ { on = 0 } on; /^```sh$/ { on = 1 }' "$1"; }
