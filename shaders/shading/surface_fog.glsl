// Fog that takes its density and its colour from the formula: from the distance to the surface, or
// from the iterations that a point's orbit lasts. It shines by itself, and casts no shadows.
#ifndef FL_SHADING_SURFACE_FOG_GLSL
#define FL_SHADING_SURFACE_FOG_GLSL

#include "core/uniforms.glsl"
#include "sdf/field.glsl"
#include "shading/atmosphere.glsl"
#include "trace/march.glsl"

// The fog's radiance, and in w its extinction per unit of length.
vec4 fl_surface_fog_at(fl_query_result here)
{
    fl_surface_fog_uniforms fog = fl_surface_fog();
    float measure = max(here.distance, 0.0);
    // Along a line to the surface, this Cauchy profile adds up to `amount`.
    float extinction = fog.amount * (2.0 / fl_pi) / (fog.size + measure * (measure / fog.size));
    if (FL_SURFACE_FOG_BY_ITERATIONS) {
        measure = max(here.orbit.iteration - fog.size, 0.0);
        extinction = fog.amount * measure * measure;
    }
    // Fade from the first colour to the second, and from that to the third.
    vec3 radiance = mix(fog.first, fog.second, min(measure / fog.spans.x, 1.0));
    float beyond = FL_SURFACE_FOG_BY_ITERATIONS ? measure - fog.spans.x
                                                : measure * min(measure / fog.spans.x, 1.0);
    return vec4(mix(radiance, fog.third, clamp(beyond / fog.spans.y, 0.0, 1.0)), extinction);
}

// Returns the light that the fog sends to the eye from before `end`, and in w its transmittance.
// Like the glow, it has a march of its own. `u` is a random number from 0 to 1.
vec4 fl_surface_fog_along(fl_ray ray, float end, float u)
{
    const int max_steps = 96;
    const float opaque = 0.005; // the transmittance at which the march stops
    end = min(end, fl_marching().far);
    vec4 sum = vec4(0.0, 0.0, 0.0, 1.0);
    float t = 0.0;
    for (int steps = 0; steps < max_steps && t < end && sum.w > opaque; steps++) {
        fl_query_result here = fl_query(fl_point_on(ray, t), fl_everything);
        // Strides grow with the distance, and faster as the steps run out, so that the march gets
        // to `end`. Near `end` they shrink again, since the fog is thickest at the surface. The
        // factors only trade speed against accuracy.
        float haste = float(steps) / max_steps;
        float stride =
            min(max(0.8 * here.distance, (0.01 + 0.3 * haste * haste) * t), 0.4 * (end - t));
        stride = max(stride, fl_hit_threshold(ray, t) + 1e-3 * t + 1e-30);
        // The first stride is cut short at random, or the steps would show as bands.
        stride = min(stride * (steps == 0 ? u : 1.0), end - t);
        vec4 fog = fl_surface_fog_at(here);
        // The atmosphere's fog lies between this point and the eye.
        if (FL_HAS_ATMOSPHERE)
            fog.rgb = mix(fl_atmosphere_radiance(ray.direction), fog.rgb,
                          exp(-fl_fog_optical_depth(ray, 0.0, t)));
        // Composite this stride behind those before it.
        float transmittance = exp(-fog.w * stride);
        sum = vec4(sum.rgb + fog.rgb * (sum.w * (1.0 - transmittance)), sum.w * transmittance);
        t += stride;
    }
    if (FL_COUNTING) fl_count_as(FL_WORK_GLOW);
    return sum;
}

#endif
