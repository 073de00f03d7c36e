// The GGX microfacet lobe. Here and in all of shading/, `wo` points from the surface towards the
// viewer and `wi` towards the light. Both have unit length and are in world space.
#ifndef FL_SHADING_MICROFACET_GLSL
#define FL_SHADING_MICROFACET_GLSL

#include "core/common.glsl"
#include "core/warps.glsl"

// A perfect mirror has no pdf, so it is treated as this smooth.
const float fl_min_ggx_alpha = 1e-3;

// The reflectance of a coat, which grows towards a grazing view (Schlick 1994).
vec3 fl_fresnel_schlick(vec3 f0, float alpha, float cosine)
{
    // At grazing incidence a rough coat stays below one, and no coat at all stays at zero: the
    // reflectance fades out when f0 is below that of common dielectrics.
    const float per_dielectric_f0 = 1.0 / 0.04;
    vec3 f90 = min(per_dielectric_f0 * f0, max(f0, 1.0 - sqrt(alpha)));
    // Blend from f0 to f90 by (1 - cosine)^5.
    float away = 1.0 - clamp(cosine, 0.0, 1.0), away_squared = away * away;
    return mix(f0, f90, away_squared * away_squared * away);
}

// The distribution of the facets' normals (Walter et al. 2007). `halfway` may have any length.
float fl_ggx_ndf(vec3 normal, vec3 halfway, float alpha)
{
    float along = dot(normal, halfway);
    vec3 across = halfway - normal * along;
    // sin^2 / alpha^2 + cos^2. Taking the sine from a vector keeps the digits of a narrow lobe.
    float falloff = (dot(across, across) / (alpha * alpha) + along * along) /
                    max(dot(halfway, halfway), 1e-20);
    return along > 0.0 ? 1.0 / (fl_pi * alpha * alpha * falloff * falloff) : 0.0;
}

// Scales the part of `v` that lies along the surface, and normalises the result.
vec3 fl_scale_tangent(vec3 v, vec3 normal, float factor)
{
    return normalize(mix(normal * dot(v, normal), v, factor));
}

// Returns the normal of one of the facets that are visible from `wo` (Dupuy and Benyoub 2023).
vec3 fl_ggx_facet(vec3 normal, vec3 wo, float alpha, vec2 u)
{
    alpha = max(alpha, fl_min_ggx_alpha);
    // Go to the space in which the facets form a hemisphere.
    vec3 view = fl_scale_tangent(wo, normal, alpha);
    // There, a visible normal is halfway between the view and a uniform point of a spherical cap.
    vec3 facet = view + fl_sample_uniform_cone(normal, 1.0 + dot(view, normal), u);
    return fl_scale_tangent(facet, normal, alpha); // and come back
}

// Mirrors a direction that is on the wrong side of the surface, so that a rough one loses no light.
vec3 fl_keep_on_side(vec3 wi, vec3 side)
{
    return wi - 2.0 * min(dot(wi, side), 0.0) * side;
}

// Returns `wi`: the mirror image of `wo` in a facet that fl_ggx_facet chooses.
vec3 fl_ggx_sample(vec3 normal, vec3 wo, float alpha, vec2 u)
{
    return fl_keep_on_side(reflect(-wo, fl_ggx_facet(normal, wo, alpha, u)), normal);
}

// The pdf of fl_ggx_sample, per unit of solid angle.
float fl_ggx_pdf(vec3 normal, vec3 wo, vec3 wi, float alpha)
{
    alpha = max(alpha, fl_min_ggx_alpha);
    // Two facets lead to `wi`: one directly, and one by a ray that was turned back out.
    float ndf = fl_ggx_ndf(normal, wo + wi, alpha) +
                fl_ggx_ndf(normal, wo + reflect(wi, normal), alpha);
    // D G1 / (4 cos), with Smith's masking G1 written out.
    float cosine = dot(normal, wo);
    return ndf / (2.0 * (cosine + sqrt(mix(cosine * cosine, 1.0, alpha * alpha))));
}

#endif
