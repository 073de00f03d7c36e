// A block's job: march its cone, and trace the far part of its shadow. No shading or film code is
// included here, so a change to those leaves the cone pass as it is.
#ifndef FL_PASSES_BLOCK_GLSL
#define FL_PASSES_BLOCK_GLSL

#include "core/counting.glsl"
#include "passes/kept_points.glsl"
#include "passes/loop_limit.glsl"
#include "passes/resources/blocks.glsl"
#include "passes/resources/uniforms.glsl"
#include "trace/cone.glsl"
#include "trace/shared_shadow.glsl"

void fl_render_block(ivec2 block, int sample_index)
{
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
