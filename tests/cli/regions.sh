#!/usr/bin/env bash
# Every output of a region or a shard equals that part of the whole.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# render_all FOLDER OPTION...: the picture and each side output in $sides.
render_all() {
    local outputs=() side
    for side in "${sides[@]}"; do
        case $side in
        heatmap | slice) outputs+=("--$side" "$1/$side.png") ;;
        *) outputs+=(--pass "$side=$1/$side.png") ;;
        esac
    done
    mkdir -p "$1"
    works floret render menger --set params.iterations=2 --no-scene -o "$1/picture.png" "${outputs[@]}" "${@:2}"
}

# check_parts WIDTH HEIGHT OPTION...: three parts, cut at seeded random places, join into the whole.
check_parts() {
    local width=$1 height=$2 x=$((1 + RANDOM % ($1 - 1))) y=$((1 + RANDOM % ($2 - 1))) side
    local options=(--size "${width}x$height" "${@:3}")
    echo "cutting ${options[*]} at $x,$y"
    render_all whole "${options[@]}"
    render_all left "${options[@]}" --region "0,0,$x,$height"
    render_all top "${options[@]}" --region "$x,0,$((width - x)),$y"
    render_all bottom "${options[@]}" --region "$x,$y,$((width - x)),$((height - y))"
    for side in picture "${sides[@]}"; do
        works floret stitch {bottom,left,top}/"$side.png" -o "$side.png"
        same "whole/$side.png" "$side.png"
        exits 2 "no part covers" floret stitch {left,top}/"$side.png" -o short.png
    done
}

RANDOM=13
sides=(depth normal position alpha albedo mean-normal samples steps lanes waste heatmap slice)
check_parts 90 70 --samples 1
check_parts 75 50 --samples 1 --bits 16
for side in "${sides[@]}"; do
    [[ $(identify -format %z "$side.png") == 16 ]] || fail "$side.png does not have 16 bits"
done
(($(identify -format %k depth.png) > 256)) || fail "the depth has only 8 bits' worth of levels"
exits 2 "differ in what they show" floret stitch left/depth.png top/normal.png -o mixed.png

sides=(depth albedo mean-normal samples steps)
check_parts 60 40 --samples 8 --aa adaptive

# This picture is larger than the proxy that gives its depth a scale. The nearest hit must still stay
# short of white, but come close to it.
sides=(depth position)
check_parts 640 240 --samples 1 --set light.shadows=false
[[ $(convert depth.png -format '%[fx:maxima > 0.9 && maxima < 1]' info:) == 1 ]] || fail "the depth's range"

# A region's counts are cut from a wider render. A PFM starts with its bottom row, which is this one.
ball=(floret render sphere --size 40x12 --samples 1)
works "${ball[@]}" --pass steps=whole.pfm
works "${ball[@]}" --pass steps=row.pfm --region 3,11,18,1 --stats stats.json
cmp <(tail -c $((18 * 4)) row.pfm) <(tail -c $((40 * 12 * 4 - 3 * 4)) whole.pfm | head -c $((18 * 4)))
holds stats.json '.width == 18 and .height == 1'

# Each shard lists every camera, even one that has no frame to render.
echo 'float de(vec3 p) { return length(p - 3.0) - 1.0; }' >unframed.glsl
film=(floret render unframed.glsl --size 8x8 --samples 1 --turntable 1 --frames 0-3 -o %d.png)
works "${film[@]}" --cameras whole.json
for shard in 1/2 5/6; do
    works "${film[@]}" --cameras shard.json --shard $shard
    same whole.json shard.json
done
