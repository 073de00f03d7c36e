#!/usr/bin/env bash
# Each Vulkan call that allocates or submits fails in turn. The validation layers report any leak.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# fail_each_call COMMAND...: runs it with call 1 failing, then call 2, and so on until it succeeds.
# A live view submits frames for as long as it compiles and may never get that far, hence the limit.
fail_each_call() {
    local status call
    for ((call = 1; call <= 120; call += ${stride:-1})); do
        status=0
        FAULT_AT=$call with_fault memory "$@" >stdout 2>stderr || status=$?
        if grep validation stderr; then fail "call $call of $*"; fi
        ((status != 0)) || break
        [[ $status == 1 && $(tail -n 1 stderr) == *"out of memory"* ]] || fail "call $call: status $status: $(cat stderr)"
        absent out.png
    done
    ((call > 30)) || fail "only $call calls were made"
}
fail_each_call floret render sphere --size 8x8 --samples 2 --path fragment-two-pass -o out.png
[[ -e out.png ]] || fail "the render makes more calls than were tried"
rm out.png
if [[ -x $FLORET_BUILD/floret-view ]]; then
    is_thorough || stride=3
    fail_each_call floret view sphere --size 8x8 --samples 1 --path single --flythrough 1
fi

exits 0 "this device has no doubles" with_fault plain floret render sphere --size 8x8 --set camera.eye=1.0000001,0,0
exits 2 "no double precision" with_fault plain floret render sphere --precision double

# Many processes fill one cache at once.
for i in {1..6}; do XDG_CACHE_HOME=$PWD/cache floret render sphere --size 16x16 --samples 1 --quiet -o "$i.png" & done
wait
for i in {2..6}; do same 1.png "$i.png"; done
