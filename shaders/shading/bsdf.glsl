// How a surface scatters light: one interface over two models. The integrator chooses the model
// when it makes the BSDF, so the driver compiles only that one.
#ifndef FL_SHADING_BSDF_GLSL
#define FL_SHADING_BSDF_GLSL

#include "core/common.glsl"
#include "core/warps.glsl"
#include "shading/material.glsl"
#include "shading/microfacet.glsl"

// A Lambertian lobe and a GGX lobe that together conserve energy. The path tracer uses it.
const int fl_layered_model = 0;
// Direct light's cheaper approximation: GGX's highlight with the visibility term of Kelemen and
// Szirmay-Kalos 2001. Only a mirror's coat is sampled, and nothing is weighted by a pdf.
const int fl_kelemen_model = 1;

// Keeps the division by a pdf finite.
const float fl_min_pdf = 1e-18;

// The BSDF at one point, for one direction of view.
struct fl_bsdf {
    int model;
    vec3 normal;
    vec3 wo;       // towards the viewer
    vec3 diffuse;  // the albedo of the diffuse lobe
    vec3 specular; // that of the specular lobe when it is sampled; the two add up to at most one
    vec3 f0;       // the coat's reflectance at normal incidence
    float alpha;   // GGX's roughness
    float specular_chance; // the probability of sampling the specular lobe
    // Glass has a third lobe, which is sampled but never evaluated. From within, it is the only
    // lobe.
    vec3 transmitted; // that lobe's albedo
    float transmission_chance;
    float ior;
    bool is_glass_exit;
};

// A coat below this alpha is sharp enough to show the shape of a light.
const float fl_sharp_alpha = 0.09;

// The BSDF times the cosine at `wi` is f * cosine. The layered model finds that product whole, and
// returns it in `f` with a `cosine` of one.
struct fl_bsdf_value {
    vec3 f;
    float cosine;
    float pdf; // with which fl_bsdf_sample chooses `wi`, per unit of solid angle
};

// A direction that was sampled from the BSDF.
struct fl_scattered {
    vec3 wi;
    vec3 weight;      // the BSDF times the cosine, over the pdf
    float pdf;        // per unit of solid angle; zero for glass and in Kelemen's model
    bool is_specular; // which lobe was sampled
    bool is_refracted;
};

// Moves the glass's share of the body's light from the diffuse lobe to its own.
void fl_add_transmission(inout fl_bsdf bsdf, fl_material material)
{
    bsdf.transmitted = bsdf.diffuse * material.transmission;
    bsdf.transmission_chance = 0.0;
    bsdf.ior = material.ior;
    bsdf.is_glass_exit = material.is_glass_exit;
    if (FL_HAS_GLASS) bsdf.diffuse -= bsdf.transmitted;
    if (bsdf.is_glass_exit) bsdf.diffuse = bsdf.specular = vec3(0.0);
}

fl_bsdf fl_layered_bsdf(fl_material material, vec3 wo)
{
    vec3 normal = material.normal;
    // A rough fractal's normal may lean away from the ray that found it, so bend it into view.
    const float min_cosine = 0.02;
    fl_bsdf bsdf;
    bsdf.model = fl_layered_model;
    bsdf.normal = normalize(normal + wo * max(min_cosine - dot(normal, wo), 0.0));
    bsdf.wo = wo;
    bsdf.f0 = material.f0;
    bsdf.alpha = material.alpha;
    // The body gets the light that the coat lets through.
    bsdf.specular = fl_fresnel_schlick(material.f0, material.alpha, dot(bsdf.normal, wo));
    bsdf.diffuse = material.albedo * (1.0 - bsdf.specular);
    // Each lobe is sampled as often as it is bright. A black surface would divide by zero.
    float total = dot(bsdf.specular + bsdf.diffuse, vec3(1.0));
    bsdf.specular_chance = dot(bsdf.specular, vec3(1.0)) / max(total, 1e-9);
    fl_add_transmission(bsdf, material);
    if (FL_HAS_GLASS)
        bsdf.transmission_chance = dot(bsdf.transmitted, vec3(1.0)) / max(total, 1e-9);
    return bsdf;
}

fl_bsdf fl_kelemen_bsdf(fl_material material, vec3 wo)
{
    vec3 normal = material.normal;
    fl_bsdf bsdf;
    bsdf.model = fl_kelemen_model;
    bsdf.normal = normal;
    bsdf.wo = wo;
    bsdf.f0 = material.f0;
    bsdf.alpha = material.alpha;
    bsdf.specular = vec3(0.0);
    if (material.is_mirror)
        bsdf.specular = fl_fresnel_schlick(material.f0, material.alpha, dot(normal, wo));
    bsdf.diffuse = material.albedo * (1.0 - bsdf.specular);
    bsdf.specular_chance = 1.0;
    fl_add_transmission(bsdf, material);
    return bsdf;
}

fl_bsdf_value fl_layered_eval(fl_bsdf bsdf, vec3 wi)
{
    fl_bsdf_value value;
    value.f = vec3(0.0);
    value.cosine = 1.0;
    value.pdf = 0.0;
    float diffuse_pdf = dot(bsdf.normal, wi) / fl_pi;
    if (diffuse_pdf > 0.0) {
        // Each lobe, times the cosine, is defined as its albedo times its own pdf. So it reflects
        // exactly that albedo.
        float specular_pdf = fl_ggx_pdf(bsdf.normal, bsdf.wo, wi, bsdf.alpha);
        value.f = bsdf.diffuse * diffuse_pdf + bsdf.specular * specular_pdf;
        // Sampling picks a lobe at random, so its pdf is the mixture of theirs.
        value.pdf = mix(diffuse_pdf, specular_pdf, bsdf.specular_chance);
        if (FL_HAS_GLASS) value.pdf = max(value.pdf - bsdf.transmission_chance * diffuse_pdf, 0.0);
    }
    return value;
}

fl_bsdf_value fl_kelemen_eval(fl_bsdf bsdf, vec3 wi)
{
    const float min_alpha = 0.02;          // a point light's highlight must be wide enough to see
    const float min_length_squared = 0.05; // limits the highlight against the light
    float alpha = max(bsdf.alpha, min_alpha), alpha_squared = alpha * alpha;
    // The visibility term is one over the squared length of wo + wi, which is 4 (wi . h)^2.
    vec3 halfway = bsdf.wo + wi;
    float length_squared = max(dot(halfway, halfway), min_length_squared);
    // GGX's distribution is alpha^2 / (pi falloff^2).
    float along = dot(bsdf.normal, halfway);
    float falloff = along * along / length_squared * (alpha_squared - 1.0) + 1.0;
    float highlight = alpha_squared / (falloff * falloff * length_squared);

    fl_bsdf_value value;
    value.f = (bsdf.diffuse + bsdf.f0 * highlight) / fl_pi;
    value.cosine = max(dot(bsdf.normal, wi), 0.0);
    value.pdf = 0.0;
    return value;
}

fl_bsdf_value fl_bsdf_eval(fl_bsdf bsdf, vec3 wi)
{
    return bsdf.model == fl_kelemen_model ? fl_kelemen_eval(bsdf, wi) : fl_layered_eval(bsdf, wi);
}

// Samples the glass lobe: it picks one facet, and refracts `wo` there by Snell's law (Walter et al.
// 2007). On the way in, reflection is left to the specular lobe. On the way out, `u_lobe` chooses
// reflection with Fresnel's probability, and beyond the critical angle the ray is always reflected.
fl_scattered fl_sample_glass(fl_bsdf bsdf, float u_lobe, vec2 u)
{
    vec3 normal = faceforward(bsdf.normal, -bsdf.wo, bsdf.normal);
    // No pdf is needed here, so the glass can be perfectly smooth.
    vec3 facet = bsdf.alpha > 0.0 ? fl_ggx_facet(normal, bsdf.wo, bsdf.alpha, u) : normal;
    vec3 bent = refract(-bsdf.wo, facet, bsdf.is_glass_exit ? bsdf.ior : 1.0 / bsdf.ior);
    fl_scattered scattered;
    scattered.is_specular = true;
    scattered.is_refracted = bent != vec3(0.0);
    if (bsdf.is_glass_exit && u_lobe < fl_fresnel_schlick(bsdf.f0, bsdf.alpha, -dot(bent, facet)).g)
        scattered.is_refracted = false;
    scattered.wi = scattered.is_refracted ? fl_keep_on_side(normalize(bent), -normal)
                                          : fl_keep_on_side(reflect(-bsdf.wo, facet), normal);
    scattered.weight = bsdf.is_glass_exit ? vec3(1.0) : bsdf.transmitted;
    scattered.pdf = 0.0;
    return scattered;
}

// Samples a direction for the next ray. `u_lobe` chooses the lobe, and `u` the direction within it.
fl_scattered fl_bsdf_sample(fl_bsdf bsdf, float u_lobe, vec2 u)
{
    fl_scattered scattered;
    scattered.is_refracted = false;
    if (FL_HAS_GLASS && (bsdf.is_glass_exit || u_lobe > 1.0 - bsdf.transmission_chance)) {
        scattered = fl_sample_glass(bsdf, u_lobe, u);
        if (!bsdf.is_glass_exit) scattered.weight /= bsdf.transmission_chance;
    } else if (bsdf.model == fl_kelemen_model) {
        vec3 normal = faceforward(bsdf.normal, -bsdf.wo, bsdf.normal);
        scattered.is_specular = true;
        scattered.wi = fl_ggx_sample(normal, bsdf.wo, bsdf.alpha, u);
        scattered.weight = bsdf.specular;
        scattered.pdf = 0.0;
    } else {
        scattered.is_specular = u_lobe < bsdf.specular_chance;
        scattered.wi = scattered.is_specular ? fl_ggx_sample(bsdf.normal, bsdf.wo, bsdf.alpha, u)
                                             : fl_sample_cosine_hemisphere(bsdf.normal, u);
        // Either lobe could have chosen that direction, so it is weighted by the pdf of both.
        fl_bsdf_value value = fl_layered_eval(bsdf, scattered.wi);
        scattered.weight = value.f / max(value.pdf, fl_min_pdf);
        scattered.pdf = value.pdf;
    }
    return scattered;
}

#endif
