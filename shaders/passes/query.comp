// Marches the host's own rays, and gives the estimate and its gradient where each stops.
#include "passes/kept_points.glsl"
#include "passes/resources/probe.glsl"
#include "passes/resources/uniforms.glsl"
#include "trace/march.glsl"

layout(local_size_x = FL_PROBE_THREADS) in;
layout(binding = FL_BINDING_QUERIES) restrict FL_ACCESS_QUERIES buffer fl_query_buffer {
    fl_ray_query fl_queries[];
};

// Fills in the query's estimate, object and gradient at `point`. The gradient comes from central
// differences, which cost two more taps than the tetrahedron of trace/surface.glsl, and are right
// to the second order.
void fl_describe_point(inout fl_ray_query query, fl_real3 point)
{
    // An estimate has only seven digits, so far from the surface the taps must lie further apart.
    // They must also differ by more than the rounding of the point's coordinates.
    const float min_reach_per_estimate = 1e-3, min_reach_per_coordinate = FL_DOUBLE ? 4e-15 : 2e-6;
    float min_reach = max(0.5 * fl_fixed_threshold(),
                          min_reach_per_coordinate * fl_max_component(abs(vec3(point))));
    float reach = 0.0;
    query.gradient = vec3(0.0);
    [[dont_unroll]] for (int tap = 0; tap < 7; tap++) {
        // Tap 0 is the point itself, taps 1 to 3 lie along +x, +y and +z, and 4 to 6 opposite
        // those.
        vec3 way =
            vec3(equal(ivec3(tap), ivec3(1, 2, 3))) - vec3(equal(ivec3(tap), ivec3(4, 5, 6)));
        fl_query_result result = fl_query(point + fl_real3(way * reach), fl_everything);
        if (tap == 0) {
            query.estimate = result.distance;
            query.object = result.object;
            reach = max(min_reach, min_reach_per_estimate * abs(result.distance));
        }
        query.gradient += way * (result.distance / (2.0 * reach));
    }
}

void main()
{
    if (gl_GlobalInvocationID.x >= fl_probe.count) return;
    uint index = fl_probe.first + gl_GlobalInvocationID.x;
    fl_ray_query query = fl_queries[index];
    fl_ray ray = fl_make_ray(FL_UNPACK_POINT(query.origin), query.direction);
    fl_hit hit = fl_march(ray, vec2(0.0, query.end), fl_marching().max_steps,
                          fl_marching().step_scale, false);
    query.t = hit.found ? hit.t : 0.0;
    fl_describe_point(query, fl_point_on(ray, query.t));
    query.is_hit = int(hit.found);
    query.out_of_steps = int(hit.out_of_steps || fl_met_loop_limit());
    fl_queries[index] = query;
}
