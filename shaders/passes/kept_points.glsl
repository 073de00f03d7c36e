// Where a counting frame keeps some of the points that it evaluates, for peak_rate.comp. They
// are offsets from the eye, which floats hold however deep the view is.
#ifndef FL_PASSES_KEPT_POINTS_GLSL
#define FL_PASSES_KEPT_POINTS_GLSL

#include "core/counting.glsl"
#include "core/interface/probes.glsl"

#if FL_COUNTING
#include "passes/resources/counters.glsl"
#include "passes/resources/points.glsl"

void fl_keep_point(vec3 from_eye)
{
    uint slot = atomicAdd(fl_counters.point_count, 1u);
    if (slot < FL_MAX_POINTS) fl_points[slot] = vec4(from_eye, 0.0);
}
#else
void fl_keep_point(vec3 from_eye) {}
#endif

#endif
