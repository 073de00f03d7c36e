// Path tracing. At each surface the path aims one ray at each light and scatters one onwards. Both
// can find the sun or the environment, so each is weighted by how likely it was to (Veach 1997).

const int fl_sun_light = 0, fl_environment_light = 1, fl_first_lamp = 2;
const float fl_certain = 1e18;   // the density of a light that no scattered ray can find
const float fl_matt_blur = 3e-3; // radians; nobody sees finer detail in a matt surface's light

// The two lobes of a surface, for one direction of view. Their colours add up to at most one.
struct fl_lobes {
    vec3 normal, to_eye;
    vec3 matt, glossy;
    float width;
    float glossy_chance;
};

fl_lobes fl_lobes_of(fl_material m, vec3 normal, vec3 to_eye)
{
    // A rough fractal's normal may lean away from the ray that found it.
    normal = normalize(normal + to_eye * max(0.02 - dot(normal, to_eye), 0.0));
    vec3 glossy = fl_fresnel(m, dot(normal, to_eye)), matt = m.albedo * (1.0 - glossy);
    float chance = dot(glossy, vec3(1.0)) / max(dot(glossy + matt, vec3(1.0)), 1e-9);
    return fl_lobes(normal, to_eye, matt, glossy, m.width, chance);
}

// Returns the reflectance times the cosine, and the density with which a scattered ray goes there.
vec4 fl_respond(fl_lobes lobes, vec3 leaving)
{
    float matt = dot(lobes.normal, leaving) / fl_pi;
    if (!(matt > 0.0)) return vec4(0.0);
    float glossy = fl_glossy_density(lobes.normal, lobes.to_eye, leaving, lobes.width);
    return vec4(lobes.matt * matt + lobes.glossy * glossy, mix(matt, glossy, lobes.glossy_chance));
}

// The power heuristic.
float fl_share_of(float density, float rival)
{
    float ratio = rival / max(density, 1e-18);
    return 1.0 / (1.0 + min(ratio * ratio, 1e30));
}

float fl_sun_density()
{
    return fl_frame.shadow_sharpness > 0.0 ? 1.0 / (2.0 * fl_pi * fl_frame.sun_cap) : fl_certain;
}

// Chooses a point of a light. Its irradiance is already divided by the density of that choice.
fl_lamplight fl_aim_at(int light, fl_real3 point, out float density)
{
    vec2 random = fl_random_pair();
    density = fl_certain;
    if (light == fl_sun_light) {
        density = fl_sun_density();
        return fl_lamplight(fl_direction_in_cone(fl_frame.sun_direction, fl_frame.sun_cap, random),
                            fl_frame.shadow_reach, fl_frame.sun);
    }
    if (light == fl_environment_light) {
        if (!fl_has_environment()) return fl_lamplight(vec3(0.0), 0.0, vec3(0.0));
        vec3 direction = fl_sample_environment(random);
        density = max(fl_environment_density(direction), 1e-18);
        return fl_lamplight(direction, 1e30, fl_sky(direction) / density);
    }
    return fl_lamp_from(light - fl_first_lamp, point, fl_direction_in_cone(vec3(0, 0, 1), 2.0, random));
}

vec3 fl_gather_lights(fl_surface surface, fl_lobes lobes)
{
    const int lights = FL_HAS_LAMPS != 0 ? fl_first_lamp + FL_LAMPS : 1 + FL_HAS_ENVIRONMENT;
    vec3 sum = vec3(0.0);
    [[dont_unroll]] for (int i = 0; i < lights; i++) {
        float density;
        fl_lamplight light = fl_aim_at(i, surface.point, density);
        vec4 response = fl_respond(lobes, light.direction);
        vec3 gain = response.rgb * light.irradiance * fl_share_of(density, response.w);
        bool is_blocked = gain == vec3(0.0);
        if (!is_blocked && (fl_frame.shadow_sharpness > 0.0 || i == fl_environment_light))
            is_blocked = fl_trace_onwards(fl_ray_from(surface, light.direction, fl_matt_blur),
                                          light.distance).found;
        if (!is_blocked) sum += gain;
    }
    return sum;
}

// What a scattered ray finds when it meets nothing.
vec3 fl_escaped_light(vec3 direction, float density)
{
    vec3 light = fl_sky(direction), off_sun = direction - fl_frame.sun_direction;
    if (fl_has_environment()) light *= fl_share_of(density, fl_environment_density(direction));
    if (dot(off_sun, off_sun) < 2.0 * fl_frame.sun_cap && fl_frame.shadow_sharpness > 0.0)
        light += fl_frame.sun * fl_sun_density() * fl_share_of(density, fl_sun_density());
    return light;
}

// A rare bright path would leave a speck that takes thousands of samples to fade.
vec3 fl_tame(vec3 light, int bounce)
{
    float peak = max(light.r, max(light.g, light.b));
    return bounce > 0 && peak > fl_frame.brightest_bounce ? light * (fl_frame.brightest_bounce / peak)
                                                          : light;
}

// The light that comes along `ray` from the surface that it hit.
vec3 fl_follow_path(fl_ray ray, fl_surface surface)
{
    vec3 light = vec3(0.0), carried = vec3(1.0);
    float least_width = 0.0;
    [[dont_unroll]] for (int bounce = 0;; bounce++) {
        fl_material m = fl_material_at(surface);
        m.width = max(m.width, least_width);
        fl_lobes lobes = fl_lobes_of(m, surface.normal, -ray.direction);
        vec3 found = m.emission + fl_gather_lights(surface, lobes);
        if (FL_HAS_LAMPS != 0 && bounce == 0)
            found += fl_respond(lobes, lobes.to_eye).rgb * fl_frame.headlight;
        light += fl_tame(carried * found, bounce);

        vec2 choices = fl_random_pair(), random = fl_random_pair();
        bool is_glossy = choices.x < lobes.glossy_chance;
        vec3 leaving = is_glossy ? fl_scatter_glossy(lobes.normal, lobes.to_eye, m.width, random)
                                 : fl_scatter_matt(lobes.normal, random);
        vec4 response = fl_respond(lobes, leaving);
        carried *= response.rgb / max(response.w, 1e-18);
        // Russian roulette: a dim path ends, or goes on as bright as all those that it stands for.
        float survival = min(max(carried.r, max(carried.g, carried.b)) * (bounce > 0 ? 2.0 : 1e3), 1.0);
        if (!(choices.y < survival)) break;
        carried /= survival;
        // Seen from a matt surface, a sharp highlight would be a speck too.
        if (!is_glossy) least_width = 0.1;

        ray = fl_ray_from(surface, leaving, fl_matt_blur * (is_glossy ? m.width : 1.0));
        fl_hit hit = fl_trace_onwards(ray, 1e30);
        if (!hit.found) light += fl_tame(carried * fl_escaped_light(leaving, response.w), bounce);
        if (!hit.found || bounce == fl_frame.bounces) break;
        surface = fl_surface_at(ray, hit);
    }
    return light;
}
