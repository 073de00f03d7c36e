// Direct light in a scene with glass. A ray follows every refraction, and so needs no random choice
// between that and reflection. Of the reflections, only the first one of the camera's ray is
// traced.
#ifndef FL_SHADING_DIRECT_GLASS_GLSL
#define FL_SHADING_DIRECT_GLASS_GLSL

#include "shading/direct_light.glsl"
#include "shading/glass.glsl"

// A ray that is still to be traced. There is none while its throughput is zero.
struct fl_branch {
    fl_ray ray;
    vec3 throughput;
    int medium;       // the material of the glass that the ray is in, or fl_air
    bool sees_lights; // the ray is tested against the listed lights
};

// Returns the branch that continues `from` in the scattered direction.
fl_branch fl_branch_off(fl_branch from, fl_surface surface, fl_scattered scattered,
                        bool sees_lights)
{
    from.ray = fl_spawn_scattered(surface, scattered, 0.0, from.medium);
    from.throughput *= scattered.weight;
    from.sees_lights = sees_lights;
    return from;
}

// Returns the radiance of the surface that `branch` has hit, and moves the branch on through it.
// Its reflection goes into `waiting`, unless one has been traced already.
vec3 fl_light_branch(inout fl_sampler rng, float depth, fl_surface surface, inout fl_branch branch,
                     inout fl_branch waiting, inout bool has_reflected)
{
    vec3 wo = -branch.ray.direction, radiance = vec3(0.0);
    vec2 u = fl_next_2d(rng);
    fl_bsdf bsdf;
    if (surface.is_glass_exit) {
        bsdf = fl_kelemen_bsdf(fl_material_at(surface), wo);
    } else {
        fl_lit_surface lit = fl_light_surface(rng, depth, wo, surface);
        bsdf = lit.bsdf;
        radiance = branch.throughput * lit.radiance;
        fl_branch reflection =
            fl_branch_off(branch, surface, fl_bsdf_sample(bsdf, 0.0, u), fl_mirrors_lights(bsdf));
        if (has_reflected) {
            // fl_guessed_reflection hides half of the sky. Glass is mostly in the open, so undo
            // that.
            float open = bsdf.transmitted != vec3(0.0) ? 2.0 : 1.0;
            radiance +=
                reflection.throughput * open * fl_guessed_reflection(reflection.ray.direction);
        } else if (lit.is_mirror) {
            waiting = reflection;
            has_reflected = true;
        }
    }
    // A `u_lobe` of one refracts wherever that is possible. An opaque surface transmits nothing,
    // and so ends the branch.
    branch = fl_branch_off(branch, surface, fl_sample_glass(bsdf, 1.0, u), FL_HAS_LISTED_LIGHTS);
    return radiance;
}

// Returns the radiance along a camera ray that hit `surface`. It follows the refracted branch to
// its end, and then the one reflection that was set aside.
vec3 fl_light_with_glass(inout fl_sampler rng, fl_ray ray, float depth, fl_surface surface)
{
    fl_branch branch = fl_branch(ray, vec3(1.0), fl_air, false), waiting = branch;
    waiting.throughput = vec3(0.0);
    bool has_reflected = false;
    int surfaces_left = fl_lights().max_glass_bounces;
    vec3 radiance = vec3(0.0);
    [[dont_unroll]] for (;;) {
        if (branch.throughput != vec3(0.0))
            radiance += fl_light_branch(rng, depth, surface, branch, waiting, has_reflected);
        if (!(fl_max_component(branch.throughput) > 0.0)) {
            if (!(fl_max_component(waiting.throughput) > 0.0)) break;
            branch = waiting;
            waiting.throughput = vec3(0.0);
            surfaces_left = fl_lights().max_glass_bounces;
        }

        fl_hit hit = fl_intersect_secondary(branch.ray);
        branch.throughput *= fl_glass_transmittance(branch.medium, hit);
        // A ray that glass has trapped is let out to the sky, or the glass would have black edges.
        if (surfaces_left-- == 0) hit.found = false;
        radiance +=
            fl_specular_ray_radiance(branch.ray, hit, branch.sees_lights, branch.throughput);
        if (hit.found)
            surface = fl_surface_at(branch.ray, hit);
        else
            branch.throughput = vec3(0.0);
        depth = fl_no_depth;
    }
    return radiance;
}

#endif
