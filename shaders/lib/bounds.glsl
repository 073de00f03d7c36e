// The stretch of a ray that is worth marching.

// A ray can stop this many hit thresholds away from the surface, because most estimators report
// only a part of the true distance.
const float fl_estimate_slack = 8.0;

// The distance from the origin to the furthest point of the surface, or zero if it is not known.
float fl_bounds_reach()
{
    return fl_bounding_radius() > 0.0 ? fl_bounding_radius() : length(fl_bounding_box());
}

// Returns the first and last distance at which the ray is within `margin` of the formula's bounding
// volume. If it never is, the first is beyond the last.
vec2 fl_ray_span(fl_ray ray, float margin)
{
    vec2 span = vec2(0.0, fl_frame.far);
#if FL_SHORTCUT_BOUNDS
    vec3 origin = vec3(ray.origin);
    if (fl_bounding_radius() > 0.0) {
        // By way of the nearest point, which keeps its digits when the origin is far away.
        float radius = fl_bounding_radius() + margin, middle = -dot(origin, ray.direction);
        vec3 nearest = origin + ray.direction * middle;
        float half_chord_squared = radius * radius - dot(nearest, nearest);
        if (half_chord_squared < 0.0) return vec2(1.0, 0.0);
        float half_chord = sqrt(half_chord_squared);
        span = vec2(max(span.x, middle - half_chord), min(span.y, middle + half_chord));
    }
    if (fl_bounding_box().x > 0.0) {
        vec3 per_unit = 1.0 / (ray.direction + 1e-20);
        vec3 middle = -origin * per_unit, half_width = (fl_bounding_box() + margin) * abs(per_unit);
        vec3 enter = middle - half_width, leave = middle + half_width;
        span = vec2(max(max(span.x, enter.x), max(enter.y, enter.z)),
                    min(min(span.y, leave.x), min(leave.y, leave.z)));
    }
#endif
    return span;
}

// The same for a ray or a cone from the eye, whose radius is `slope` times the distance.
vec2 fl_camera_span(fl_ray ray, float slope)
{
    // The margin must hold at the far side of the widened volume: m = growth * (furthest + 2 m).
    float growth = slope + fl_estimate_slack * fl_frame.hit_slope;
    float furthest = fl_seeming_distance(ray, length(vec3(ray.origin)) + fl_bounds_reach());
    return fl_ray_span(ray, growth * furthest / max(1.0 - 2.0 * growth, 1e-3));
}
