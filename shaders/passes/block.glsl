// A block's job: march its cone, and trace the far part of its shadow. No shading or film code is
// included here, so a change to those leaves the cone pass as it is.
#ifndef FL_PASSES_BLOCK_GLSL
#define FL_PASSES_BLOCK_GLSL

#include "core/counting.glsl"
#include "passes/kept_points.glsl"
#include "passes/loop_limit.glsl"
#include "passes/needs_samples.glsl"
#include "passes/resources/blocks.glsl"
#include "passes/resources/uniforms.glsl"
#include "trace/cone.glsl"
#include "trace/shared_shadow.glsl"

// Whether a pixel that reads the block's result is still being sampled. Its neighbours read its
// shadow.
bool fl_is_block_needed(ivec2 block)
{
    if (!FL_STOPS_AT_NOISE) return true;
    const int reach = FL_SHORTCUT_SHARED_SHADOWS ? FL_BLOCK : 0;
    ivec2 last_in_tile = fl_tile.first_pixel + fl_tile.size - 1;
    ivec2 first = clamp(block * FL_BLOCK - reach, fl_tile.first_pixel, last_in_tile);
    ivec2 last = clamp(block * FL_BLOCK + reach, fl_tile.first_pixel, last_in_tile);
    return fl_needs_samples(first) || fl_needs_samples(ivec2(last.x, first.y)) ||
           fl_needs_samples(ivec2(first.x, last.y)) || fl_needs_samples(last);
}

void fl_render_block(ivec2 block, int sample_index)
{
    if (!fl_is_block_needed(block)) return;
    int index = fl_block_index(block, sample_index);
    fl_ray axis = fl_block_axis(block, sample_index);
    vec2 span = fl_march_cone(axis);
    fl_blocks[index].span = span;
    uint cone_evaluations = fl_evaluations;

    if (FL_SHORTCUT_SHARED_SHADOWS && fl_lights().shadow_sharpness > 0.0) {
        fl_shared_shadow shadow = fl_trace_shared_shadow(axis, span, sample_index);
        fl_blocks[index].shadow = vec2(shadow.depth, shadow.clearance);
    }
    if (FL_COUNTING)
        fl_blocks[index].evaluations = uvec2(cone_evaluations, fl_evaluations - cone_evaluations);
    fl_check_loop_limit();
}

#endif
