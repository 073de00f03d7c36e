// The ground as a shadow catcher: it shows only how much of its light the scene takes away.
#ifndef FL_SHADING_SHADOW_CATCHER_GLSL
#define FL_SHADING_SHADOW_CATCHER_GLSL

#include "shading/listed_lights.glsl"
#include "trace/secondary_ray.glsl"

// Returns the whole sky as one delta light, in a random direction above the surface. It is as
// bright as it must be to give the sky's irradiance from there.
fl_incident_light fl_sky_sample(vec3 normal, vec2 u)
{
    vec3 wi = fl_has_environment() ? fl_sample_environment(u) : -normal;
    if (dot(wi, normal) <= 0.0) wi = fl_sample_cosine_hemisphere(normal, u);
    return fl_delta_light(wi, fl_huge,
                          fl_pi * fl_sky_irradiance(normal) / max(dot(wi, normal), 1e-9));
}

// Returns the part of the ground's irradiance that the scene blocks, from 0 in the open to 1. Both
// sums come from the same samples of the lights, so the open ground gives exactly zero, without
// noise.
float fl_caught_shadow(fl_sampler rng, fl_ray ray, float t)
{
    rng = fl_side_sampler(rng, fl_for_shadow_catcher);
    fl_surface ground = fl_ground_at(ray, t);
    vec3 point = fl_from_eye(ground.point);
    float total = 0.0, lost = 0.0;
    [[dont_unroll]] for (int light = 0; light <= fl_chosen_light; light++) {
        vec2 u = fl_next_2d(rng);
        fl_incident_light incident;
        if (light == fl_environment_light)
            incident = fl_sky_sample(ground.normal, u);
        else if (!fl_has_light(light))
            continue;
        else if (light == fl_chosen_light)
            incident = fl_listed_sample(
                fl_choose_light(0, 1, point, ground.normal, fl_next_2d(rng)), point, u);
        else
            incident = fl_light_sample(light, ground.point, u);
        float irradiance =
            fl_luminance(incident.radiance_over_pdf) * dot(incident.wi, ground.normal);
        if (!(irradiance > 0.0)) continue;
        total += irradiance;
        fl_ray shadow = fl_spawn_ray(ground, incident.wi, fl_diffuse_blur);
        shadow.part = fl_shadow_part(rng);
        bool may_be_hidden = fl_casts_shadows() || light == fl_environment_light;
        if (may_be_hidden && fl_is_occluded(shadow, incident.distance)) lost += irradiance;
    }
    return total > 0.0 ? lost / total : 0.0;
}

#endif
