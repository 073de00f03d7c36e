// The path-tracing integrator. At each surface the path samples every light (next-event estimation)
// and then the BSDF. Both ways can find the sun or the environment, so multiple importance sampling
// (MIS) weights each by how likely it was to (Veach 1997).
#ifndef FL_SHADING_PATH_TRACER_GLSL
#define FL_SHADING_PATH_TRACER_GLSL

#include "core/common.glsl"
#include "core/sampler.glsl"
#include "core/uniforms.glsl"
#include "shading/bsdf.glsl"
#include "shading/light.glsl"
#include "shading/material.glsl"
#include "shading/sky.glsl"
#include "trace/secondary_ray.glsl"
#include "trace/surface.glsl"

// In radians. Nobody sees finer detail in the light that falls on a diffuse surface.
const float fl_diffuse_blur = 3e-3;
// Seen from a diffuse surface, a sharp highlight would be a firefly. So later surfaces are at least
// this rough (path regularisation).
const float fl_regularised_alpha = 0.1;

// pdf^2 / (pdf^2 + other_pdf^2), in a form that cannot overflow.
float fl_mis_power_heuristic(float pdf, float other_pdf)
{
    float ratio = other_pdf / max(pdf, fl_min_pdf);
    return 1.0 / (1.0 + min(ratio * ratio, fl_huge));
}

// Next-event estimation. The loop stays rolled, so that the lights share one copy of the estimator.
vec3 fl_estimate_direct(inout fl_sampler rng, fl_surface surface, fl_bsdf bsdf)
{
    vec3 sum = vec3(0.0);
    [[dont_unroll]] for (int light = 0; light < fl_light_count; light++) {
        // Sample the light, and weight it against sampling the BSDF.
        fl_incident_light incident = fl_light_sample(light, surface.point, fl_next_2d(rng));
        fl_bsdf_value value = fl_bsdf_eval(bsdf, incident.wi);
        float weight = incident.is_delta ? 1.0 : fl_mis_power_heuristic(incident.pdf, value.pdf);
        vec3 radiance = fl_reflected_radiance(value, incident, weight);

        // Trace the shadow ray only if there is light to lose.
        bool arrives = radiance != vec3(0.0);
        if (arrives && (fl_casts_shadows() || light == fl_environment_light)) {
            fl_ray shadow_ray = fl_spawn_ray(surface, incident.wi, fl_diffuse_blur);
            arrives = !fl_intersect_secondary(shadow_ray, incident.distance).found;
        }
        if (arrives) sum += radiance;
    }
    return sum;
}

// What a ray from the BSDF finds when it meets nothing, weighted against sampling the lights.
vec3 fl_escaped_radiance(vec3 wi, float bsdf_pdf)
{
    // A sky of three colours is never sampled as a light, so it counts in full.
    vec3 radiance = fl_sky_radiance(wi);
    if (fl_has_environment())
        radiance *= fl_mis_power_heuristic(bsdf_pdf, fl_light_pdf(fl_environment_light, wi));
    if (fl_meets_sun(wi)) {
        // The sun's radiance is its irradiance over its solid angle, which is one over its pdf.
        float sun_pdf = fl_light_pdf(fl_sun_light, wi);
        vec3 sun_radiance = fl_lights().sun_irradiance * sun_pdf;
        radiance += sun_radiance * fl_mis_power_heuristic(bsdf_pdf, sun_pdf);
    }
    return radiance;
}

// A rare bright path would leave a speck that takes thousands of samples to fade. Limiting indirect
// light loses a little energy in its place.
vec3 fl_clamp_firefly(vec3 radiance, int bounce)
{
    float peak = fl_max_component(radiance), limit = fl_lights().max_indirect_radiance;
    return bounce > 0 && peak > limit ? radiance * (limit / peak) : radiance;
}

// For Russian roulette. A path goes on for certain while its throughput is over a half, and from
// the first surface unless that is nearly black.
float fl_survival_chance(vec3 throughput, int bounce)
{
    return min(fl_max_component(throughput) * (bounce > 0 ? 2.0 : 1e3), 1.0);
}

// The radiance that comes back along `ray` from the surface that it hit.
vec3 fl_trace_path(inout fl_sampler rng, fl_ray ray, fl_surface surface, out vec3 indirect)
{
    vec3 radiance = vec3(0.0), direct, throughput = vec3(1.0);
    float min_alpha = 0.0;
    [[dont_unroll]] for (int bounce = 0;; bounce++) {
        fl_material material = fl_material_at(surface);
        material.alpha = max(material.alpha, min_alpha);
        fl_bsdf bsdf = fl_layered_bsdf(material, surface.normal, -ray.direction);

        // What the surface emits, and what it reflects straight from the lights.
        vec3 outgoing = material.emission + fl_estimate_direct(rng, surface, bsdf);
        if (FL_HAS_LAMPS && bounce == 0) {
            fl_incident_light headlight = fl_headlight(bsdf.wo);
            outgoing += fl_reflected_radiance(fl_bsdf_eval(bsdf, headlight.wi), headlight, 1.0);
        }
        radiance += fl_clamp_firefly(throughput * outgoing, bounce);
        if (bounce == 0) direct = radiance;

        // Sample the BSDF for the next direction.
        vec2 u_choices = fl_next_2d(rng); // x for the lobe, y for the roulette
        fl_scattered scattered = fl_bsdf_sample(bsdf, u_choices.x, fl_next_2d(rng));
        throughput *= scattered.weight;
        if (!scattered.is_specular) min_alpha = fl_regularised_alpha;

        // Russian roulette: a dim path ends, or goes on as bright as all those that it stands for.
        float survival = fl_survival_chance(throughput, bounce);
        if (!(u_choices.y < survival)) break; // NaN ends it too
        throughput /= survival;

        // Find the next surface.
        float blur = fl_diffuse_blur * (scattered.is_specular ? material.alpha : 1.0);
        ray = fl_spawn_ray(surface, scattered.wi, blur);
        fl_hit hit = fl_intersect_secondary(ray, fl_huge);
        if (!hit.found) {
            vec3 escaped = fl_escaped_radiance(scattered.wi, scattered.pdf);
            radiance += fl_clamp_firefly(throughput * escaped, bounce);
        }
        if (!hit.found || bounce == fl_lights().max_bounces) break;
        surface = fl_surface_at(ray, hit);
    }
    indirect = radiance - direct;
    return radiance;
}

#endif
