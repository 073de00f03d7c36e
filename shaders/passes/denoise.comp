// One iteration of the denoiser's a-trous filter (Dammertz et al. 2010): 3x3 taps, twice as far
// apart in each iteration. The variance is filtered along with the light, as in SVGF (Schied et al.
// 2017), so each iteration knows how much noise is left. The last iteration also filters the direct
// light, and joins the two parts.
#include "core/interface/denoise.glsl"
#include "core/interface/specialisation.glsl"
#include "film/edge_stopping.glsl"
#include "passes/denoise_guides.glsl"
#include "passes/resources/lighting.glsl"

layout(local_size_x = FL_PIXEL_GROUP_SIDE, local_size_y = FL_PIXEL_GROUP_SIDE) in;
layout(constant_id = FL_ID_ITERATION) const int fl_iteration = 0;
// The indirect light for the next iteration, or after the last one the linear image.
layout(binding = FL_BINDING_FILTERED) restrict FL_ACCESS_FILTERED buffer fl_filtered_buffer {
    vec4 fl_filtered[];
};

vec4 fl_light_at(int index, bool is_direct)
{
    return is_direct ? fl_direct[index] : fl_indirect[index];
}

// Whether a pixel has any direct light, or any indirect light, to give its neighbours. The sky has
// no indirect light.
bool fl_has_part(fl_guides guides, bool is_direct)
{
    return is_direct ? fl_direct_modulation(guides) > 0.0 : guides.coverage > 0.0;
}

// The mean of the taps' light and variance, by the binomial kernel.
vec4 fl_local_mean(ivec2 pixel, int stride, bool is_direct)
{
    vec4 sum = vec4(0.0);
    float weights = 0.0;
    [[unroll]] for (int tap = 0; tap < 9; tap++) {
        ivec2 offset = fl_tap_offset(tap), binomial = 2 - abs(offset);
        int index = fl_tap_index(pixel, offset * stride);
        if (!fl_has_part(fl_guides_of(fl_load_sums(index)), is_direct)) continue;
        sum += float(binomial.x * binomial.y) * fl_light_at(index, is_direct);
        weights += float(binomial.x * binomial.y);
    }
    return sum / weights;
}

// Returns the pixel's filtered light, and in w its variance.
vec4 fl_filter(ivec2 pixel, fl_guides guides, fl_edge_stopping costs, int stride, bool is_direct)
{
    if (!fl_has_part(guides, is_direct)) return vec4(0.0);
    vec4 light = fl_light_at(fl_band_index(pixel), is_direct);
    vec4 local = fl_local_mean(pixel, stride, is_direct);
    float strictness = fl_guide_strictness(costs, local);

    vec4 sum = vec4(0.0);
    float weights = 0.0;
    [[unroll]] for (int tap = 0; tap < 9; tap++) {
        ivec2 offset = fl_tap_offset(tap);
        int index = fl_tap_index(pixel, offset * stride);
        fl_guides other_guides = fl_guides_of(fl_load_sums(index));
        if (!fl_has_part(other_guides, is_direct)) continue;
        vec4 other = fl_light_at(index, is_direct);
        float guide_cost = fl_guide_cost(costs, offset, guides.normal - other_guides.normal,
                                         guides.albedo, other_guides.albedo);
        float weight = exp(-strictness * guide_cost - fl_light_cost(costs, light, other, local));
        sum += weight * vec4(other.rgb, weight * other.w); // a variance takes the squared weight
        weights += weight;
    }
    return vec4(sum.rgb, sum.w / weights) / weights;
}

void main()
{
    ivec2 pixel = fl_tile.first_pixel + ivec2(gl_GlobalInvocationID.xy);
    if (!fl_in_tile(pixel)) return;
    int index = fl_band_index(pixel);
    fl_guides guides = fl_guides_of(fl_load_sums(index));
    vec4 indirect = fl_filter(pixel, guides, fl_indirect_iterations[fl_iteration],
                              FL_DENOISE_STRIDE(fl_iteration), false);
    if (fl_iteration + 1 < FL_DENOISE_ITERATIONS) {
        fl_filtered[index] = indirect;
        return;
    }
    // Multiply each part by what denoise_split.comp divided it by.
    vec4 direct = fl_filter(pixel, guides, fl_direct_iteration, 1, true);
    vec3 radiance = direct.rgb * fl_direct_modulation(guides) + indirect.rgb * guides.albedo;
    fl_filtered[index] = vec4(radiance, guides.coverage);
}
