// The lights, behind one interface. The path tracer samples a point of each, and direct light takes
// the centre of each.
#ifndef FL_SHADING_LIGHT_GLSL
#define FL_SHADING_LIGHT_GLSL

#include "core/common.glsl"
#include "core/eye.glsl"
#include "core/uniforms.glsl"
#include "core/warps.glsl"
#include "shading/bsdf.glsl"
#include "shading/environment.glsl"
#include "shading/sky.glsl"

// Lights are numbered so that those which a scene lacks come last, and loops can end before them.
const int fl_sun_light = 0;
const int fl_environment_light = 1;
const int fl_first_lamp = 2;
const int fl_chosen_light = fl_first_lamp + FL_LAMPS; // one of those in listed_lights.glsl
const int fl_light_count = FL_HAS_LISTED_LIGHTS ? fl_chosen_light + 1
                           : FL_HAS_LAMPS       ? fl_first_lamp + FL_LAMPS
                           : FL_HAS_ENVIRONMENT ? fl_environment_light + 1
                                                : fl_sun_light + 1;

// False for a light that is known to be off when the shader is compiled.
bool fl_has_light(int light)
{
    if (light == fl_environment_light) return FL_HAS_ENVIRONMENT;
    if (light == fl_first_lamp) return FL_HAS_FIRST_LAMP;
    if (light == fl_chosen_light) return FL_HAS_LISTED_LIGHTS;
    return light == fl_sun_light || FL_HAS_SECOND_LAMP;
}

// What one point of a light sends to a point of the scene, if nothing is in the way.
struct fl_incident_light {
    vec3 wi;
    float distance;         // up to which a shadow ray looks
    vec3 radiance_over_pdf; // for a delta light, its irradiance
    float pdf;              // per unit of solid angle; unused for a delta light
    bool is_delta;          // no ray from the BSDF can find this light
};

fl_incident_light fl_delta_light(vec3 wi, float distance, vec3 irradiance)
{
    fl_incident_light incident;
    incident.wi = wi;
    incident.distance = distance;
    incident.radiance_over_pdf = irradiance;
    incident.pdf = 0.0;
    incident.is_delta = true;
    return incident;
}

// Returns the weight for multiple importance sampling, pdf^2 / (pdf^2 + other_pdf^2), in a form
// that cannot overflow.
float fl_mis_power_heuristic(float pdf, float other_pdf)
{
    float ratio = other_pdf / max(pdf, fl_min_pdf);
    return 1.0 / (1.0 + min(ratio * ratio, fl_huge));
}

// Whether the sun and all lamps cast shadows. The environment always does.
bool fl_casts_shadows()
{
    return fl_lights().shadow_sharpness > 0.0;
}

// The pdf with which fl_light_sample chooses a direction `wi` that meets the sun or the
// environment.
float fl_light_pdf(int light, vec3 wi)
{
    if (light == fl_environment_light) return fl_environment_pdf(wi);
    return 1.0 / (2.0 * fl_pi * fl_lights().sun_one_minus_cosine); // over the sun's solid angle
}

// `on_ball` chooses a point of the lamp, in radii from its centre. Rays do not hit lamps, so a lamp
// is a delta light whatever its size.
fl_incident_light fl_lamp_light(int index, fl_real3 point, vec3 on_ball)
{
    fl_lamp_uniforms lamp = fl_lamp(index);
    vec3 to_lamp = lamp.position + on_ball * lamp.radius - fl_from_eye(point);
    float distance_squared = max(dot(to_lamp, to_lamp), 1e-36); // it is a divisor
    // The inverse-square law, which stops growing inside the lamp.
    vec3 irradiance = lamp.intensity / max(distance_squared, lamp.radius * lamp.radius);
    vec3 wi = to_lamp * inversesqrt(distance_squared);
    return fl_delta_light(wi, sqrt(distance_squared), irradiance);
}

// Samples the sun, the environment or a lamp, as seen from `point`. `light` is one of the numbers
// above, but not fl_chosen_light.
fl_incident_light fl_light_sample(int light, fl_real3 point, vec2 u)
{
    fl_light_uniforms lights = fl_lights();
    fl_incident_light incident = fl_delta_light(vec3(0.0), 0.0, vec3(0.0));
    if (light == fl_sun_light) {
        incident.wi = fl_sample_uniform_cone(lights.sun_direction, lights.sun_one_minus_cosine, u);
        incident.distance = lights.shadow_reach;
        incident.radiance_over_pdf = lights.sun_irradiance;
        incident.pdf = fl_light_pdf(fl_sun_light, incident.wi);
        // A ray from the BSDF is always shadowed, so it must not find a sun that casts no shadows.
        incident.is_delta = !fl_casts_shadows();
    } else if (light != fl_environment_light) {
        vec3 on_ball = fl_sample_uniform_cone(vec3(0, 0, 1), fl_whole_sphere, u);
        incident = fl_lamp_light(light - fl_first_lamp, point, on_ball);
    } else if (fl_has_environment()) {
        incident.wi = fl_sample_environment(u);
        incident.distance = fl_huge;
        incident.pdf = max(fl_light_pdf(fl_environment_light, incident.wi), fl_min_pdf);
        incident.radiance_over_pdf = fl_sky_radiance(incident.wi) / incident.pdf;
        incident.is_delta = false;
    }
    return incident;
}

// The sun or a lamp, as if all its light came from its centre.
fl_incident_light fl_light_centre(int light, fl_real3 point)
{
    fl_light_uniforms lights = fl_lights();
    if (light == fl_sun_light)
        return fl_delta_light(lights.sun_direction, lights.shadow_reach, lights.sun_irradiance);
    fl_incident_light incident = fl_lamp_light(light - fl_first_lamp, point, vec3(0.0));
    incident.distance -= fl_lamp(light - fl_first_lamp).radius; // nothing inside it casts a shadow
    return incident;
}

// The headlight shines along the view, so nothing that the viewer sees is in its shadow.
fl_incident_light fl_headlight(vec3 wo)
{
    return fl_delta_light(wo, 0.0, fl_lights().headlight_irradiance);
}

// Whether a ray from the BSDF that leaves the scene in the direction `wi` finds the sun.
bool fl_meets_sun(vec3 wi)
{
    return fl_is_towards_sun(wi) && fl_casts_shadows();
}

// The integrand of the rendering equation: the radiance that a surface reflects of one incident
// light. `weight` is the light's visibility, or its MIS weight.
vec3 fl_reflected_radiance(fl_bsdf_value bsdf, fl_incident_light incident, float weight)
{
    return bsdf.f * incident.radiance_over_pdf * (bsdf.cosine * weight);
}

#endif
