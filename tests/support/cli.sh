# shellcheck shell=bash
# Shared by the tests of the programs. They run in an empty folder, with floret on the PATH.
set -euo pipefail
PATH=$FLORET_BUILD:$PATH
ROOT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
export ROOT
[[ $PWD == "$FLORET_BUILD"/tests/work/* ]] || { echo "run this through ctest" >&2; exit 1; }
find . -mindepth 1 -delete

fail() {
    echo "FAILED at line ${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

# exits STATUS TEXT COMMAND...: the command ends with that status, and says TEXT on standard error.
exits() {
    local wanted=$1 text=$2 status=0
    shift 2
    "$@" >stdout 2>stderr || status=$?
    [[ $status == "$wanted" ]] || fail "$*: status $status: $(cat stderr)"
    [[ -z $text ]] || grep -qF -- "$text" stderr || fail "$*: no \"$text\" in: $(cat stderr)"
    if grep -q 'warning: validation' stderr; then fail "$(cat stderr)"; fi
}

# See support.h.
is_thorough() { [[ -n ${FLORET_THOROUGH+set} ]]; }

works() { exits 0 "" "$@"; }

# holds FILE EXPRESSION: the jq expression is true of the file.
holds() { jq -e "$2" "$1" >/dev/null || fail "$1: $2"; }

has() { grep -qF -- "$2" "$1" || fail "no \"$2\" in $1"; }

same() { cmp -s "$1" "$2" || fail "$1 and $2 differ"; }

pixels() { identify -format '%wx%h %#' "$1"; }

same_pixels() { [[ $(pixels "$1") == "$(pixels "$2")" ]] || fail "the pixels of $1 and $2 differ"; }

differ() { [[ $(pixels "$1") != "$(pixels "$2")" ]] || fail "$1 and $2 have the same pixels"; }

# pixels_off A B LEVELS: how many pixels differ by more than that many 8-bit levels in some channel.
pixels_off() {
    paste <(convert "$1" -depth 8 rgba:- | od -An -v -w4 -tu1) <(convert "$2" -depth 8 rgba:- | od -An -v -w4 -tu1) |
        awk -v levels="$3" '{
            for (i = 1; i <= 4; i++) if (NF != 8 || ($i - $(i + 4)) ^ 2 > levels ^ 2) { off++; next }
        } END { print off + 0 }'
}

# eventually COMMAND...: it succeeds within a time that no healthy run comes near.
eventually() {
    for _ in $(seq "${FLORET_PATIENCE:-1200}"); do
        if "$@" >/dev/null 2>&1; then return; fi
        sleep 0.1
    done
    fail "never: $*"
}

# Neither the named file nor a half-written one is there.
absent() { [[ ! -e $1 && -z $(find . -name '.floret-*') ]] || fail "$1 or a part of it was left"; }

png_size() { od -An -j16 -N8 -tu4 --endian=big "$1" | awk '{ print $1 "x" $2 }'; }

with_fault() { FAULT=$1 LD_PRELOAD=$FLORET_BUILD/tests/libfaulty_vulkan.so "${@:2}"; }

lacks() { if grep -qF -- "$2" "$1"; then fail "\"$2\" in $1: $(cat "$1")"; fi; }

# flat_sky FILE RGB: a 4x2 Radiance image of one colour, given as three bytes such as '\x80\x10\x10'.
flat_sky() {
    printf '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n' >"$1"
    for _ in {1..8}; do printf '%b\x80' "$2" >>"$1"; done
}

# baked_scene COUNT: a scene with that many keyframes, one a frame.
baked_scene() {
    jq -cn --argjson count "$1" '{formula: "sphere", samples: 1, animation: {fps: 1, keys:
        [range($count) | {time: ., set: {"params.radius": (1 + . % 2 / 4)}}]}}'
}
