#!/usr/bin/env bash
# Formula files: what is refused, what a scene may read, and files as people save them.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
small=(--size 24x16 --samples 1)

works floret new mine
exits 2 "there already" floret new mine
works floret render mine.glsl "${small[@]}" --slice slice.png --stats stats.json
holds stats.json '.hit_fraction > 0.15 and .hit_fraction < 0.6'
[[ $(png_size slice.png) == 280x62 ]] || fail "the slice has no legend"

echo '#include "b.glsl"' >a.glsl
printf '\n#include "A.glsl"' >b.glsl
exits 2 "a.glsl:1: b.glsl:2: an include cycle" floret render a.glsl
echo '#include "none.glsl"' >b.glsl
exits 2 'b.glsl:1: cannot find the file "none.glsl"' floret render a.glsl
printf 'float de(vec3 p)\n{\n    return fl_typo;\n}' >b.glsl
exits 2 "b.glsl:3: error: 'fl_typo'" floret render a.glsl
head -c 5000 "$FLORET_BUILD/floret" >binary.frag
exits 2 binary floret render binary.frag
truncate -s 100M huge.glsl
exits 2 "too large" floret render huge.glsl

# A scene reads nothing outside its folder, by any way, until the user names the place.
mkdir shared secret
echo 'float de(vec3 p) { return length(p) - 1.0; } // password' >secret/ball.glsl
ln -s ../secret/ball.glsl shared/link.glsl
echo '#include "../secret/ball.glsl"' >shared/1.glsl
echo '{"formula": "link.glsl"}' >shared/2.json
echo "{\"formula\": [\"$PWD/secret/ball.glsl\"]}" >shared/3.json
echo '{"formula": "sphere", "sky": {"environment": "../secret/ball.glsl"}}' >shared/4.json
printf '#define NAME "../secret/ball.glsl"\n#inc\\\nlude NAME' >shared/5.glsl
for scene in shared/[1-4].*; do exits 2 "outside the folder" floret render "$scene"; done
exits 2 "does not compile" floret render shared/5.glsl
lacks stderr password
works floret describe shared/1.glsl -I secret

mkdir 'Ünï [x] 100%'
cat >clean.frag <<'FRAG'
#include "DE-Raytracer.frag"
// Größe
uniform float Size; slider[0,1.5,2]
float DE(vec3 p) { return length(p) - Size; }
#preset Default
Eye = 0,0.5,-4.5
#endpreset
FRAG
works floret render clean.frag "${small[@]}"
saved='Ünï [x] 100%/SAVED.FRAG'
for way in 'tr \n \r' 'iconv -f UTF-8 -t UTF-16' 'iconv -f UTF-8 -t LATIN1' 'sed s/$/\r/;1s/^/\xef\xbb\xbf/'; do
    read -ra words <<<"$way"
    "${words[@]}" <clean.frag >"$saved"
    LC_ALL=de_DE.UTF-8 works floret render "$saved" "${small[@]}" -o saved.png
    same_pixels clean.png saved.png
done

# A directive that is misspelt changes nothing, and is named.
printf '// @Default camera.fov = 10\nfloat de(vec3 p) { return length(p) - 1.0; }' >misspelt.glsl
exits 0 "@Default at misspelt.glsl:1" floret save misspelt.glsl -o misspelt.json
holds misspelt.json '.camera.fov == null'

# An author's scene: comments in a macro, an include in a subfolder, and a tracer of its own whose
# other parts would not compile. Its camera looks away from the ball.
mkdir -p author/parts/tracers
cat >author/parts/ball.frag <<'FRAG'
#define BALL(name, size) \
float name(vec3 p) { /* from the centre; // not the rim */ \
    // The size is a radius. \
    return length(p) - size; }
FRAG
cat >author/parts/tracers/DE-Raytracer-mine.frag <<'FRAG'
#include "3D.frag"
#define TWICE 2.0
uniform float Swell; slider[0,0.25,4] /* A comment
that ends here. */
float offset = no_such_thing;
float swollen() { return TWICE * Swell; }
void main() { gl_FragColor = vec4(offset); }
FRAG
cat >author/scene.frag <<'FRAG'
#include "DE-Raytracer-mine.frag"
#include "ball.frag"
float rounded(float x) { return round(x); } // which is still GLSL's own
float round(float x) { return rounded(4.0 * x) / 4.0; }
BALL(ball, round(swollen()))
float DE(vec3 p) { float offset = 3.0; return ball(p - offset); }
#preset Default
Swell = 0.5
Eye = 0,0,-5
Target = 0,0,-9
#endpreset
FRAG
exits 0 "so the object was framed" floret render author/scene.frag --size 15x15 --samples 1 -o framed.png
lacks stderr "no ray hits"
works floret describe framed.png
describes params.Swell 0.5
describes camera.target '(3|2.9)[0-9.]*,(3|2.9)[^ ]*' # the ball's centre
exits 0 "no ray hits" floret render author/scene.frag --size 15x15 --samples 1 --set camera.eye=0,0,-6 -o own.png
