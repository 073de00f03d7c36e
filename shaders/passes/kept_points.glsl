// Where a counting frame keeps some of the points that it evaluates, for peak_rate.comp.
#ifndef FL_PASSES_KEPT_POINTS_GLSL
#define FL_PASSES_KEPT_POINTS_GLSL

#include "core/counting.glsl"
#include "core/interface/probes.glsl"

#if FL_COUNTING
#include "passes/resources/counters.glsl"
#include "passes/resources/points.glsl"

void fl_keep_point(vec3 point)
{
    uint slot = atomicAdd(fl_counters.point_count, 1u);
    if (slot < FL_MAX_POINTS) fl_points[slot] = vec4(point, 0.0);
}
#else
void fl_keep_point(vec3 point) {}
#endif

#endif
