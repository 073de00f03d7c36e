// Far from the surface, the sun's shadow rays of neighbouring pixels pass the same things. So the
// cone pass traces that far part once for each block, and a pixel traces only what is near.
#ifndef FL_TRACE_SHARED_SHADOW_GLSL
#define FL_TRACE_SHARED_SHADOW_GLSL

#include "core/block.glsl"
#include "core/common.glsl"
#include "core/uniforms.glsl"
#include "trace/intersect.glsl"
#include "trace/ray.glsl"
#include "trace/soft_shadow.glsl"

struct fl_shared_shadow {
    float depth;     // where the block's axis hits, or fl_huge
    float clearance; // of the far part of the shadow ray from there
};

// passes/shared_shadows.glsl defines this.
fl_shared_shadow fl_load_shared_shadow(ivec2 block, int sample_index);

// The distance along the shadow ray at which the near part ends. It grows as samples add up.
float fl_shadow_handover(float footprint_distance, int sample_index)
{
    const float pixels = 5.0 * FL_BLOCK; // so that neighbours' rays are close by comparison
    return pixels * 2.0 * fl_camera().pixel_slope * footprint_distance /
           fl_approximation_weight(sample_index);
}

// Finds where a block's axis hits, and marches the far part of the sun's shadow ray from there.
// `span` is the result of the block's cone.
fl_shared_shadow fl_trace_shared_shadow(fl_ray axis, vec2 span, int sample_index)
{
    // An axis that grazes the surface would hold up the whole pass, so it gives up early. Its
    // pixels then use the neighbouring blocks, or trace their whole shadow rays.
    const float max_axis_steps = 64.0; // at a step scale of one
    int max_steps = min(fl_marching().max_steps, int(max_axis_steps / fl_marching().step_scale));
    fl_hit hit = fl_intersect(axis, span, max_steps);

    fl_shared_shadow result;
    result.depth = fl_huge;
    result.clearance = 1.0;
    if (hit.found && !hit.out_of_steps) {
        float footprint_distance = fl_footprint_distance(axis, hit.t);
        float threshold = fl_threshold_for(footprint_distance);
        fl_real3 point = fl_point_on(axis, hit.t);
        vec3 to_sun = fl_lights().sun_direction;
        fl_shadow_ray shadow = fl_make_shadow_ray(point, to_sun, threshold, sample_index);
        float start = fl_shadow_handover(footprint_distance, sample_index);
        result.depth = hit.t;
        result.clearance = fl_march_shadow(shadow, start, fl_sun_shadow_end(shadow), 1.0);
    }
    return result;
}

// Blends the clearances of the four nearest blocks, with a bilateral filter: the closer a block's
// depth is to the pixel's, the more it counts. If none is close, this returns false and a clearance
// of one.
bool fl_blend_shared_shadows(ivec2 pixel, int sample_index, float depth, float footprint_distance,
                             out float clearance)
{
    // The difference in depth at which a weight reaches zero, in widths of a pixel.
    const float tolerance = 5.0 * FL_BLOCK;
    float per_depth = 1.0 / (tolerance * 2.0 * fl_camera().pixel_slope * footprint_distance);
    // The block whose centre is above and left of the pixel, and the way from it to the next.
    ivec2 first = fl_block_of(pixel + FL_BLOCK / 2) - 1;
    vec2 along = (vec2(pixel - first * FL_BLOCK) + 0.5) / FL_BLOCK - 0.5;
    float sum = 0.0, weights = 0.0;
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i % 2, i / 2);
        fl_shared_shadow block = fl_load_shared_shadow(first + corner, sample_index);
        vec2 bilinear = mix(1.0 - along, along, bvec2(corner));
        float similarity = max(1.0 - abs(block.depth - depth) * per_depth, 0.0);
        float weight = bilinear.x * bilinear.y * similarity;
        sum += weight * block.clearance;
        weights += weight;
    }
    clearance = weights > 0.0 ? sum / weights : 1.0;
    return weights > 0.0;
}

#endif
