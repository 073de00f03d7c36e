// The span of a ray that is worth marching: its first and last distance, in a vec2. A span is empty
// if the first is beyond the last.
#ifndef FL_TRACE_BOUNDS_GLSL
#define FL_TRACE_BOUNDS_GLSL

#include "core/common.glsl"
#include "core/uniforms.glsl"
#include "sdf/formula.glsl"
#include "trace/camera.glsl"
#include "trace/ray.glsl"

const vec2 fl_empty_span = vec2(1.0, 0.0);

// A ray can stop this many hit thresholds away from the surface, because most estimators report
// only a part of the true distance.
const float fl_estimate_slack = 8.0;

// Returns an upper bound on the surface's distance from the origin, or zero if none is known.
float fl_bounds_reach()
{
    return fl_bounding_radius() > 0.0 ? fl_bounding_radius() : length(fl_bounding_box());
}

// Returns the span in which the ray is within `margin` of the formula's bounding volume.
vec2 fl_ray_span(fl_ray ray, float margin)
{
    vec2 span = vec2(0.0, fl_marching().far);
    vec3 origin = vec3(ray.origin);
    if (FL_HAS_FIXED_THRESHOLD) margin += fl_estimate_slack * fl_fixed_threshold();
    if (FL_SHORTCUT_BOUNDS && fl_bounding_radius() > 0.0) {
        // The sphere, by way of the nearest point, which keeps its digits for a distant origin.
        float radius = fl_bounding_radius() + margin, middle = -dot(origin, ray.direction);
        vec3 nearest = origin + ray.direction * middle;
        float half_chord_squared = radius * radius - dot(nearest, nearest);
        if (half_chord_squared < 0.0) return fl_empty_span;
        float half_chord = sqrt(half_chord_squared);
        span = vec2(max(span.x, middle - half_chord), min(span.y, middle + half_chord));
    }
    if (FL_SHORTCUT_BOUNDS && fl_bounding_box().x > 0.0) {
        // The box, as three slabs. The small term spares a ray along a slab a division by zero.
        vec3 per_unit = 1.0 / (ray.direction + 1e-20);
        vec3 middle = -origin * per_unit, half_width = (fl_bounding_box() + margin) * abs(per_unit);
        vec3 enter = middle - half_width, leave = middle + half_width;
        span = vec2(max(max(span.x, enter.x), max(enter.y, enter.z)),
                    min(min(span.y, leave.x), min(leave.y, leave.z)));
    }
    return span;
}

// Returns that span for a ray or a cone from the eye, whose radius is `slope` times the distance.
vec2 fl_camera_span(fl_ray ray, float slope)
{
    // The margin m must hold at the far side of the widened volume, so solve m = growth * (furthest
    // + 2 m). A very wide cone has no solution, and the floor of 1e-3 gives it a very large margin.
    float growth = slope + fl_estimate_slack * fl_marching().hit_slope;
    float furthest = fl_footprint_distance(ray, length(vec3(ray.origin)) + fl_bounds_reach());
    return fl_ray_span(ray, growth * furthest / max(1.0 - 2.0 * growth, 1e-3));
}

// The span of a pixel that has no cone to start from.
vec2 fl_whole_span(ivec2 pixel, int sample_index)
{
    return fl_camera_span(fl_pixel_ray(pixel, sample_index), 0.0);
}

#endif
