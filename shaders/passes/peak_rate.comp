// The peak rate of evaluation: every lane runs the estimator and nothing else. A group
// takes one of the points that the frame really evaluated, so the work is the frame's own but no
// lane ever idles. The host compiles this without FL_COUNTING, which would slow the formula's
// loops.
#include "core/eye.glsl"
#include "core/interface/probes.glsl"
#include "core/interface/specialisation.glsl"
#include "passes/resources/points.glsl"
#include "passes/resources/uniforms.glsl"
#include "sdf/formula.glsl"

layout(local_size_x_id = FL_ID_THREADS_X) in;
layout(push_constant) uniform fl_peak_rate_block { fl_peak_rate_constants fl_peak_rate; };

void main()
{
    fl_real3 point = fl_eye() + fl_points[gl_WorkGroupID.x % fl_peak_rate.point_count].xyz;
    // Adding a zero that the compiler cannot see makes each lane, and each repeat, do the work.
    float estimate = float(gl_LocalInvocationID.x);
    for (int i = 0; i < fl_peak_rate.repeats; i++)
        estimate = fl_estimate_of(fl_estimates(point + estimate * fl_peak_rate.opaque_zero),
                                  fl_everything);
    // Without a store, the compiler would delete all the work. This one almost never happens, and
    // its word is never read.
    if (floatBitsToInt(estimate) == fl_opaque_two()) fl_points[0].w = 0.0;
}
