// The estimate at each of the host's points, which are offsets from the eye. It comes back in
// w, and x says whether the formula rounded the point to a float.
#include "lib/bindings.glsl"
#include "lib/formula.glsl"
#include "lib/tile.glsl"
#include "lib/hash.glsl"
#include "lib/count.glsl"
#include "lib/ray.glsl"

layout(local_size_x = FL_PROBE_THREADS) in;

void main()
{
    if (gl_GlobalInvocationID.x >= fl_tile.size.x) return;
    uint index = uint(fl_tile.first.x) + gl_GlobalInvocationID.x;
    fl_points[index].w = fl_distance(fl_eye() + fl_points[index].xyz);
    fl_points[index].x = float(fl_was_rounded());
}
