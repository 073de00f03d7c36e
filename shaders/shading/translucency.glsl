// Translucency, as a random walk of one step beneath the surface. If that step leaves the solid,
// the light is gathered where it does. So thin parts glow with what shines on their far side, thick
// ones stay as they are, and no energy is added.
#ifndef FL_SHADING_TRANSLUCENCY_GLSL
#define FL_SHADING_TRANSLUCENCY_GLSL

#include "core/sampler.glsl"
#include "core/warps.glsl"
#include "shading/material.glsl"
#include "trace/interior.glsl"
#include "trace/secondary_ray.glsl"

// Takes the step beneath the surface, with the probability that the material's translucency gives.
// If the step leaves the solid, this moves `surface` and `wo` to that place, and returns the
// transmittance on the way. Otherwise it changes neither, and returns one.
vec3 fl_scatter_subsurface(inout fl_sampler rng, inout fl_surface surface, inout vec3 wo)
{
    fl_material_uniforms settings = fl_material_settings(fl_material_index(surface));
    vec2 u_choices = fl_next_2d(rng), u_direction = fl_next_2d(rng);
    if (surface.on_ground || settings.transmission > 0.0 || u_choices.x >= settings.translucency)
        return vec3(1.0);

    // Choose a direction, and a length from the exponential distribution.
    vec3 inwards = fl_sample_cosine_hemisphere(-surface.normal, u_direction);
    fl_ray ray = fl_spawn_at_boundary(surface, inwards, 0.0, true);
    float free_path = -settings.translucency_depth * log(1.0 - u_choices.y);
    const int max_steps = 64;
    fl_hit exit = fl_march_interior(ray, free_path, max_steps, fl_opaque);
    if (FL_COUNTING) fl_count_as(FL_WORK_BOUNCES);
    if (!exit.found || exit.out_of_steps) return vec3(1.0);

    // Each mean free path multiplies the light by the albedo. The floor keeps pow defined.
    vec3 albedo = max(fl_material_at(surface).albedo, 1e-6);
    exit.part = fl_opaque;
    surface = fl_surface_at(ray, exit);
    surface.is_subsurface = true;
    wo = surface.normal;
    return pow(albedo, vec3(exit.t / settings.translucency_depth));
}

#endif
