#!/usr/bin/env bash
# floret render, list, describe and devices, as a user meets them.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
small=(--size 48x32 --samples 1)

works floret list
for formula in "$ROOT"/shaders/formulas/*.glsl; do has stdout "$(basename "$formula" .glsl) "; done
works floret describe mandelbulb --set params.power=6.5
describes params.power 6.5
works floret devices
has stdout "[default]"

# Every output at once.
exits 0 "device: " floret render bench/bulb "${small[@]}" -o a.png --heatmap heat.png \
    --stats stats.json --pass depth=depth.pfm --pass normal=normal.png --pass position=position.pfm \
    --pass alpha=alpha.png --pass steps=steps.pfm --pass lanes=lanes.png --pass waste=waste.png
for picture in a normal alpha lanes waste; do
    [[ $(png_size $picture.png) == 48x32 ]] || fail "$picture.png has the wrong size"
done
[[ $(png_size heat.png) == 280x78 ]] || fail "the heatmap has no legend"
[[ $(head -c 8 depth.pfm) == $'Pf\n48 32' && $(head -c 2 position.pfm) == PF ]] || fail "bad PFM"
holds stats.json '.path == "auto" and .layout == "8x8" and .precision == "single" and .gpu_ms > 0
    and .longest_submit_ms > 0 and (.passes | map(.name)) == ["cone", "trace"]
    and .hit_fraction > 0.3 and .hit_fraction < 0.6 and (.device | length) > 0
    and (.evaluations_per_pixel - (.evaluations | add) | fabs) < 1e-5'
works floret render bench/bulb "${small[@]}" --quiet
[[ ! -s stderr ]] || fail "--quiet spoke"
same a.png bulb.png
works floret render bench/bulb "${small[@]}" --heatmap other.png --heatmap-max 500
differ heat.png other.png
works floret render bench/bulb "${small[@]}" --heatmap other.png --count lighting
differ heat.png other.png
works floret render bench/bulb "${small[@]}" --profile off --stats stats.json -o a.jpg
holds stats.json '.gpu_ms == null and .evaluations_per_pixel > 0'

# --set gives the picture that the same values in a file give, and a preset changes it. The output
# gets exactly the name that it is given, however odd.
cat >clean.json <<'JSON'
{
  "formula": "mandelbulb",
  "params": {"power": 6, "iterations": 5},
  "presets": {"dim": {"film.exposure": -1}}
}
JSON
works floret render clean.json "${small[@]}" -o clean.png
echo '{"formula": "mandelbulb"}' >bare.json
odd='-é 100%d "a".b.PNG'
works floret render bare.json "${small[@]}" --set params.power=6 --set=params.iterations=5.0 -o "$odd"
cp "./$odd" odd.png
same_pixels clean.png odd.png
works floret render clean.json "${small[@]}" --preset dim -o dim.png
differ clean.png dim.png

# The same scene as people save it.
{ printf '\xef\xbb\xbf'; cat clean.json; } >saved-bom.json
sed 's/$/\r/' clean.json >saved-crlf.json
iconv -t UTF-16 saved-crlf.json >saved-utf16.json
iconv -t UTF-16BE clean.json >saved-utf16be.json
sed 's|,$|, // why /* not|; s|5}|5.0, /* five */}|' clean.json >saved-comments.json
for scene in saved-*.json; do
    works floret render "$scene" "${small[@]}" -o saved.png
    same clean.png saved.png
done

# A damaged or unwritable cache only costs time.
XDG_CACHE_HOME=$PWD/cache works floret render clean.json "${small[@]}" -o cached.png
for entry in cache/floret/programs/*; do printf 'rot' | dd of="$entry" bs=1 seek=40 conv=notrunc status=none; done
for cache in "$PWD/cache" /dev/null/nowhere; do
    XDG_CACHE_HOME=$cache works floret render clean.json "${small[@]}" -o cached.png
    same clean.png cached.png
done

exits 0 "warning: --layout" floret render sphere "${small[@]}" --path fragment --layout 8x32

# --layout does nothing exactly when the lds kind of anti-aliasing runs, however that was chosen.
unused="groups threads by pixel and --layout does nothing"
exits 0 "auto $unused" floret render sphere --size 16x16 --samples 4 --layout 8x8
exits 0 "lds $unused" floret render sphere --size 16x16 --samples 4 --layout 8x8 --aa lds
works floret render sphere --size 16x16 --samples 4 --layout 8x8 --aa accumulate
lacks stderr "$unused"

# The denoiser and the noise level reach the scene, and the reports say what they did.
works floret render sphere --set light.mode=path --size 32x24 --samples 64 --noise 0.1 --denoise filter \
    -o clean.png --stats clean.json
has stderr "samples in the mean, denoiser filter"
holds clean.json '.denoise == "filter" and .path_run == "two-pass" and .mean_samples >= 16
    and .mean_samples < 64 and .noisy_fraction == 0'
works floret render clean.png -o again.png
same_pixels clean.png again.png
