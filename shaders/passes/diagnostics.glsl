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

#endif
