// Reading the span that the cone pass left for a pixel's block.
#ifndef FL_PASSES_CONE_SPANS_GLSL
#define FL_PASSES_CONE_SPANS_GLSL

#include "core/block.glsl"
#include "core/counting.glsl"
#include "passes/load_blocks.glsl"

vec2 fl_cone_span(ivec2 pixel, int sample_index)
{
    if (FL_COUNTING) fl_counts[FL_COUNT_CONE] += fl_evaluations_for_pixel(pixel, sample_index).x;
    return fl_load_block(fl_block_of(pixel), sample_index).xy;
}

#endif
