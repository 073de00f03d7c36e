#!/usr/bin/env bash
# Mandelbulber's scenes and formulas, through the command line. Each new kind of scene costs seconds
# of compiling, so there are few.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
export FLORET_MANDELBULBER=$ROOT/tests/support/mandelbulber
small=(--size 33x25 --samples 1)

# fract FILE: a scene with the lines of standard input, seen from (0, -4, 0) with a fine threshold.
fract() {
    printf '%s\r\n' '# Mandelbulber settings file' '# version 2.20' '[main_parameters]' \
        'camera 0 -4 0;' 'target 0 -3,999 0;' 'camera_top 0 0 1;' 'detail_level 100;' \
        'shadows_enabled false;' 'glow_enabled false;' >"$1"
    cat >>"$1"
}

# shows_ball FILE X Z RADIUS: each depth in the PFM file is that of a ball about (X, 0, Z), but for
# rays that graze it. The rows run upwards, and pixel (i, j) looks along (i - 16, 25, j - 12).
shows_ball() {
    tail -c $((33 * 25 * 4)) "$1" | od -An -v -w4 -tf4 | awk -v x="$2" -v z="$3" -v radius="$4" '{
        u = ((NR - 1) % 33 - 16) / 25
        v = (int((NR - 1) / 33) - 12) / 25
        along = (u * x + 4 + v * z) / sqrt(u * u + 1 + v * v)
        half_chord_squared = radius ^ 2 - (x * x + 16 + z * z - along ^ 2)
        if (half_chord_squared ^ 2 < 0.1 ^ 2) next
        wanted = half_chord_squared > 0 ? along - sqrt(half_chord_squared) : "inf"
        hits += half_chord_squared > 0
        if (half_chord_squared > 0 ? $1 ~ /inf|nan/ || ($1 - wanted) ^ 2 > 0.01 ^ 2 : $1 != "inf")
            wrong = wrong ? wrong : "pixel " NR - 1 " has the depth " $1 ", not " wanted
    } END { if (wrong || hits < 20) { print wrong; exit 1 } }' >&2 || fail "$1 does not show the ball"
}

# scene_in FILE: the text in a PNG file. gzip inflates it, and then complains of what follows.
scene_in() {
    local start
    start=$(grep -abo 'iTXtFloret scene' "$1" | cut -d: -f1)
    { printf '\x1f\x8b\x08\0\0\0\0\0' && tail -c +$((start + 22)) "$1"; } | gzip -dc 2>/dev/null || true
}

# A primitive, which the old camera shows upside down, and which grows in a film.
fract ball.fract <<'FRACT'
legacy_coordinate_system true;
clouds_enable true;
formula_1 0;
frames_per_keyframe 2;
primitive_sphere_1_enabled true;
primitive_sphere_1_position 0,5 0 0,75;
primitive_sphere_1_radius 1,25;
[keyframes]
frame;main_primitive_sphere_1_radius
0;1
1;1,4
interpolation;morphLinear
FRACT
exits 0 "left out of ball.fract: clouds" floret render ball.fract "${small[@]}" --pass depth=ball.pfm
[[ $(grep -c warning stderr) == 1 ]] || fail "$(cat stderr)"
shows_ball ball.pfm 0.5 -0.75 1.25
works floret render ball.fract "${small[@]}" -o film%d.png --pass depth=film%d.pfm
shows_ball film1.pfm 0.5 -0.75 1.2
absent film3.png
works floret save ball.fract -o ball.json
works floret render ball.json "${small[@]}" -o saved.png
same_pixels ball.png saved.png

# Two installed formulas in turn. The first moves the second's ball, whose radius tells whether the
# translation has kept C's meaning: see testing.cl.
fract installed.fract <<'FRACT'
hybrid_fractal_enable true;
formula_1 1003;
formula_2 2100;
N 2;
mat1_use_color_texture true;
mat1_file_color_texture made_up.png;
[fractal_1]
transf_addition_constant -0,5 0 0,25;
[fractal_2]
transf_rotation 0 0 90;
alpha_angle_offset 90;
FRACT
works floret describe installed.fract
has stdout objects.fractal.params.step2_transf_rotation
has stdout "fractal (sequence)"
works floret list
has stdout mandelbulber:transf_scale
works floret render installed.fract "${small[@]}" --pass depth=installed.pfm
shows_ball installed.pfm 0.5 -0.25 1

# The picture names the formulas and the texture, and needs the installation to open again.
works floret render installed.png -o again.png
same_pixels installed.png again.png
scene_in installed.png >embedded
has embedded mandelbulber:transf_scale
lacks embedded made_up_zoom
FLORET_MANDELBULBER=nowhere exits 2 "mandelbulber2-data" floret render installed.png -o none.png
FLORET_MANDELBULBER=nowhere exits 2 "formula transf_scale" floret render installed.fract -o none.png
absent none.png

works floret mutate installed.fract "${small[@]}" --count 1 --vary colours -o varied
has varied/1.json mandelbulber:transf_scale

# In a hybrid of Floret's own: |2 (1.5 p + (0, 0, -0.75)) + (1.5, 0, 0)| < 3.
cat >own.json <<'JSON'
{"formula": [{"step": "mandelbulber:transf_scale", "transf_scale": 1.5, "transf_addition_constant": [0, 0, -0.75]},
             {"step": "scale", "scale": 2, "offset": [1.5, 0, 0]}],
 "params": {"iterations": 1, "radius": 3}, "trace": {"detail": 50},
 "light": {"shadows": false, "occlusion": false},
 "camera": {"eye": [0, -4, 0], "target": [0, 0, 0], "fov": 53.130102}}
JSON
works floret render own.json "${small[@]}" --pass depth=own.pfm
shows_ball own.pfm -0.5 0.5 1

head -c -3 installed.fract >cut.fract
exits 2 "cut.fract: line 20" floret render cut.fract
