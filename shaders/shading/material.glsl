// What a surface is made of: a body of paint or glass under a glossy coat, or a metal.
#ifndef FL_SHADING_MATERIAL_GLSL
#define FL_SHADING_MATERIAL_GLSL

#include "core/srgb.glsl"
#include "core/uniforms.glsl"
#include "sdf/formula.glsl"
#include "sdf/placement.glsl"
#include "shading/palette.glsl"
#include "shading/triplanar.glsl"
#include "trace/surface.glsl"

struct fl_material {
    vec3 normal;        // for shading: the surface's own, with its bump
    vec3 albedo;        // of the body; black in a metal
    vec3 f0;            // the coat's reflectance at normal incidence
    float alpha;        // GGX's roughness, of the coat
    vec3 emission;      // radiance
    bool is_mirror;     // direct light traces a ray for the coat
    float transmission; // the share of the body that is glass
    float ior;          // the index of refraction
    bool is_glass_exit; // it is seen from within
};

// Returns the number of the surface's material, as fl_material_settings takes it.
int fl_material_index(fl_surface surface)
{
    return fl_placement_of(surface.object).material;
}

void fl_apply_textures(inout fl_material material, fl_material_uniforms settings,
                       fl_placement placed, fl_surface surface)
{
    float tile = settings.texture_size;
    fl_texture_place place;
    place.point = vec3(fl_to_local(placed, surface.point)) / tile;
    place.normal = vec3(fl_rotate_to_local(placed, surface.normal));
    place.footprint =
        fl_camera().pixel_slope * surface.footprint_distance / (tile * float(placed.scale));
    if (fl_is_image(settings.texture_image))
        material.albedo *= fl_decode_srgb(fl_triplanar(settings.texture_image, place));
    if (settings.bump != 0.0)
        material.normal =
            fl_rotate_to_world(placed, fl_bumped_normal(settings.bump_image, place, settings.bump));
}

// Glass takes its coat's reflectance from its index of refraction, by Fresnel's equations.
void fl_make_glass(inout fl_material material, fl_material_uniforms settings)
{
    float amplitude = (settings.ior - 1.0) / (settings.ior + 1.0);
    material.transmission = settings.transmission;
    material.ior = settings.ior;
    material.f0 = mix(material.f0, vec3(amplitude * amplitude), settings.transmission);
}

// Returns the material at a point of a surface, with its colours, textures and bump applied.
fl_material fl_material_at(fl_surface surface)
{
    fl_placement placed = fl_placement_of(surface.object);
    fl_material_uniforms settings = fl_material_settings(placed.material);
    // Start with the gradient's colour under a plain coat.
    fl_real3 local = fl_to_local(placed, surface.point);
    float position =
        fl_gradient_position(settings, fl_palette_coordinate(settings, surface.orbit, vec3(local)));
    fl_material material;
    material.normal = surface.normal;
    material.albedo = fl_gradient(placed.material, settings, position);
    material.f0 = vec3(settings.specular);
    material.emission = vec3(0.0);
    material.is_mirror = false;
    material.transmission = 0.0;
    material.ior = 1.0;
    material.is_glass_exit = surface.is_glass_exit;

    // The formula's own colour replaces the gradient's, and a texture multiplies either.
    bool is_painted = FL_HAS_OTHER_COLOURS && settings.colour_source == FL_COLOUR_BY_FORMULA;
    if (is_painted && !surface.on_ground) {
        vec3 normal = vec3(fl_rotate_to_local(placed, surface.normal));
        material.albedo = clamp(fl_formula_colour(surface.object, local, normal), 0.0, 1.0);
        if (FL_HAS_MATERIALS) material.albedo *= settings.tint;
    }
#if FL_HAS_SURFACE_TEXTURES
    if (!surface.on_ground) fl_apply_textures(material, settings, placed, surface);
#endif
    if (FL_HAS_GLASS && !surface.on_ground) fl_make_glass(material, settings);

    // The finish may change along the gradient.
    float roughness = settings.roughness;
    float reflection = settings.reflection;
    float metalness = settings.metalness;
    float emission = settings.emission;
    if (FL_HAS_MATERIALS) {
        vec2 band = settings.change_band;
        float width = band.y != band.x ? band.y - band.x : 1e-9;
        vec3 changes = settings.changes * clamp((position - band.x) / width, 0.0, 1.0);
        roughness = clamp(roughness + changes.x, 0.0, 1.0);
        metalness = clamp(metalness + changes.y, 0.0, 1.0);
        emission = max(emission + changes.z, 0.0);
    }

    // Only a band of the gradient shines.
    if (FL_HAS_EMISSION && !surface.is_glass_exit) {
        const float fade = 0.05; // outside the band, in lengths of the gradient
        vec2 band = settings.emission_band;
        float inside = min(position - band.x, band.y - position);
        material.emission = material.albedo * emission * smoothstep(-fade, 0.0, inside);
    }

    // The ground has a material of its own.
    if (surface.on_ground) {
        fl_ground_uniforms ground = fl_ground();
        material.albedo = ground.albedo;
        material.f0 = vec3(0.0);
        material.emission = vec3(0.0);
        roughness = ground.roughness;
        reflection = ground.reflection;
        metalness = 0.0;
    }

    if (FL_HAS_MIRRORS) {
        // A metal's colour moves from its body to its coat.
        material.is_mirror = metalness + reflection + material.transmission > 0.0;
        material.f0 = mix(max(material.f0, reflection), material.albedo, metalness);
        material.albedo *= 1.0 - metalness;
    }
    if (surface.is_subsurface) {
        material.f0 = vec3(0.0);
        material.is_mirror = false;
    }
    // Squaring makes equal steps of roughness look about equal.
    material.alpha = roughness * roughness;
    return material;
}

// The colour that the surface seems to have: that of its body, under what a mirror reflects.
vec3 fl_apparent_albedo(fl_material material)
{
    return material.is_mirror ? mix(material.albedo, vec3(1.0), material.f0) : material.albedo;
}

#endif
