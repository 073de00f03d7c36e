# shellcheck shell=bash
# Shared by the tests of the programs. They run in an empty folder, with floret on the PATH.
set -euo pipefail
PATH=$FLORET_BUILD:$PATH
ROOT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
export ROOT
# The next lines empty the folder, so it must be a test's own. Links may lead to the build.
[[ $(pwd -P) == "$(realpath "$FLORET_BUILD")"/tests/work/* ]] || { echo "run this through ctest" >&2; exit 1; }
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

# Some tests try only a sample of their cases, unless FLORET_THOROUGH is set.
is_thorough() { [[ -n ${FLORET_THOROUGH+set} ]]; }

# works COMMAND...: the command succeeds. As with exits, its output is left in stdout and stderr.
works() { exits 0 "" "$@"; }

# holds FILE EXPRESSION: the jq expression is true of the file.
holds() {
    # jq 1.6 succeeds on an empty file, whatever the expression.
    [[ -s $1 ]] || fail "$1 is missing or empty"
    jq -e "$2" "$1" >/dev/null || fail "$1: $2"
}

# has FILE TEXT and lacks FILE TEXT: the file exists, and has or lacks the text.
has() { grep -qF -- "$2" "$1" || fail "no \"$2\" in $1"; }
lacks() {
    [[ -f $1 ]] || fail "there is no $1"
    if grep -qF -- "$2" "$1"; then fail "\"$2\" in $1: $(cat "$1")"; fi
}

# describes KEY PATTERN: floret describe has just printed a value for the key that matches the pattern.
describes() { grep -qE "^  $1 +$2 " stdout || fail "expected $1 to be $2: $(grep -F -- "$1" stdout)"; }

# same A B: the two files have the same bytes.
same() { cmp -s "$1" "$2" || fail "$1 and $2 differ"; }

# Prints an image's size and a hash of its pixels.
pixels() { identify -format '%wx%h %#' "$1"; }

# Succeeds if two images have the same pixels, and fails the test if either cannot be read.
pixels_match() {
    local first second
    first=$(pixels "$1") || fail "cannot read $1"
    second=$(pixels "$2") || fail "cannot read $2"
    [[ $first == "$second" ]]
}

same_pixels() { pixels_match "$1" "$2" || fail "the pixels of $1 and $2 differ"; }

differ() { if pixels_match "$1" "$2"; then fail "$1 and $2 have the same pixels"; fi; }

# pixels_off A B LEVELS: prints how many pixels differ by more than that many 8-bit levels in some
# channel. If neither image can be read, it prints a number that passes no check.
pixels_off() {
    paste <(convert "$1" -depth 8 rgba:- | od -An -v -w4 -tu1) <(convert "$2" -depth 8 rgba:- | od -An -v -w4 -tu1) |
        awk -v levels="$3" '{
            for (i = 1; i <= 4; i++) if (NF != 8 || ($i - $(i + 4)) ^ 2 > levels ^ 2) { off++; next }
        } END { print NR ? off + 0 : 999999999 }'
}

# eventually COMMAND...: it succeeds within a time that no healthy run comes near.
eventually() {
    for _ in $(seq "${FLORET_PATIENCE:-1200}"); do
        if "$@" >/dev/null 2>&1; then return; fi
        sleep 0.1
    done
    fail "never: $*"
}

# absent FILE: the file does not exist, and no half-written file is left anywhere in the folder.
absent() { [[ ! -e $1 && -z $(find . -name '.floret-*') ]] || fail "$1 or a part of it was left"; }

# Prints WIDTHxHEIGHT from a PNG's header, also for sizes that ImageMagick refuses.
png_size() { od -An -j16 -N8 -tu4 --endian=big "$1" | awk '{ print $1 "x" $2 }'; }

# with_fault FAULT COMMAND...: runs the command on a device that fails as faulty_vulkan.c describes.
with_fault() { FAULT=$1 LD_PRELOAD=$FLORET_BUILD/tests/libfaulty_vulkan.so "${@:2}"; }

# with_small_disk COMMAND...: runs the command where no file may grow past 20 KiB.
with_small_disk() { LD_PRELOAD=$FLORET_BUILD/tests/libsmall_disk.so "$@"; }

# flat_sky FILE RGB: writes a 4x2 Radiance image of one colour, given as three bytes such as '\x80\x10\x10'.
flat_sky() {
    printf '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n' >"$1"
    for _ in {1..8}; do printf '%b\x80' "$2" >>"$1"; done
}

# failing_ffmpeg FOLDER: puts an ffmpeg there that passes Floret's trial run, and fails on the film.
failing_ffmpeg() {
    mkdir -p "$1"
    printf '#!/bin/sh\ncase "$*" in *.frames/*) exit 3 ;; esac\n' >"$1/ffmpeg"
    chmod +x "$1/ffmpeg"
}

# baked_scene COUNT: prints a scene with that many keyframes, one in each frame.
baked_scene() {
    jq -cn --argjson count "$1" '{formula: "sphere", samples: 1, animation: {fps: 1, keys:
        [range($count) | {time: ., set: {"params.radius": (1 + . % 2 / 4)}}]}}'
}
