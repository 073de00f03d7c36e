// The ceiling: every lane runs the estimator and nothing else. A group takes one of the points that
// the frame really evaluated, so the work is the frame's own but no lane ever idles.
#include "lib/bindings.glsl"
#include "lib/formula.glsl"

#undef FL_COUNTING
#define FL_COUNTING 0
#include "lib/count.glsl"
#include "lib/hash.glsl"
#include "lib/ray.glsl"

layout(local_size_x_id = FL_ID_THREADS_X) in;
layout(push_constant) uniform fl_ceiling_constants { fl_ceiling_data fl_ceiling; };

void main()
{
    // Adding a zero that the compiler cannot see makes each lane, and each repeat, do the work.
    fl_real3 p = fl_points[gl_WorkGroupID.x % fl_ceiling.points].xyz;
    float d = float(gl_LocalInvocationID.x);
    for (int i = 0; i < fl_ceiling.repeats; i++)
        d = fl_estimate(p + d * fl_ceiling.zero);
    if (floatBitsToInt(d) == fl_frame.two) fl_layers[0] = 0u;
}
