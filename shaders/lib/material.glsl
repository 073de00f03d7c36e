// What a surface is made of: a matt body under a glossy coat, or a metal.

struct fl_material {
    vec3 albedo;   // of the body; black in a metal
    vec3 gloss;    // the coat's reflectance, seen head on
    float width;   // of the coat's highlights: GGX's alpha
    vec3 emission;
    bool mirrors;  // direct light traces a ray for the coat
};

// From 0 to 1. The gradient runs there and back, so that it has no seam however far the tint goes.
float fl_gradient_place(float tint)
{
    float along = tint * fl_frame.gradient_scale + fl_frame.gradient_offset;
    float folded = 1.0 - abs(2.0 * fract(0.5 * along) - 1.0);
    return fl_magnitude_is_below(along, 1e30) ? folded : 0.0;
}

vec3 fl_gradient(float place)
{
    place *= float(fl_frame.gradient_last);
    int below = clamp(int(place), 0, fl_frame.gradient_last), above = min(below + 1, fl_frame.gradient_last);
    return mix(fl_frame.gradient[below].rgb, fl_frame.gradient[above].rgb, fract(place));
}

fl_material fl_material_at(fl_surface surface)
{
    float place = fl_gradient_place(surface.tint), roughness = fl_frame.roughness;
    float metalness = fl_frame.metalness, reflection = fl_frame.reflection;
    fl_material m = fl_material(fl_gradient(place), vec3(fl_frame.specular), 0.0, vec3(0.0), false);
#if FL_HAS_OTHER_COLOURS
    if (fl_frame.colour_source == FL_COLOUR_BY_FORMULA && !surface.on_ground)
        m.albedo = clamp(fl_formula_colour(surface.point, surface.normal), 0.0, 1.0);
#endif
#if FL_HAS_EMISSION
    vec2 inside = vec2(place - fl_frame.emission_band.x, fl_frame.emission_band.y - place);
    m.emission = m.albedo * fl_frame.emission * smoothstep(-0.05, 0.0, min(inside.x, inside.y));
#endif
    if (surface.on_ground) {
        m = fl_material(fl_frame.ground_colour, vec3(0.0), 0.0, vec3(0.0), false);
        roughness = fl_frame.ground_roughness;
        reflection = fl_frame.ground_reflection;
        metalness = 0.0;
    }
#if FL_HAS_MIRRORS
    m.mirrors = metalness + reflection > 0.0;
    m.gloss = mix(max(m.gloss, reflection), m.albedo, metalness);
    m.albedo *= 1.0 - metalness;
#endif
    m.width = roughness * roughness;
    return m;
}

// The coat's reflectance, which grows towards a grazing view (Schlick 1994). No coat has none.
vec3 fl_fresnel(fl_material m, float facing)
{
    float away = 1.0 - clamp(facing, 0.0, 1.0), away_squared = away * away;
    vec3 grazing = min(25.0 * m.gloss, max(m.gloss, 1.0 - sqrt(m.width)));
    return mix(m.gloss, grazing, away_squared * away_squared * away);
}
