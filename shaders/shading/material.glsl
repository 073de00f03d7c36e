// What a surface is made of: a diffuse body under a glossy coat, or a metal.
#ifndef FL_SHADING_MATERIAL_GLSL
#define FL_SHADING_MATERIAL_GLSL

#include "core/uniforms.glsl"
#include "sdf/formula.glsl"
#include "shading/palette.glsl"
#include "trace/surface.glsl"

struct fl_material {
    vec3 albedo;    // of the body; black in a metal
    vec3 f0;        // the coat's reflectance at normal incidence
    float alpha;    // GGX's roughness, of the coat
    vec3 emission;  // radiance
    bool is_mirror; // direct light traces a ray for the coat
};

fl_material fl_material_at(fl_surface surface)
{
    fl_material_uniforms settings = fl_material_settings();
    float position = fl_gradient_position(fl_palette_coordinate(surface));
    fl_material material;
    material.albedo = fl_gradient(position);
    material.f0 = vec3(settings.specular);
    material.emission = vec3(0.0);
    material.is_mirror = false;

    bool is_painted = FL_HAS_OTHER_COLOURS && settings.colour_source == FL_COLOUR_BY_FORMULA;
    if (is_painted && !surface.on_ground)
        material.albedo = clamp(fl_formula_colour(surface.point, surface.normal), 0.0, 1.0);

    if (FL_HAS_EMISSION) {
        const float fade = 0.05; // outside the band, in lengths of the gradient
        vec2 band = settings.emission_band;
        float inside = min(position - band.x, band.y - position);
        material.emission = material.albedo * settings.emission * smoothstep(-fade, 0.0, inside);
    }

    float roughness = settings.roughness;
    float reflection = settings.reflection;
    float metalness = settings.metalness;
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
        material.is_mirror = metalness + reflection > 0.0;
        material.f0 = mix(max(material.f0, reflection), material.albedo, metalness);
        material.albedo *= 1.0 - metalness;
    }
    material.alpha = roughness * roughness;
    return material;
}

// The colour that the surface seems to have: that of its body, under what a mirror reflects.
vec3 fl_apparent_albedo(fl_material material)
{
    return material.is_mirror ? mix(material.albedo, vec3(1.0), material.f0) : material.albedo;
}

#endif
