// One sample of one pixel of a Shadertoy shader that runs as written. It takes the place of
// camera_sample.glsl, so the same passes hand out the pixels, sum the samples and count the lanes.
#ifndef FL_SHADING_AS_WRITTEN_GLSL
#define FL_SHADING_AS_WRITTEN_GLSL

#include "core/counting.glsl"
#include "core/diagnostics.glsl"
#include "core/sample.glsl"
#include "core/uniforms.glsl"
#include "core/workarounds.glsl"
#include "sdf/formula.glsl"
#include "sdf/screen_derivatives.glsl"

// The pixel's centre as WebGL gives it: in pixels from the full image's bottom left corner.
vec2 fl_frag_coord(ivec2 pixel)
{
    fl_camera_uniforms camera = fl_camera();
    vec2 from_centre = (vec2(pixel) + 0.5 - camera.centre) * camera.pixel_side;
    return 0.5 * vec2(camera.image_size) + vec2(from_centre.x, -from_centre.y);
}

// Returns the shader's colour for a pixel. If the shader takes derivatives, it first runs for two
// neighbours: see sdf/screen_derivatives.glsl. The runs share one loop, so that the program holds
// one copy of the shader.
vec3 fl_run_as_written(vec2 centre, vec2 jitter)
{
    fl_neighbour_offsets = 1.0 - 2.0 * mod(floor(centre), 2.0); // towards the rest of the 2x2 quad
    vec3 colour;
    const int first_run = FL_TAKES_DERIVATIVES ? fl_run_beside : fl_run_own;
    [[dont_unroll]] for (int run = first_run; run <= fl_run_own; run++) {
        fl_derivative_run = run;
        fl_derivatives_taken = 0;
        vec2 offset = fl_neighbour_offsets * vec2(run == fl_run_beside, run == fl_run_above);
        if (FL_COUNTING && run == fl_run_own) fl_begin_evaluation(fl_real3(0.0));
        colour = fl_formula_pixel(centre + offset + jitter).rgb;
    }
    if (FL_COUNTING) fl_end_evaluation();
    if (FL_COUNTING) fl_count_as(FL_WORK_PRIMARY);
    return colour;
}

// The sample's "radiance" is what WebGL's canvas would show: from 0 to 1, with NaN as black.
fl_camera_sample fl_as_written_sample(ivec2 pixel, int sample_index)
{
    vec2 jitter = fl_sample_offsets(sample_index).jitter * vec2(1.0, -1.0);
    vec3 colour = fl_run_as_written(fl_frag_coord(pixel), jitter);
    bvec3 is_nan = bvec3(fl_is_nan(colour.r), fl_is_nan(colour.g), fl_is_nan(colour.b));
    fl_camera_sample shown = fl_missed_sample(mix(clamp(colour, 0.0, 1.0), vec3(0.0), is_nan));
    shown.is_hit = true;
    if (FL_COUNTING) fl_count_camera_ray(true, false);
    if (all(is_nan)) fl_report_nan_estimate(pixel);
    fl_report_colour(shown.radiance);
    return shown;
}

#endif
