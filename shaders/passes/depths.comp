// Finds how far away the surface is. Each ray of the survey's grid leaves its depth, or zero for a
// miss. survey.comp would tell that too, but it holds three copies of the formula. This holds one,
// and so compiles sooner.
#include "passes/kept_points.glsl"
#include "passes/survey_rays.glsl"
#include "trace/bounds.glsl"
#include "trace/camera.glsl"
#include "trace/march.glsl"

void main()
{
    // A ray that takes this many steps is near a surface, which is all that the host asks.
    const int max_steps = 1000, sample_index = 0;
    int ray_index = fl_survey_ray_index();
    ivec2 pixel = fl_survey_pixel(ray_index);
    fl_hit hit = fl_march(fl_pixel_ray(pixel, sample_index), fl_whole_span(pixel, sample_index),
                          max_steps, fl_marching().step_scale, false);
    fl_depths[ray_index] = hit.found && !hit.is_nan ? hit.t : 0.0;
}
