// One light of a scene's list: a point, a spot, an area or a sun. Points here are relative to the
// eye.
#ifndef FL_SHADING_LIGHT_SHAPES_GLSL
#define FL_SHADING_LIGHT_SHAPES_GLSL

#include "shading/light.glsl"

// Returns the vector from `point` to the light's centre. A sun is taken as a ball at distance one
// from every point.
vec3 fl_to_centre(fl_listed_light light, vec3 point)
{
    return light.type == FL_SUN_LIGHT ? -light.axis : light.position - point;
}

// Returns the intensity that reaches a point from which the light is seen in the unit direction
// `wi`.
vec3 fl_intensity_from(fl_listed_light light, vec3 wi)
{
    float cosine = -dot(wi, light.axis);
    if (light.type == FL_AREA_LIGHT) return light.intensity * max(cosine, 0.0);
    if (light.type != FL_SPOT_LIGHT) return light.intensity;
    return light.intensity * smoothstep(light.outer_cosine, light.inner_cosine, cosine);
}

float fl_area_of(fl_listed_light light)
{
    return 4.0 * length(light.half_width) * length(light.half_height);
}

// Returns the light as a delta light at the offset `to_centre`. The inverse-square law stops
// growing within `radius` of that place, and a shadow ray stops that far short of it.
fl_incident_light fl_as_delta_light(fl_listed_light light, vec3 to_centre, float radius)
{
    float distance_squared = max(dot(to_centre, to_centre), 1e-36); // it is a divisor
    vec3 wi = to_centre * inversesqrt(distance_squared);
    float distance =
        light.type == FL_SUN_LIGHT ? fl_lights().shadow_reach : sqrt(distance_squared) - radius;
    return fl_delta_light(wi, distance,
                          fl_intensity_from(light, wi) / max(distance_squared, radius * radius));
}

// One minus the cosine of the angle from a ball's centre to its rim, in a form that keeps its
// digits.
float fl_cone_of_ball(vec3 to_centre, float radius)
{
    float sine_squared = min(radius * radius / max(dot(to_centre, to_centre), 1e-36), 1.0);
    return sine_squared / (1.0 + sqrt(1.0 - sine_squared));
}

// Samples the light as seen from `point`: a uniform point of an area light, or a uniform direction
// within the cone that a ball fills.
fl_incident_light fl_listed_sample(fl_listed_light light, vec3 point, vec2 u)
{
    vec3 to_light = fl_to_centre(light, point);
    fl_incident_light incident;
    if (light.type == FL_AREA_LIGHT) {
        to_light += light.half_width * (2.0 * u.x - 1.0) + light.half_height * (2.0 * u.y - 1.0);
        // The small radius keeps the irradiance finite for a point that touches the light.
        incident = fl_as_delta_light(light, to_light, 0.01 * light.radius);
        // Convert the pdf from area to solid angle.
        float cosine = max(-dot(incident.wi, light.axis), 1e-9);
        incident.pdf = dot(to_light, to_light) / (cosine * fl_area_of(light));
    } else {
        incident = fl_as_delta_light(light, to_light, light.radius);
        float cone = fl_cone_of_ball(to_light, light.radius);
        incident.wi = fl_sample_uniform_cone(incident.wi, cone, u);
        // The inverse-square law takes the ball for a small flat disc. Correct it to the cone's
        // true solid angle.
        incident.radiance_over_pdf *= 2.0 / (2.0 - cone);
        incident.pdf = 1.0 / (2.0 * fl_pi * max(cone, 1e-30));
    }
    incident.is_delta = light.radius == 0.0;
    return incident;
}

// Returns the radiance that a ray finds on the light before `end`, and in w the pdf with which
// fl_listed_sample would choose that direction. All four are zero for a miss.
vec4 fl_intersect_light(fl_listed_light light, vec3 origin, vec3 direction, float end)
{
    vec3 to_centre = fl_to_centre(light, origin);
    // First test the ball that holds the light.
    float along = dot(to_centre, direction);
    vec3 beside = to_centre - direction * along;
    if (!(dot(beside, beside) < light.radius * light.radius)) return vec4(0.0);
    if (light.type == FL_AREA_LIGHT) {
        // Intersect the light's plane from the front, and test against the rectangle.
        float cosine = -dot(direction, light.axis);
        float t = -dot(to_centre, light.axis) / max(cosine, 1e-9);
        vec3 on_plane = direction * t - to_centre, x = light.half_width, y = light.half_height;
        bool is_within = abs(dot(on_plane, x)) < dot(x, x) && abs(dot(on_plane, y)) < dot(y, y);
        if (!(cosine > 0.0 && t > 0.0 && t < end && is_within)) return vec4(0.0);
        return vec4(light.intensity, t * t / cosine) / fl_area_of(light);
    }
    // A ball's radiance is its intensity over the area of its disc. Only a ray that leaves the
    // scene reaches a sun.
    float t = along - sqrt(light.radius * light.radius - dot(beside, beside));
    if (!(t > 0.0 && (light.type == FL_SUN_LIGHT ? end == fl_huge : t < end))) return vec4(0.0);
    return vec4(fl_intensity_from(light, normalize(to_centre)) /
                    (fl_pi * light.radius * light.radius),
                1.0 / (2.0 * fl_pi * fl_cone_of_ball(to_centre, light.radius)));
}

// Returns about the irradiance that the light gives if nothing is in the way. It is positive
// wherever the true one is, so choosing lights by it adds no bias.
float fl_light_importance(fl_listed_light light, vec3 point, vec3 normal)
{
    vec3 to_centre = fl_to_centre(light, point);
    float per_distance =
        inversesqrt(max(dot(to_centre, to_centre), max(light.radius * light.radius, 1e-36)));
    vec3 wi = to_centre * per_distance;
    // An upper bound on the cosine with any point of the light.
    float cosine = min(dot(normal, wi) + light.radius * per_distance, 1.0);
    vec3 intensity = fl_intensity_from(light, light.type == FL_SPOT_LIGHT ? normalize(wi) : wi);
    return fl_luminance(intensity) * cosine * per_distance * per_distance;
}

#endif
