// Ambient occlusion from the distance field: in the open, the estimate grows as fast as a point
// moves away from the surface, and in a crevice it lags.
#ifndef FL_TRACE_AMBIENT_OCCLUSION_GLSL
#define FL_TRACE_AMBIENT_OCCLUSION_GLSL

#include "core/common.glsl"
#include "core/uniforms.glsl"
#include "sdf/field.glsl"
#include "trace/intersect.glsl"
#include "trace/surface.glsl"

// Returns about how much of the sky the surface sees: from 0 in a crevice to 1 in the open.
float fl_ambient_occlusion(fl_surface surface)
{
    if (fl_lights().occlusion_slope == 0.0) return 1.0;
    const int taps = 5;
    // The small floors here keep a divisor and the base of pow from being zero.
    float height = max(fl_lights().occlusion_slope * surface.footprint_distance, 1e-30);
    float sum = 0.0;
    // Each tap is half as high as the one before. sdf/field.glsl says why the loop stays rolled.
    [[dont_unroll]] for (int i = 0; i < taps; i++, height *= 0.5) {
        fl_real3 point = surface.point + surface.normal * height;
        float estimate = fl_distance(point, fl_opaque), to_ground = fl_height_above_ground(point);
        if (to_ground >= 0.0) estimate = min(estimate, to_ground);
        // Compare the estimate with what it would be above a flat surface.
        sum += clamp(estimate / (height + surface.threshold), 0.0, 1.0);
    }
    if (FL_COUNTING) fl_count_as(FL_WORK_OCCLUSION);
    return pow(max(sum / taps, 1e-6), fl_lights().occlusion_power);
}

#endif
