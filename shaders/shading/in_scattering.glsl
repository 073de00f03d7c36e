// In-scattering: the listed lights' glow in fog, by single scattering. Several places on the ray
// are tried, each with a light, and a shadow ray is traced for one of them.
#ifndef FL_SHADING_IN_SCATTERING_GLSL
#define FL_SHADING_IN_SCATTERING_GLSL

#include "shading/atmosphere.glsl"
#include "shading/listed_lights.glsl"
#include "trace/secondary_ray.glsl"
#include "trace/soft_shadow.glsl"

// Returns a distance along the ray before `end`, and in y its pdf. The places are spread evenly in
// angle as seen from the light, which cancels the inverse-square law (Kulla and Fajardo 2012). A
// sun has no position, so it is treated as a light beside the eye, as far away as the target.
vec2 fl_sample_equiangular(fl_listed_light light, vec3 origin, vec3 direction, float end, float u)
{
    vec3 to_light = light.position - origin;
    // The distance along the ray to its point nearest the light, and the gap between the two. The
    // gap is a divisor, so it is kept above zero.
    float nearest = dot(to_light, direction);
    float gap = max(length(to_light - direction * nearest), light.radius + 1e-6 * abs(nearest));
    if (light.type == FL_SUN_LIGHT) {
        nearest = 0.0;
        gap = fl_camera().target_distance;
    }
    // Choose an angle between those of the ray's two ends, and go back to a distance.
    float first = atan(-nearest, gap), last = atan(end - nearest, gap);
    float beyond = gap * tan(mix(first, last, u));
    return vec2(clamp(nearest + beyond, 0.0, end),
                gap / ((last - first) * (gap * gap + beyond * beyond)));
}

// Returns the radiance that the fog before `end` scatters along the ray. It is estimated by
// resampled importance sampling, so that many candidates cost only one shadow ray.
vec3 fl_in_scattering(inout fl_sampler rng, fl_ray ray, float end)
{
    const float golden_fraction = 0.618034; // its multiples spread evenly over 0 to 1
    // More candidates give less noise, and each costs a little time.
    int lights = fl_lights().listed_count, candidates = clamp(8 * lights, 16, 32);
    vec2 u = fl_next_2d(rng), u_light = fl_next_2d(rng);
    vec3 origin = fl_from_eye(ray.origin), radiance = vec3(0.0);
    fl_reservoir reservoir = fl_empty_reservoir(fl_next_2d(rng).x);
    fl_incident_light kept = fl_delta_light(ray.direction, 0.0, vec3(0.0));
    float kept_t = 0.0;
    for (int i = 0; i < candidates; i++) {
        // A candidate is a light, chosen by stratified sampling, and a place on the ray.
        int index = min(int((float(i) + u.x) / float(candidates) * float(lights)), lights - 1);
        fl_listed_light light = fl_listed_light_at(index);
        vec2 place = fl_sample_equiangular(light, origin, ray.direction, end,
                                           fract(u.y + golden_fraction * i));
        float t = place.x;
        fl_incident_light incident = fl_listed_sample(light, origin + ray.direction * t, u_light);
        // Its unshadowed radiance at the eye, over its pdf, is also its weight in the reservoir.
        float scattering = light.scatter * fl_medium().fog_density * fl_fog_profile(ray, t) *
                           fl_henyey_greenstein(dot(ray.direction, incident.wi), fl_air_anisotropy);
        vec3 offered = incident.radiance_over_pdf *
                       (scattering * exp(-fl_fog_optical_depth(ray, 0.0, t)) / place.y);
        if (place.y > 0.0 && place.y < fl_huge &&
            fl_reservoir_offer(reservoir, fl_luminance(offered))) {
            radiance = offered;
            kept = incident;
            kept_t = t;
        }
    }
    if (reservoir.total == 0.0) return vec3(0.0);
    // The kept candidate stands for the mean of all, and each of those for all the lights.
    radiance *=
        fl_reservoir_factor(reservoir) * float(lights) / float(candidates) * fl_clouds(ray, kept_t);
    if (!fl_casts_shadows()) return radiance;

    // Trace its shadow ray.
    fl_ray shadow = fl_make_ray(fl_point_on(ray, kept_t), kept.wi);
    shadow.cone_offset = fl_footprint_distance(ray, kept_t);
    shadow.cone_spread = fl_cone_spread_for(fl_diffuse_blur);
    shadow.part = fl_shadow_part(rng);
    return fl_is_occluded(shadow, kept.distance) ? vec3(0.0) : radiance;
}

#endif
