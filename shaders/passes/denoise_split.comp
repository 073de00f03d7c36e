// The denoiser's first pass. It splits each pixel's light into a direct part, which has sharp
// shadows and little noise, and an indirect part, which is smooth and noisy. It also takes out
// fireflies.
#include "film/variance.glsl"
#include "passes/denoise_guides.glsl"
#include "passes/resources/lighting.glsl"

layout(local_size_x = FL_PIXEL_GROUP_SIDE, local_size_y = FL_PIXEL_GROUP_SIDE) in;

// These two return a part's demodulated mean, and in w its variance.
vec4 fl_direct_light(fl_pixel_sums sums)
{
    float modulation = fl_direct_modulation(fl_guides_of(sums));
    vec3 mean = max(sums.radiance.rgb - sums.indirect, 0.0) / sums.samples;
    return modulation > 0.0
               ? vec4(mean / modulation, fl_direct_variance(sums) / (modulation * modulation))
               : vec4(0.0);
}

vec4 fl_indirect_light(fl_pixel_sums sums)
{
    vec3 modulation = fl_guides_of(sums).albedo;
    float luminance = fl_luminance(modulation);
    return vec4(sums.indirect / sums.samples / modulation,
                fl_indirect_variance(sums) / (luminance * luminance));
}

// The filter would spread one very bright sample into a blotch. So a pixel that is far brighter
// than all its neighbours loses up to one standard error. That is all of a single sample's light,
// and little of a highlight that many samples agree on.
vec4 fl_without_firefly(vec4 light, float brightest_neighbour)
{
    const float far_brighter = 8.0;
    float luminance = fl_luminance(light.rgb);
    float limit = max(far_brighter * brightest_neighbour, luminance - sqrt(light.w));
    float kept = luminance > limit ? limit / luminance : 1.0;
    return vec4(light.rgb * kept, light.w * kept * kept);
}

void main()
{
    ivec2 pixel = fl_tile.first_pixel + ivec2(gl_GlobalInvocationID.xy);
    if (!fl_in_tile(pixel)) return;
    int index = fl_band_index(pixel);

    float brightest_direct = 0.0, brightest_indirect = 0.0;
    [[unroll]] for (int tap = 0; tap < 9; tap++) {
        int neighbour = fl_tap_index(pixel, fl_tap_offset(tap));
        if (neighbour == index) continue;
        brightest_direct =
            max(brightest_direct, fl_luminance(fl_direct_light(fl_load_sums(neighbour)).rgb));
        brightest_indirect =
            max(brightest_indirect, fl_luminance(fl_indirect_light(fl_load_sums(neighbour)).rgb));
    }
    fl_direct[index] = fl_without_firefly(fl_direct_light(fl_load_sums(index)), brightest_direct);
    fl_indirect[index] =
        fl_without_firefly(fl_indirect_light(fl_load_sums(index)), brightest_indirect);
}
