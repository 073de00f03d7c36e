// Reading the shadows that the cone pass left: see trace/shared_shadow.glsl.
#ifndef FL_PASSES_SHARED_SHADOWS_GLSL
#define FL_PASSES_SHARED_SHADOWS_GLSL

#include "trace/shared_shadow.glsl"

#if FL_SHORTCUT_SHARED_SHADOWS
#include "passes/load_blocks.glsl"

fl_shared_shadow fl_load_shared_shadow(ivec2 block, int sample_index)
{
    vec2 stored = fl_load_block(block, sample_index).zw;
    fl_shared_shadow shadow;
    shadow.depth = stored.x;
    shadow.clearance = stored.y;
    return shadow;
}

// For counting: the pixel's part of what its block's shadow cost, times FL_COUNT_SCALE.
uint fl_shared_shadow_evaluations(ivec2 pixel, int sample_index)
{
    uvec2 evaluations = fl_evaluations_for_pixel(pixel, sample_index);
    // If the pixel does not start from the cone's span, the cone served only the shadow.
    return evaluations.y + (FL_READS_CONE_SPANS ? 0u : evaluations.x);
}
#else
fl_shared_shadow fl_load_shared_shadow(ivec2 block, int sample_index)
{
    return fl_shared_shadow(0.0, 0.0);
}

uint fl_shared_shadow_evaluations(ivec2 pixel, int sample_index)
{
    return 0u;
}
#endif

#endif
