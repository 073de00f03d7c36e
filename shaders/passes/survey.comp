// The survey tests whether the estimator overshoots. A coarse grid of the frame's rays is marched
// in several ways, one way per thread. Each leaves its depth: infinite for a miss, and negative if
// it is not known.
#include "core/workarounds.glsl"
#include "passes/kept_points.glsl"
#include "passes/survey_rays.glsl"
#include "trace/bounds.glsl"
#include "trace/camera.glsl"
#include "trace/cone.glsl"
#include "trace/march.glsl"

fl_hit fl_run_trial(int trial, ivec2 pixel)
{
    const int sample_index = 0; // through the pixel's centre
    fl_ray ray = fl_pixel_ray(pixel, sample_index);
    bool from_cone = trial == FL_SURVEY_CONE || trial == FL_SURVEY_RELAXED;
    vec2 span = from_cone ? fl_march_block_cone(fl_block_axis(fl_block_of(pixel), sample_index))
                          : fl_whole_span(pixel, sample_index);

    float scale = pow(FL_SURVEY_SHRINK, float(max(trial - FL_SURVEY_PLAIN, 0)));
    int max_steps = 1000; // about twice a frame's default, since these steps are shorter
    if (trial == FL_SURVEY_CAREFUL) {
        // The reference takes a tenth of each step. It must come ten times closer too, so that no
        // ray which only grazes the surface counts.
        const float care = 0.1;
        scale = care;
        ray.cone_offset *= care;
        ray.cone_spread *= care;
        max_steps = 1500;
    }
    float step_scale = scale * fl_marching().step_scale;
    return fl_march(ray, span, max_steps, step_scale, trial == FL_SURVEY_RELAXED);
}

shared fl_real3 fl_hit_points[FL_PROBE_THREADS];

// Returns whether the formula's answer depends on earlier calls, through a global variable. It asks
// about this ray's hit, then about another ray's, and then about this one again. Call it with the
// whole workgroup.
bool fl_remembers_points(fl_real3 point)
{
    uint own = gl_LocalInvocationID.x, other = (own + 1u) % FL_PROBE_THREADS;
    fl_hit_points[own] = point;
    barrier();
    uvec3 first, last;
    // The loop stays rolled, so that both answers come from the same instructions. They are
    // compared as bits, so that NaN equals NaN.
    [[dont_unroll]] for (int i = 0; i < 3; i++) {
        fl_query_result answer = fl_query(fl_hit_points[i == 1 ? other : own], fl_everything);
        last = floatBitsToUint(vec3(answer.distance, answer.orbit.trap, answer.orbit.iteration));
        if (i == 0) first = last;
    }
    return first != last;
}

void main()
{
    int ray_index = fl_survey_ray_index();
    int trial = int(gl_WorkGroupID.y);
    ivec2 pixel = fl_survey_pixel(ray_index);
    fl_hit hit = fl_run_trial(trial, pixel);

    float depth = hit.found ? hit.t : uintBitsToFloat(fl_infinity_bits);
    if (hit.out_of_steps || hit.is_nan || fl_met_loop_limit()) depth = -1.0;
    if (trial == FL_SURVEY_REPEATED) {
        bool remembers = fl_remembers_points(fl_point_on(fl_pixel_ray(pixel, 0), hit.t));
        depth = float(remembers && hit.found);
    }
    fl_depths[trial * FL_SURVEY_SIDE * FL_SURVEY_SIDE + ray_index] = depth;
}
