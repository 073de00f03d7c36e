#!/usr/bin/env bash
# The programs reach the operating system through renderer/platform/programs, and the library has
# no part of that.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

system_headers='#include <(unistd|fcntl|dirent|spawn|signal|pthread|poll|malloc|sys/.*)\.h>'
if grep -rE "$system_headers" "$ROOT/tools"; then fail "a program includes a system header"; fi

nm "$FLORET_BUILD/libfloret.so" >symbols
has symbols " floret_render"
lacks symbols " sys_"
