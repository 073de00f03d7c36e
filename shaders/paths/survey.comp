// Does the estimator lie? A coarse grid of the frame's rays is marched in several ways, one way a
// thread. Each leaves its depth: infinite for a miss, negative if it ran out of steps.
#include "lib/tracer.glsl"

layout(local_size_x = FL_PROBE_THREADS) in;

void main()
{
    // The host sends the rays in several submissions, and sizes each by the one before. With the
    // bits of their numbers reversed, any run of them is spread over the whole grid.
    uint number = uint(fl_tile.first.x) + gl_GlobalInvocationID.x;
    int index = int(bitfieldReverse(number) >> (32 - FL_SURVEY_RAY_BITS)), trial = int(gl_WorkGroupID.y);
    vec2 cell = vec2(index % FL_SURVEY_SIDE, index / FL_SURVEY_SIDE);
    // Off the grid's middles, which would fall on the planes of symmetry.
    ivec2 pixel = ivec2((cell + fract(0.3 + 0.618 * cell.yx)) / FL_SURVEY_SIDE * vec2(fl_frame.size));
    fl_ray ray = fl_pixel_ray(pixel);
    bool from_cone = trial == FL_SURVEY_CONE || trial == FL_SURVEY_RELAXED;
    vec2 span = from_cone ? fl_march_cone(fl_block_axis(fl_block_of(pixel))) : fl_whole_span(pixel);
    float scale = pow(FL_SURVEY_SHRINK, float(max(trial - FL_SURVEY_PLAIN, 0)));
    if (trial == FL_SURVEY_CAREFUL) {
        // It must come much closer too, so that no ray which only grazes the surface counts.
        scale = 0.1;
        ray.head_start *= 0.1;
        ray.spread *= 0.1;
    }
    fl_hit hit = fl_march(ray, span, trial == FL_SURVEY_CAREFUL ? 1500 : 1000,
                             scale * fl_frame.step_scale, trial == FL_SURVEY_RELAXED);
    bool is_unknown = hit.out_of_steps || hit.is_nan || fl_met_loop_limit();
    fl_points[trial * FL_SURVEY_SIDE * FL_SURVEY_SIDE + index].w =
        is_unknown ? -1.0 : hit.found ? hit.t : uintBitsToFloat(0x7f800000u);
}
