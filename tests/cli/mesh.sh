#!/usr/bin/env bash
# floret mesh: other programs read its files, and a run that fails leaves none.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# is_sound FILE SHELLS: admesh joins the triangles by their positions, and finds nothing to repair.
is_sound() {
    admesh "$1" | tr -s ' ' >admesh.log
    has admesh.log "Number of parts : $2 "
    has admesh.log "Total disconnected facets : 0 0"
    for fault in "Degenerate facets" "Edges fixed" "Facets removed" "Facets added" "Facets reversed" \
        "Backwards edges" "Normals fixed"; do
        has admesh.log "$fault : 0"
    done
}

# These bounds are long enough to need two bricks.
bulb=(floret mesh mandelbulb --resolution 130 --bounds "-1.2,-0.15,-0.2,1.2,0.15,0.2")
works "${bulb[@]}" -o bulb.stl --stats bulb.json
has stderr "wrote bulb.stl: $(jq .triangles bulb.json) triangles, $(jq .parts bulb.json) part"
is_sound bulb.stl "$(jq '.parts + .hollows' bulb.json)"
holds bulb.json "(.volume - $(sed -n 's/.*Volume : //p' admesh.log) | fabs < 1e-4) and (.offset - 0.55 | fabs < 1e-12)"
works "${bulb[@]}" -o again.STL
same bulb.stl again.STL
works "${bulb[@]}" -o print.stl --size 60 --thickness 0.8 --drop-dust 5 --fill-hollows --triangles 3000 --stats print.json
is_sound print.stl 1
holds print.json '.triangles <= 3000 and .triangles > 2500 and .extent[:4] == [0, 0, 0, 60]'

# Along straight edges, reducing tends to leave triangles without area.
works floret mesh menger --set params.iterations=3 --resolution 64 --size 60 --triangles 50000 -o sponge.stl
is_sound sponge.stl 1

# Assimp reads each format back. The slab is red at -x and blue at +x, and its longest side is x.
cat >slab.glsl <<'GLSL'
float de(vec3 p) { return floret_box(p - vec3(0.0, 0.0, 1.0), vec3(1.0, 0.05, 0.1)); }
vec3 floret_colour(vec3 p, vec3 normal) { return p.x < 0.0 ? vec3(0.5, 0.0, 0.0) : vec3(0.0, 0.0, 1.0); }
GLSL
# reads FILE: stores in read.json what Assimp finds in it, as rows of position, normal and colour.
reads() {
    assimp export "$1" read.ply -jiv -gn >assimp.log 2>&1 || fail "$1: $(cat assimp.log)"
    has read.ply "element face $(jq .triangles slab.json)"
    sed '1,/end_header/d' read.ply | awk 'NF > 4 { $1 = $1; gsub(" ", ","); print "[" $0 "]" }' | jq -s . >read.json
}
# spans EXTENT TOLERANCE: the positions in read.json have that least and greatest x, y and z.
spans() { holds read.json "[range(3) as \$i | map(.[\$i]) | min, max] | [., $1] | transpose | all(.[0] - .[1] | fabs < $2)"; }
for ending in stl ply obj 3mf glb; do
    works floret mesh slab.glsl --resolution 130 -o "slab.$ending" --stats slab.json
    reads "slab.$ending"
    # A glTF file has y up, and linear colours. Elsewhere, the red of 0.5 is the sRGB byte 188.
    extent='[-1, 1, -0.05, 0.05, 0.9, 1.1]' red=188
    [[ $ending != glb ]] || extent='[-1, 1, 0.9, 1.1, -0.05, 0.05]' red=128
    spans "$extent" 1e-3
    holds read.json 'map(select(.[0] > 0.999 and (.[1] * .[2] | fabs < 0.01))) | any(.[3] > 0.99)'
    [[ $ending != stl && $ending != 3mf ]] || continue
    holds read.json "map(select(.[0] < -0.1)) | all((.[6] - $red | fabs <= 1) and .[7:9] == [0, 0])"
    holds read.json 'map(select(.[0] > 0.1)) | all(.[6:9] == [0, 0, 255])'
done
# Assimp leaves out 3MF's colours. The first triangle lies at -x, and the last at +x.
unzip -p slab.3mf 3D/3dmodel.model >model.xml
[[ $(grep -o '#[0-9A-F]*' model.xml | xargs) == "#BC0000 #0000FF" ]] || fail "the 3MF has other colours"
[[ $(grep -o 'p1=.*"' model.xml | sed -n '1p;$p' | xargs) == "p1=0 p2=0 p3=0 p1=1 p2=1 p3=1" ]] || fail "the 3MF has its colours on the wrong triangles"
cp slab.3mf first.3mf
TZ=Asia/Tokyo works floret mesh slab.glsl --resolution 130 -o slab.3mf
same first.3mf slab.3mf
# Up stays up, and glTF's unit is the metre.
works floret mesh slab.glsl --resolution 130 --size 200 --set sky.up=0,1,0 -o slab.glb --stats slab.json
reads slab.glb
spans '[0, 0.2, 0, 0.01, -0.02, 0]' 2e-4

exits 2 "must end in .stl" floret mesh sphere -o ball.png
exits 2 "with -o" floret mesh sphere
exits 2 "from 8 to 8192" floret mesh sphere -o ball.stl --resolution 1000000
exits 2 "two corners" floret mesh sphere -o ball.stl --bounds 0,0,0,1,1
exits 2 "has no end" floret mesh plane -o ball.stl
exits 2 "is empty" floret mesh sphere -o ball.stl --bounds 5,5,5,6,6,6 --resolution 8
exits 2 slab.glsl floret mesh slab.glsl -o ball.stl --stats slab.glsl
exits 2 "cannot write" floret mesh sphere -o missing/ball.stl
absent ball.stl

# A full disk, a lost device and Ctrl-C leave an older file as it was.
ball=(floret mesh sphere --resolution 32)
for ending in stl ply obj 3mf glb; do
    echo old >"kept.$ending"
    exits 1 "cannot write kept.$ending" with_small_disk "${ball[@]}" -o "kept.$ending"
    has "kept.$ending" old
done
ln -s /dev/null null.ply
works "${bulb[@]}" -o null.ply
ln -s /dev/full full.ply
exits 1 "No space left" "${ball[@]}" -o full.ply
exits 1 "device was lost" with_fault lost "${ball[@]}" -o kept.ply
floret mesh sphere --resolution 4096 -o kept.ply 2>long.log &
eventually grep -q meshing long.log
kill -TERM $!
wait $! && status=0 || status=$?
((status == 130)) || fail "status $status after an interrupt"
has kept.ply old
absent ball.stl # which also looks for half-written files
