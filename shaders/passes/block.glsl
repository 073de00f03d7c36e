// A block's job: march its cone, and trace the far part of its shadow. No shading or film code is
// included here, so a change to those leaves the cone pass as it is.
#ifndef FL_PASSES_BLOCK_GLSL
#define FL_PASSES_BLOCK_GLSL

#include "core/counting.glsl"
#include "passes/loop_limit.glsl"
#include "passes/needs_samples.glsl"
#include "passes/resources/blocks.glsl"
#include "passes/resources/uniforms.glsl"
#include "passes/thread_counts.glsl"
#include "trace/cone.glsl"
#include "trace/shared_shadow.glsl"

// Whether any pixel that reads the block's result is still being sampled. Squares of FL_NOISE_BLOCK
// pixels stop together, so only one pixel of each is asked.
bool fl_is_block_needed(ivec2 block)
{
    if (!FL_STOPS_AT_NOISE) return true;
    // The pixels that read a block's shadow reach half a block beyond it.
    const int reach = FL_SHORTCUT_SHARED_SHADOWS ? (FL_BLOCK + 1) / 2 : 0;
    // The most squares, along one axis, that those pixels can touch.
    const int asked = (FL_BLOCK + 2 * reach + FL_NOISE_BLOCK - 2) / FL_NOISE_BLOCK + 1;
    ivec2 first = block * FL_BLOCK - reach, last = first + FL_BLOCK + 2 * reach - 1;
    ivec2 last_in_tile = fl_tile.first_pixel + fl_tile.size - 1;
    bool is_needed = false;
    [[unroll]] for (int i = 0; i < asked * asked; i++) {
        ivec2 pixel = min(first + ivec2(i % asked, i / asked) * FL_NOISE_BLOCK, last);
        is_needed = is_needed || fl_needs_samples(clamp(pixel, fl_tile.first_pixel, last_in_tile));
    }
    return is_needed;
}

fl_block_result fl_trace_block(ivec2 block, int sample_index)
{
    if (FL_COUNTING) fl_is_own_work = fl_has_own_pixels(block * FL_BLOCK, ivec2(FL_BLOCK));
    fl_block_result result = {};
    fl_ray axis = fl_block_axis(block, sample_index);
    result.span = fl_march_block_cone(axis);
    if (FL_COUNTING) result.evaluations.x = fl_new_evaluations();
    // If no pixel starts from the cone's span, the cone serves only the shadow.
    if (FL_COUNTING) fl_count_as(FL_READS_CONE_SPANS ? FL_WORK_CONES : FL_WORK_SHADOWS);

    if (FL_SHORTCUT_SHARED_SHADOWS && fl_lights().shadow_sharpness > 0.0) {
        fl_shared_shadow shadow = fl_trace_shared_shadow(axis, result.span, sample_index);
        result.shadow = vec2(shadow.depth, shadow.clearance);
        if (FL_COUNTING) result.evaluations.y = fl_new_evaluations();
        if (FL_COUNTING) fl_count_as(FL_WORK_SHADOWS);
    }
    fl_check_loop_limit();
    return result;
}

#endif
