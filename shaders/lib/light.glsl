// The lighting model: a sun, a sky and fog. All light is linear.

vec3 fl_sky(vec3 direction)
{
    float height = dot(direction, fl_frame.sky_up);
    float towards_pole = abs(height) / (abs(height) + 0.25) * 1.25;
    return mix(fl_frame.horizon, height > 0.0 ? fl_frame.zenith : fl_frame.ground, towards_pole);
}

// The mean of the sky over a hemisphere, roughly; exact for a uniform sky.
vec3 fl_sky_around(vec3 normal)
{
    float upwards = 0.5 + 0.5 * dot(normal, fl_frame.sky_up);
    return mix(mix(fl_frame.ground, fl_frame.zenith, upwards), fl_frame.horizon, 0.25);
}

// What hides the sky is not black: it is more of the same surface, lit in part by the sun. Summing
// its reflections of reflections gives a geometric series, and hollows glow in their own colour.
vec3 fl_ambient(vec3 normal, vec3 albedo, float openness)
{
    vec3 returned = 0.7 * albedo * (1.0 - openness);
    return (fl_sky_around(normal) + 0.12 * returned * fl_frame.sun) * openness / (1.0 - returned);
}

// The GGX distribution (Walter et al. 2007) with the visibility of Kelemen and Szirmay-Kalos 2001.
float fl_highlight(vec3 normal, vec3 to_eye)
{
    vec3 halfway = to_eye + fl_frame.sun_direction;
    float length_squared = max(dot(halfway, halfway), 0.05); // four times (sun . halfway)^2
    float facing = dot(normal, halfway);
    float width = max(fl_frame.roughness * fl_frame.roughness, 0.02), width_squared = width * width;
    float falloff = facing * facing / length_squared * (width_squared - 1.0) + 1.0;
    return fl_frame.specular * width_squared / (fl_pi * falloff * falloff * length_squared);
}

vec3 fl_shade(ivec2 pixel, fl_ray ray, fl_surface surface)
{
    float openness = fl_openness(surface);
    float sunlight = max(dot(surface.normal, fl_frame.sun_direction), 0.0);
    if (sunlight > 0.0) sunlight *= fl_sunlight(pixel, surface);

    vec3 albedo = fl_albedo(surface.trap);
    vec3 reflectance = albedo / fl_pi + fl_highlight(surface.normal, -ray.direction);
    vec3 light = reflectance * fl_frame.sun * sunlight;
    light += albedo * fl_ambient(surface.normal, albedo, openness);
    if (fl_frame.fog_density == 0.0) return light;
    return mix(fl_sky(ray.direction), light, exp(-fl_frame.fog_density * surface.t));
}
