// The estimate at each of the host's points, which are offsets from the eye. It comes back in w,
// and x says whether the formula rounded the point to a float.
#include "core/eye.glsl"
#include "passes/resources/points.glsl"
#include "passes/resources/probe.glsl"
#include "passes/resources/uniforms.glsl"
#include "sdf/formula.glsl"

layout(local_size_x = FL_PROBE_THREADS) in;

void main()
{
    if (gl_GlobalInvocationID.x >= fl_probe.count) return;
    uint index = fl_probe.first + gl_GlobalInvocationID.x;
    fl_query_result result = fl_query_formula(fl_eye() + fl_points[index].xyz, fl_everything);
    fl_points[index].w = result.distance;
    fl_points[index].x = float(result.was_rounded);
}
