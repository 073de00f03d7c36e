// Direct light: the sun, the lamps and the sky, with occlusion in place of bounces.

// What hides the sky is not black: it is more of the same surface, lit in part by the sun. Summing
// its reflections of reflections gives a geometric series, and hollows glow in their own colour.
vec3 fl_ambient(vec3 normal, vec3 albedo, float openness)
{
    vec3 returned = 0.7 * albedo * (1.0 - openness);
    return (fl_sky_around(normal) + 0.12 * returned * fl_frame.sun) * openness / (1.0 - returned);
}

// The highlight is GGX's, with the visibility of Kelemen and Szirmay-Kalos 2001.
vec3 fl_reflectance(fl_material m, vec3 normal, vec3 to_eye, vec3 to_light)
{
    vec3 halfway = to_eye + to_light;
    float length_squared = max(dot(halfway, halfway), 0.05); // four times (light . halfway)^2
    float facing = dot(normal, halfway), width = max(m.width, 0.02), width_squared = width * width;
    float falloff = facing * facing / length_squared * (width_squared - 1.0) + 1.0;
    return (m.albedo + m.gloss * (width_squared / (falloff * falloff * length_squared))) / fl_pi;
}

vec3 fl_lamps(fl_material m, fl_surface surface, vec3 to_eye)
{
    vec3 light = fl_reflectance(m, surface.normal, to_eye, to_eye) * fl_frame.headlight *
                 max(dot(surface.normal, to_eye), 0.0);
    [[dont_unroll]] for (int i = 0; i < FL_LAMPS; i++) {
        fl_lamplight lamp = fl_lamp_from(i, surface.point, vec3(0.0));
        float lit = dot(surface.normal, lamp.direction);
        if (lit > 0.0 && lamp.irradiance != vec3(0.0)) {
            if (fl_frame.shadow_sharpness > 0.0)
                lit *= fl_soft_shadow(surface.point, lamp.direction, surface.threshold,
                                      lamp.distance - fl_frame.lamps[i].radius, 1.0);
            light += fl_reflectance(m, surface.normal, to_eye, lamp.direction) * lamp.irradiance * lit;
        }
    }
    return light;
}

// `coat` is the share of the mirrored view that the caller should add.
vec3 fl_light_surface(ivec2 pixel, float depth, vec3 to_eye, fl_surface surface, out fl_material m,
                      out vec3 coat)
{
    float openness = fl_openness(surface);
    float sunlight = max(dot(surface.normal, fl_frame.sun_direction), 0.0);
    if (sunlight > 0.0) sunlight *= fl_sunlight(pixel, depth, surface);

    m = fl_material_at(surface);
    coat = m.mirrors ? fl_fresnel(m, dot(surface.normal, to_eye)) : vec3(0.0);
    m.albedo *= 1.0 - coat;
    vec3 light = fl_reflectance(m, surface.normal, to_eye, fl_frame.sun_direction) * fl_frame.sun;
    light = light * sunlight + m.albedo * fl_ambient(surface.normal, m.albedo, openness);
#if FL_HAS_LAMPS
    light += fl_lamps(m, surface, to_eye) * mix(openness, 1.0, 0.3);
#endif
#if FL_HAS_EMISSION
    light += m.emission;
#endif
    return light;
}

vec3 fl_shade(ivec2 pixel, fl_ray ray, float depth, fl_surface surface)
{
    fl_material m;
    vec3 coat;
#if FL_HAS_MIRRORS
    // One loop for the surface and its reflection, so that the program holds one copy of it all.
    vec3 light = vec3(0.0), carried = vec3(1.0);
    [[dont_unroll]] for (int bounce = 0; bounce < 2; bounce++) {
        light += carried * fl_light_surface(pixel, depth, -ray.direction, surface, m, coat);
        if (!m.mirrors) break;
        carried *= coat;
        vec3 normal = faceforward(surface.normal, ray.direction, surface.normal);
        ray = fl_ray_from(surface, fl_scatter_glossy(normal, -ray.direction, m.width, fl_random_pair()), 0.0);
        if (bounce > 0) return light + carried * 0.5 * fl_sky_around(ray.direction);
        fl_hit hit = fl_trace_onwards(ray, 1e30);
        if (!hit.found) return light + carried * min(fl_sky(ray.direction), fl_frame.brightest_bounce);
        surface = fl_surface_at(ray, hit);
        depth = -1.0;
    }
    return light;
#else
    return fl_light_surface(pixel, depth, -ray.direction, surface, m, coat);
#endif
}
