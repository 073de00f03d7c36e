// Glow: a shining gas that clings to the surface. It has a march of its own from the eye, so that
// it does not depend on where the camera ray's steps fell. Lengths here are in widths of the glow.
#ifndef FL_SHADING_GLOW_GLSL
#define FL_SHADING_GLOW_GLSL

#include "core/uniforms.glsl"
#include "sdf/field.glsl"
#include "trace/bounds.glsl"
#include "trace/ray.glsl"

const float fl_glow_reach = 6.0;          // where the gas ends
const float fl_glow_mean_free_path = 6.0; // at its densest
const float fl_opaque_glow = 4.0 * fl_glow_mean_free_path; // by then under 2% gets through
const int fl_max_glow_steps = 128;

bool fl_has_glow()
{
    return FL_HAS_GLOW && fl_medium().glow_slope > 0.0;
}

// Returns the span of the camera ray, before `end`, that may be in the gas.
vec2 fl_glow_span(fl_ray ray, float end)
{
    vec2 span = fl_camera_span(ray, fl_glow_reach * fl_medium().glow_slope);
    return vec2(span.x, min(end, span.y));
}

// Takes the estimate at distance t, adds the gas up to the next point to `gathered`, and moves t
// there.
void fl_glow_step(fl_ray ray, float end, float estimate, inout float t, inout float gathered)
{
    const float min_stride = 0.5;
    estimate = max(estimate, 0.0);
    float width = max(fl_medium().glow_slope * fl_footprint_distance(ray, t), 1e-30); // a divisor
    float stride = min(max(estimate * fl_marching().step_scale, min_stride * width), end - t);
    // The density is (1 - x / 6)^6 at x widths: close to exp(-x), but it ends.
    float falloff = max(1.0 - estimate / (fl_glow_reach * width), 0.0);
    falloff *= falloff * falloff;
    gathered += falloff * falloff * stride / width;
    t += stride;
}

bool fl_glow_goes_on(float t, float end, float gathered)
{
    return t < end && gathered < fl_opaque_glow;
}

// Turns the density that a ray has gathered into radiance, which saturates as the gas gets opaque.
vec3 fl_glow_radiance(float gathered)
{
    return fl_medium().glow_radiance * (1.0 - exp(-gathered / fl_glow_mean_free_path));
}

vec3 fl_glow(fl_ray ray, float end)
{
    vec2 span = fl_glow_span(ray, end);
    float t = span.x, gathered = 0.0;
    for (int steps = 0; steps < fl_max_glow_steps && fl_glow_goes_on(t, span.y, gathered); steps++)
        fl_glow_step(ray, span.y, fl_distance(fl_point_on(ray, t), fl_everything), t, gathered);
    if (FL_COUNTING) fl_count_as(FL_WORK_GLOW);
    return fl_glow_radiance(gathered);
}

#endif
