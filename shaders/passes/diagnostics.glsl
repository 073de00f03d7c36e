// The functions that core/diagnostics.glsl declares. Their events are rare, so an atomic for each
// costs nothing.
#ifndef FL_PASSES_DIAGNOSTICS_GLSL
#define FL_PASSES_DIAGNOSTICS_GLSL

#include "core/diagnostics.glsl"
#include "passes/resources/counters.glsl"
#include "passes/resources/tile.glsl"

void fl_report_out_of_steps(ivec2 pixel)
{
    if (fl_is_own_pixel(pixel)) FL_ADD_TO_COUNTER(fl_counters.out_of_steps, 1u, 0u);
}

void fl_report_nan_estimate(ivec2 pixel)
{
    if (fl_is_own_pixel(pixel)) FL_ADD_TO_COUNTER(fl_counters.nan_estimates, 1u, 0u);
}

void fl_report_non_finite_sample(ivec2 pixel)
{
    if (fl_is_own_pixel(pixel)) FL_ADD_TO_COUNTER(fl_counters.non_finite_samples, 1u, 0u);
}

// This one is common. Every writer stores the same value, so it needs no atomic, and nearly all
// threads only read.
void fl_report_formula_hit()
{
    if (fl_counters.has_hit == 0u) fl_counters.has_hit = 1u;
}

// Lets the host tell whether a shader that runs as written gives one flat colour. Each channel is
// rounded to five bits. The low half of colour_bits marks the bits that have been seen as one, and
// the high half those seen as zero. After the first few pixels nothing is new, and a thread only
// reads.
void fl_report_colour(vec3 shown)
{
    uvec3 top = uvec3(shown * 31.0 + 0.5);
    uint ones = top.r | (top.g << 5) | (top.b << 10);
    uint seen = ones | ((~ones & 0x7fffu) << 16);
    if ((seen & ~fl_counters.colour_bits) != 0u) atomicOr(fl_counters.colour_bits, seen);
}

#endif
