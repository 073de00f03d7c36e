// Soft shadows from one ray. Its clearance is the narrowest angle, estimate over distance, at which
// it passes the surface, in widths of the penumbra and at most one.
#ifndef FL_TRACE_SOFT_SHADOW_GLSL
#define FL_TRACE_SOFT_SHADOW_GLSL

#include "core/uniforms.glsl"
#include "sdf/field.glsl"
#include "trace/bounds.glsl"
#include "trace/ray.glsl"

const int fl_max_shadow_steps = 128;
const float fl_min_shadow_start = 1e-30; // the distance along the ray is a divisor
const float fl_umbra_clearance = 0.02; // at or below this, the shadow is full and the ray stops

struct fl_shadow_ray {
    fl_ray ray;                 // towards the light
    float threshold;            // the hit threshold at its origin, and its shortest step
    float approximation_weight; // of the sample that it belongs to
};

// Returns the strength of the shadows' shortcuts. It is one for a pixel's first sample and then
// falls, so that their error fades as samples add up.
float fl_approximation_weight(int sample_index)
{
    return inversesqrt(float(sample_index + 1));
}

fl_shadow_ray fl_make_shadow_ray(fl_real3 point, vec3 to_light, float threshold, int sample_index)
{
    fl_shadow_ray shadow;
    shadow.ray = fl_make_ray(point, to_light);
    shadow.threshold = threshold;
    shadow.approximation_weight = fl_approximation_weight(sample_index);
    return shadow;
}

// Returns the distance at which a ray to the sun leaves the bounding volume, widened for the
// penumbra. It is at most shadow_reach, so that the sun still shines in a deep zoom, where far
// larger walls close in above.
float fl_sun_shadow_end(fl_shadow_ray shadow)
{
    const float penumbra_margin = 0.25; // as a part of the volume's radius
    float margin = penumbra_margin * fl_bounds_reach() + fl_estimate_slack * shadow.threshold;
    return min(fl_ray_span(shadow.ray, margin).y, fl_lights().shadow_reach);
}

// Returns the shortest step at distance t. The shortcut lengthens it, so that a ray never creeps
// along a surface. What a longer stride misses would mostly be lost in the penumbra.
float fl_min_shadow_step(fl_shadow_ray shadow, float t)
{
    // Strides grow fast until they are a few thresholds long, and slowly after that.
    const float near_growth = 0.33, near_thresholds = 8.0, far_growth = 0.05;
    float stride = max(min(near_growth * t, near_thresholds * shadow.threshold), far_growth * t);
    return FL_SHORTCUT_SHADOW_STRIDES ? max(shadow.threshold, stride * shadow.approximation_weight)
                                      : shadow.threshold;
}

// The least clearance that something at distance t can leave, if shadows fade.
float fl_faded_clearance(float t)
{
    return t * fl_lights().shadow_fade;
}

// Takes the estimate at distance t, lowers `clearance` by it, and moves t on.
void fl_shadow_step(fl_shadow_ray shadow, float estimate, inout float t, inout float clearance)
{
    // A step across a thin sheet ends within half a threshold of it. Taking the margin off the
    // estimate makes such a sheet cast a full shadow.
    float gap =
        FL_HAS_STEP_MARGIN ? estimate - fl_marching().step_margin * shadow.threshold : estimate;
    // The angle at which the ray passes the surface here, in widths of the penumbra.
    float here = fl_lights().shadow_sharpness * gap / t;
    clearance = min(FL_HAS_SHADOW_FADE ? max(here, fl_faded_clearance(t)) : here, clearance);
    t += max(estimate * fl_marching().step_scale, fl_min_shadow_step(shadow, t));
}

bool fl_shadow_goes_on(float t, float end, float clearance)
{
    if (FL_HAS_SHADOW_FADE && fl_faded_clearance(t) > clearance) return false;
    return t < end && clearance > fl_umbra_clearance;
}

// Lowers `clearance` by what the ray passes from `start` to `end`.
float fl_march_shadow(fl_shadow_ray shadow, float start, float end, float clearance)
{
    float t = max(start, fl_min_shadow_start);
    for (int steps = 0; steps < fl_max_shadow_steps && fl_shadow_goes_on(t, end, clearance);
         steps++)
        fl_shadow_step(shadow, fl_distance(fl_point_on(shadow.ray, t), shadow.ray.part), t,
                       clearance);
    return clearance > fl_umbra_clearance ? clearance : 0.0;
}

// Where a shadow ray starts. Any nearer, the surface would shade itself.
float fl_shadow_start(fl_shadow_ray shadow)
{
    const float thresholds = 4.0;
    return max(thresholds * shadow.threshold, fl_min_shadow_start);
}

// Turns a clearance into the light's visibility, from 0 in full shadow to 1.
float fl_visibility_of(float clearance)
{
    return smoothstep(fl_umbra_clearance, 1.0, clearance);
}

// Marches a shadow ray up to `end`, and returns the light's visibility. `far_clearance` is the
// clearance beyond `end` if that is known, and otherwise one.
float fl_soft_shadow(fl_shadow_ray shadow, float end, float far_clearance)
{
    float clearance = fl_march_shadow(shadow, fl_shadow_start(shadow), end, far_clearance);
    if (FL_COUNTING) fl_count_as(FL_WORK_SHADOWS);
    return fl_visibility_of(clearance);
}

#endif
