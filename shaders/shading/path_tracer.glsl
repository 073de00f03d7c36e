// The path-tracing integrator. At each surface the path samples every light (next-event estimation)
// and then the BSDF. Both ways can find the sun or the environment, so multiple importance sampling
// (MIS) weights each by its pdf for the direction that was found (Veach 1997).
#ifndef FL_SHADING_PATH_TRACER_GLSL
#define FL_SHADING_PATH_TRACER_GLSL

#include "core/common.glsl"
#include "core/sampler.glsl"
#include "core/uniforms.glsl"
#include "shading/atmosphere.glsl"
#include "shading/bsdf.glsl"
#include "shading/glass.glsl"
#include "shading/light.glsl"
#include "shading/listed_lights.glsl"
#include "shading/material.glsl"
#include "shading/sky.glsl"
#include "trace/secondary_ray.glsl"
#include "trace/surface.glsl"

#if FL_HAS_TRANSLUCENCY
#include "shading/translucency.glsl"
#endif

// Seen from a diffuse surface, a sharp highlight would be a firefly. So later surfaces are at least
// this rough (path regularisation).
const float fl_regularised_alpha = 0.1;

// What one light would add to the radiance that leaves a surface.
struct fl_light_connection {
    vec3 radiance;
    bool needs_shadow_ray; // if so, the radiance counts only if `ray` is clear up to `distance`
    fl_ray ray;
    float distance;
};

// Whether a ray from this BSDF is tested against the listed lights. That is slow, and only a sharp
// coat gains by it. Other surfaces find those lights by next-event estimation alone.
bool fl_seeks_lights(fl_bsdf bsdf)
{
    return bsdf.alpha < fl_sharp_alpha;
}

// As fl_light_sample, but `light` may also be fl_chosen_light, which picks one of the listed
// lights.
fl_incident_light fl_sample_any_light(inout fl_sampler rng, int light, vec2 u, fl_surface surface,
                                      fl_bsdf bsdf)
{
#if FL_HAS_LISTED_LIGHTS
    if (light == fl_chosen_light) {
        vec3 point = fl_from_eye(surface.point);
        fl_listed_light chosen = fl_choose_light(0, 1, point, bsdf.normal, fl_next_2d(rng));
        fl_incident_light incident = fl_listed_sample(chosen, point, u);
        incident.is_delta = incident.is_delta || !fl_seeks_lights(bsdf);
        return incident;
    }
#endif
    return fl_light_sample(light, surface.point, u);
}

// Next-event estimation: samples the light, and weights it against sampling the BSDF.
fl_light_connection fl_connect_to_light(inout fl_sampler rng, int light, vec2 u, fl_surface surface,
                                        fl_bsdf bsdf)
{
    fl_incident_light incident = fl_sample_any_light(rng, light, u, surface, bsdf);
    fl_bsdf_value value = fl_bsdf_eval(bsdf, incident.wi);
    float weight = incident.is_delta ? 1.0 : fl_mis_power_heuristic(incident.pdf, value.pdf);

    fl_light_connection connection;
    connection.radiance = fl_reflected_radiance(value, incident, weight);
    // The shadow ray is traced only if there is light to lose.
    connection.needs_shadow_ray =
        connection.radiance != vec3(0.0) && (fl_casts_shadows() || light == fl_environment_light);
    connection.ray = fl_spawn_ray(surface, incident.wi, fl_diffuse_blur);
    // Shadow rays may pass glass, since a refracted path seldom finds a small light. It does find
    // the environment, so glass must block that light's shadow ray, or it would count twice.
    if (light != fl_environment_light) connection.ray.part = fl_shadow_part(rng);
    connection.distance = incident.distance;
    return connection;
}

// Returns the radiance that a ray from the BSDF finds when it leaves the scene, with its MIS
// weight.
vec3 fl_escaped_radiance(vec3 wi, float bsdf_pdf, bool seeks_lights)
{
    bool is_refracted = FL_HAS_GLASS && bsdf_pdf == fl_no_pdf;
    if (is_refracted) bsdf_pdf = fl_huge; // which gives it an MIS weight of one
    // A sky of three colours is never sampled as a light, so it counts in full.
    vec3 radiance = fl_sky_radiance(wi);
    if (fl_has_environment())
        radiance *= fl_mis_power_heuristic(bsdf_pdf, fl_light_pdf(fl_environment_light, wi));
    if (fl_meets_sun(wi) && (seeks_lights || !is_refracted)) {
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

// Returns the probability that a path survives Russian roulette. It is one while the throughput is
// over a half, and at the first surface unless the throughput is under a thousandth.
float fl_survival_chance(vec3 throughput, int bounce)
{
    return min(fl_max_component(throughput) * (bounce > 0 ? 2.0 : 1e3), 1.0);
}

// A path between two of its steps. fl_trace_path takes those steps in nested loops, and
// passes/pooled_shading.glsl takes the same ones a few at a time.
struct fl_path {
    vec3 direct;       // what the first opaque surface emits, or reflects straight from a light
    int bounce;        // counts the surfaces after the first
    vec3 indirect;     // all the radiance that has come by way of a bounce
    float min_alpha;   // the least roughness of the next surface: see fl_regularised_alpha
    vec3 throughput;   // the product of the BSDF's weights and the transmittances so far
    float bsdf_pdf;    // of the last bounce's direction, or fl_no_pdf after a refraction
    // Passing through glass is no bounce: what the camera sees through it has direct light.
    int glass_bounces;
    bool met_glass;    // the last ray came from a reflection or a refraction by glass
    int medium;        // the material of the glass that the path is in, or fl_air
    bool seeks_lights; // its ray is tested against the listed lights, and after glass the sun
};

fl_path fl_start_path()
{
    fl_path path;
    path.direct = path.indirect = vec3(0.0);
    path.bounce = path.glass_bounces = 0;
    path.min_alpha = path.bsdf_pdf = 0.0;
    path.throughput = vec3(1.0);
    path.met_glass = false;
    path.medium = fl_air;
    path.seeks_lights = true;
    return path;
}

// Returns the BSDF of the path's present surface. Translucency may first move `surface` to where
// the light enters the solid. `unshadowed` gets the radiance that leaves the surface and needs no
// shadow ray: its emission, and its reflection of the headlight.
fl_bsdf fl_path_bsdf(inout fl_sampler rng, inout fl_path path, inout fl_surface surface, vec3 wo,
                     out vec3 unshadowed)
{
#if FL_HAS_TRANSLUCENCY
    path.throughput *= fl_scatter_subsurface(rng, surface, wo);
#endif
    fl_material material = fl_material_at(surface);
    material.alpha = max(material.alpha, path.min_alpha);
    fl_bsdf bsdf = fl_layered_bsdf(material, wo);
    unshadowed = material.emission;
    if (FL_HAS_LAMPS && path.bounce == 0 && !surface.is_subsurface) {
        fl_incident_light headlight = fl_headlight(wo);
        unshadowed += fl_reflected_radiance(fl_bsdf_eval(bsdf, headlight.wi), headlight, 1.0);
    }
    return bsdf;
}

// Adds the radiance that leaves the present surface. The caller has multiplied it by the
// throughput.
void fl_add_surface_radiance(inout fl_path path, vec3 radiance)
{
    if (path.bounce == 0)
        path.direct += radiance;
    else
        path.indirect += fl_clamp_firefly(radiance, path.bounce);
}

// Samples the BSDF for the path's next ray. Returns false if the path ends instead.
bool fl_scatter(inout fl_sampler rng, inout fl_path path, fl_surface surface, fl_bsdf bsdf,
                out fl_ray ray)
{
    vec2 u_choices = fl_next_2d(rng); // x for the lobe, y for the roulette
    fl_scattered scattered = fl_bsdf_sample(bsdf, u_choices.x, fl_next_2d(rng));
    path.throughput *= scattered.weight;
    path.bsdf_pdf = scattered.pdf;
    // After a diffuse bounce, later surfaces are regularised and the ray sees less detail.
    if (!scattered.is_specular) path.min_alpha = fl_regularised_alpha;
    float blur = fl_diffuse_blur * (scattered.is_specular ? bsdf.alpha : 1.0);
    ray = fl_spawn_scattered(surface, scattered, blur, path.medium);
    path.met_glass = FL_HAS_GLASS && scattered.is_specular &&
                     (bsdf.is_glass_exit || bsdf.transmission_chance > 0.0);
    if (FL_HAS_GLASS && (scattered.is_refracted || bsdf.is_glass_exit)) {
        // Shadow rays pass glass. So if the path has had a diffuse bounce, that surface has counted
        // the lights beyond the glass already, and this ray must not find them again.
        path.bsdf_pdf = fl_no_pdf;
        path.seeks_lights = path.seeks_lights && path.min_alpha == 0.0;
    } else {
        path.seeks_lights = fl_seeks_lights(bsdf);
    }

    // Russian roulette: end a dim path at random, and brighten the survivors to make up for it.
    float survival = fl_survival_chance(path.throughput, path.bounce);
    if (!(u_choices.y < survival)) return false; // NaN ends it too
    path.throughput /= survival;
    return true;
}

// Adds radiance that the path's ray has found, times the throughput. With `may_be_direct`, it
// counts as direct light if the path has not bounced yet.
void fl_add_found_radiance(inout fl_path path, vec3 radiance, bool may_be_direct)
{
    // A light behind rough glass is found too seldom to go without the clamp.
    bool is_refracted = FL_HAS_GLASS && path.bsdf_pdf == fl_no_pdf;
    radiance = fl_clamp_firefly(radiance, is_refracted ? 1 : path.bounce);
    if (may_be_direct && path.bounce == 0)
        path.direct += radiance;
    else
        path.indirect += radiance;
}

// Whether the surface that the path's ray hits is to be shaded.
bool fl_may_bounce(fl_path path)
{
    return path.met_glass ? path.glass_bounces < fl_lights().max_glass_bounces
                          : path.bounce < fl_lights().max_bounces;
}

// Applies all that the path's ray passes on its way to `hit`: absorption in glass, listed lights
// and fog, and the sky if the ray leaves the scene.
void fl_follow_ray(inout fl_path path, fl_ray ray, fl_hit hit)
{
    path.throughput *= fl_glass_transmittance(path.medium, hit);
    if (FL_HAS_LISTED_LIGHTS && path.seeks_lights) {
        vec3 lights = fl_lights_along(ray, fl_distance_to_hit(hit), path.bsdf_pdf, false);
        fl_add_found_radiance(path, path.throughput * lights, true);
    }
    // Only sharp reflections and refractions show the fog.
    if (FL_HAS_ATMOSPHERE && path.seeks_lights && path.min_alpha == 0.0 && path.medium == fl_air) {
        vec3 fog = fl_fog_along(ray, hit, path.throughput);
        fl_add_found_radiance(path, fog, path.met_glass);
    }
    // A path that glass has trapped is let out to the sky, or the glass would have black edges.
    if (!hit.found || (path.met_glass && !fl_may_bounce(path))) {
        vec3 escaped = fl_escaped_radiance(ray.direction, path.bsdf_pdf, path.seeks_lights);
        fl_add_found_radiance(path, path.throughput * escaped, path.met_glass);
    }
}

void fl_count_bounce(inout fl_path path)
{
    if (path.met_glass)
        path.glass_bounces++;
    else
        path.bounce++;
}

// Follows a path on from the surface that `ray` hit, to its end.
fl_path fl_trace_path(inout fl_sampler rng, fl_ray ray, fl_surface surface)
{
    fl_path path = fl_start_path();
    [[dont_unroll]] for (;;) {
        vec3 outgoing;
        fl_bsdf bsdf = fl_path_bsdf(rng, path, surface, -ray.direction, outgoing);
        // Next-event estimation. The loop stays rolled, so that the lights share one copy of the
        // estimator.
        [[dont_unroll]] for (int light = 0; light < fl_light_count; light++) {
            vec2 u = fl_next_2d(rng);
            if (fl_has_light(light)) {
                fl_light_connection connection = fl_connect_to_light(rng, light, u, surface, bsdf);
                bool arrives = true;
                if (connection.needs_shadow_ray)
                    arrives = !fl_is_occluded(connection.ray, connection.distance);
                if (arrives) outgoing += connection.radiance;
            }
        }
        fl_add_surface_radiance(path, path.throughput * outgoing);

        // Sample the BSDF, and go on to the next surface.
        if (!fl_scatter(rng, path, surface, bsdf, ray)) break;
        fl_hit hit = fl_intersect_secondary(ray);
        fl_follow_ray(path, ray, hit);
        if (!hit.found || !fl_may_bounce(path)) break;
        fl_count_bounce(path);
        surface = fl_surface_at(ray, hit);
    }
    return path;
}

#endif
