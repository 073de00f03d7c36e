// Halos: a shining gas round a listed light. At r halo sizes from the light its density is
// 1 / (1 + r^2)^2, whose integral along a ray has a closed form.
#ifndef FL_SHADING_HALOS_GLSL
#define FL_SHADING_HALOS_GLSL

#include "core/common.glsl"
#include "core/eye.glsl"
#include "core/uniforms.glsl"
#include "shading/atmosphere.glsl"
#include "trace/ray.glsl"

// Returns the density's integral along a ray, from the point nearest the light to x halo sizes
// beyond that point. `q` is one plus the squared distance from that point to the light.
float fl_halo_integral(float x, float q)
{
    return 0.5 * (x / (q + x * x) + atan(x * inversesqrt(q)) * inversesqrt(q)) / q;
}

// Returns the radiance of all the listed lights' halos along the ray, up to `end`.
vec3 fl_halos(fl_ray ray, float end)
{
    const float far_out = 1e9;                // in halo sizes; it keeps the squares finite
    const float through_centre = 0.5 * fl_pi; // the integral along a whole line through the light
    vec3 origin = fl_from_eye(ray.origin), radiance = vec3(0.0);
    for (int i = 0; i < fl_lights().listed_count; i++) {
        fl_listed_light light = fl_listed_light_at(i);
        if (light.halo == 0.0) continue;
        // Find the ray's point nearest the light, and measure the ray's ends from there.
        float nearest = dot(light.position - origin, ray.direction);
        float gap = min(length(light.position - origin - ray.direction * nearest) / light.halo_size,
                        far_out);
        vec2 ends = clamp(vec2(-nearest, end - nearest) / light.halo_size, -far_out, far_out);
        float q = 1.0 + gap * gap;
        float share =
            max(fl_halo_integral(ends.y, q) - fl_halo_integral(ends.x, q), 0.0) / through_centre;
        // The fog dims the halo as if all its light came from that point.
        radiance += light.intensity * light.halo * share *
                    exp(-fl_fog_optical_depth(ray, 0.0, clamp(nearest, 0.0, end)));
    }
    return radiance;
}

#endif
