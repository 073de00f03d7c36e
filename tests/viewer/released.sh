#!/usr/bin/env bash
# The viewer still has each release's options, and the keys of its two reports.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"
# shellcheck source=tests/support/released.sh
source "$ROOT/tests/support/released.sh"

works floret view sphere --size 32x24 --flythrough 1
mv stdout flythrough.json
open_viewer sphere --size 320x200 --samples 1
quit_viewer
jq '.keys = {} | .widgets = {}' status.json >state.json
{
    options_of view
    json_keys flythrough flythrough.json
    json_keys status state.json
} >interface

for release in "$ROOT"/tests/released/*/; do contains interface "$release/viewer.txt"; done
