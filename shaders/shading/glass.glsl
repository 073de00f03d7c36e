// Keeping track of the glass that a ray is in. Pieces that touch count as one, which has the
// material of the piece where the ray went in.
#ifndef FL_SHADING_GLASS_GLSL
#define FL_SHADING_GLASS_GLSL

#include "shading/bsdf.glsl"
#include "shading/material.glsl"
#include "trace/secondary_ray.glsl"

const int fl_air = -1; // the medium of a ray that is in no glass; others are materials' numbers

// The ray that leaves a surface in the scattered direction. This brings `medium` up to date.
fl_ray fl_spawn_scattered(fl_surface surface, fl_scattered scattered, float blur, inout int medium)
{
    if (FL_HAS_GLASS && (scattered.is_refracted || surface.is_glass_exit)) {
        if (scattered.is_refracted)
            medium = surface.is_glass_exit ? fl_air : fl_material_index(surface);
        return fl_spawn_at_boundary(surface, scattered.wi, blur, scattered.is_refracted);
    }
    fl_ray ray = fl_spawn_ray(surface, scattered.wi, blur);
    if (FL_HAS_GLASS && medium != fl_air) ray.part = fl_glass;
    return ray;
}

// Returns the medium's transmittance between a ray's origin and its hit, by Beer's law.
vec3 fl_glass_transmittance(int medium, fl_hit hit)
{
    if (!FL_HAS_GLASS || medium == fl_air) return vec3(1.0);
    return exp(-fl_material_settings(medium).absorption * (hit.found ? hit.t : fl_marching().far));
}

#endif
