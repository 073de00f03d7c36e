/* The lights and the air of a .fract file, as nearly as Floret's allow. Mandelbulber leaves out
 * Lambert's 1 / pi, so each light is pi times as strong here. */
#include "import/fract_parts.h"

#include <stdlib.h>

enum { DIRECTIONAL, POINT, SPOT, PROJECTION, BEAM };

/* These read a key of the light `number`, with the draft `d`. */
#define FLAG(key, initial) fract_flag(d->file, NAME("light%d_%s", number, key), initial)
#define NUMBER(key, initial) fract_number(d->file, NAME("light%d_%s", number, key), initial)
#define VECTOR(key, initial) fract_vector(d->file, NAME("light%d_%s", number, key), initial)

/* Of lights 1 to 5, and then of all others. */
static const struct light_defaults {
    double intensity;
    double3 position;
    const char *colour;
} defaults[] = {{1, {0, 0, 0}, "ffff ffff ffff"},      {0.325, {3, -3, 3}, "b2c1 d181 e86a"},
                {0.25, {-3, -3, 0}, "f59b da0a c3a3"}, {0.75, {-3, 3, -1}, "fd74 fda0 bed0"},
                {0.5, {0, -1, -3}, "cde0 f41c b256"},  {1, {0, 0, 0}, "ffff ffff ffff"}};

static const struct light_defaults *defaults_of(int number)
{
    return &defaults[MIN((size_t)number, COUNT_OF(defaults)) - 1];
}

static double3 mix(double3 a, double3 b, double share)
{
    return double3_add(a, double3_scale(double3_subtract(b, a), fmin(fmax(share, 0), 1)));
}

/* ---- Lights ---- */

static int type_of(fract_draft *d, int number)
{
    return fract_choice(d->file, FRACT_MAIN, NAME("light%d_type", number),
                        "directional point spot projection beam",
                        number == 1 ? DIRECTIONAL : POINT);
}

static double intensity_of(fract_draft *d, int number)
{
    return NUMBER("intensity", defaults_of(number)->intensity) *
           fract_number(d->file, "all_lights_intensity", 1);
}

static double3 colour_of(fract_draft *d, int number)
{
    return fract_colour(d->file, NAME("light%d_color", number), defaults_of(number)->colour);
}

/* Turns a light's right, forward and up into the world's. They may be the camera's. */
static double3 in_world(fract_draft *d, int number, double3 v)
{
    if (!FLAG("relative_position", number == 1)) return v;
    fract_view view = fract_view_of(d->file);
    return double3_add(double3_scale(view.right, v.x),
                       double3_add(double3_scale(view.forward, v.y), double3_scale(view.up, v.z)));
}

static double3 towards_light(fract_draft *d, int number)
{
    double3 angles = double3_scale(
        VECTOR("rotation", number == 1 ? ((double3){-45, 45, 0}) : (double3){0}), PI / 180);
    return in_world(
        d, number,
        (double3){cos(angles.y) * sin(angles.x), -cos(angles.y) * cos(angles.x), sin(angles.y)});
}

static void put_sun(fract_draft *d)
{
    const int number = 1;
    bool is_on = FLAG("enabled", true) && type_of(d, number) == DIRECTIONAL;
    draft_number(d, "light.sun_strength", is_on ? PI * intensity_of(d, number) : 0);
    draft_colour(d, "light.sun_colour", colour_of(d, number));
    draft_vector(d, "light.sun_direction", towards_light(d, number));
    draft_number(d, "light.shadows", FLAG("cast_shadows", true));
    draft_number(d, "light.shadow_softness", NUMBER("soft_shadow_cone", 1));
    if (FLAG("penetrating", true)) { /* Its shadows fade over the height of the view. */
        draft_number(d, "light.shadow_fade", true);
        draft_number(d, "light.shadow_reach", fract_view_of(d->file).height);
    }
    /* Its lit air has this radiance in each unit of length. Floret's shafts have about a sixth of
     * theirs in each distance to the target. */
    if (is_on && FLAG("volumetric", false))
        draft_number(d, "fog.shafts",
                     6 * NUMBER("volumetric_visibility", 1) * d->import->target_distance /
                         fmax(intensity_of(d, number), 1e-3));
}

/* The extinction of the basic fog. Without one, a trace of fog still lets lamps light the air. */
static double fog_density(fract_draft *d)
{
    if (fract_flag(d->file, "basic_fog_enabled", false))
        return 1 / fract_number(d->file, "basic_fog_visibility", 20);
    return 1e-3 / fract_number(d->file, "view_distance_max", 50);
}

static void put_listed_light(fract_draft *d, int number)
{
    int type = type_of(d, number);
    double intensity = intensity_of(d, number);
    double3 position = in_world(d, number, VECTOR("position", defaults_of(number)->position));
    if (FLAG("relative_position", number == 1))
        position = double3_add(position, fract_view_of(d->file).eye);
    if (type > SPOT) draft_leave_out(d, "the shapes of projecting and beam lights");
    bool lights_air = FLAG("volumetric", false);
    if (lights_air) {
        draft_number(d, "fog.amount", fog_density(d) * d->import->target_distance);
        draft_at_least(d, "samples", FRACT_NOISY_SAMPLES);
    }

    draft_begin_item(d, FLORET_LIST_LIGHTS, NAME("light%d", number), NULL);
    draft_text(d, "type", type == DIRECTIONAL ? "sun" : type == SPOT ? "spot" : "point");
    double strength = PI * intensity * (type == DIRECTIONAL ? 1 : 100.0 / 6);
    draft_number(d, "strength", strength);
    draft_colour(d, "colour", colour_of(d, number));
    draft_vector(d, "position", position);
    double3 aim = double3_scale(towards_light(d, number), type == DIRECTIONAL ? -1 : 1);
    draft_vector(d, "target",
                 FLAG("use_target_point", false) ? VECTOR("target", (double3){0})
                                                 : double3_add(position, aim));
    draft_number(d, "angle", 2 * NUMBER("cone_angle", 10));
    /* A faint ball of light becomes a smaller one. */
    double visibility = type == DIRECTIONAL ? 0 : fmin(NUMBER("visibility", 1), 1);
    draft_number(d, "visible", visibility > 0);
    draft_number(d, "radius", 2 * sqrt(fabs(intensity)) * NUMBER("size", 0.5) * visibility);
    const double mean_phase = 1 / (4 * PI);
    draft_number(d, "scatter",
                 lights_air
                     ? NUMBER("volumetric_visibility", 1) / (fog_density(d) * strength * mean_phase)
                     : 0);
    draft_end_item(d);
}

static void put_listed_lights(fract_draft *d)
{
    if (fract_flag(d->file, "light1_enabled", true) && type_of(d, 1) != DIRECTIONAL)
        put_listed_light(d, 1);
    int highest = 0;
    const char *key;
    json_t *entry;
    json_object_foreach(d->file->sections[FRACT_MAIN], key, entry)
    {
        char digits[4];
        int number = sscanf(key, "light%3[0-9]", digits) == 1 ? (int)strtol(digits, NULL, 10) : 0;
        highest = MAX(highest, number);
    }
    for (int number = 2; number <= highest; number++)
        if (FLAG("enabled", false)) put_listed_light(d, number);
}

/* Mandelbulber's occlusion is a light of its own, and the background lights nothing. */
static void put_ambient_light(fract_draft *d)
{
    enum { ALONG_NORMAL, BY_RAYS, IN_SCREEN_SPACE };
    fract_file *file = d->file;
    bool is_on = fract_flag(file, "ambient_occlusion_enabled", false);
    int mode = fract_choice(file, FRACT_MAIN, "ambient_occlusion_mode", "0 1 2", IN_SCREEN_SPACE);
    double3 colour = fract_colour(file, "ambient_occlusion_color", "ffff ffff ffff"),
            tints[3] = {colour, colour, colour};
    if (is_on && mode == BY_RAYS)
        fract_mean_colours(d, "file_lightmap", "textures/lightmap.jpg", tints);
    draft_number(d, "light.sky_light", fract_flag(file, "DOF_MC_global_illumination", false));
    draft_number(d, "light.occlusion", is_on);
    /* On open ground the first kind is about one, and the others see half of all directions. */
    static const struct {
        double share, reach, strength;
    } kinds[] = {[ALONG_NORMAL] = {1, 0.05, 1.3},
                 [BY_RAYS] = {0.5, 0.2, 1.2},
                 [IN_SCREEN_SPACE] = {0.45, 0.1, 0.7}};
    draft_number(d, "light.occlusion_strength", kinds[mode].strength);
    draft_number(d, "light.occlusion_reach", kinds[mode].reach);
    draft_number(d, "light.ambient",
                 is_on ? kinds[mode].share * fract_number(file, "ambient_occlusion", 1) : 0);
    /* A light map has the zenith in its last row. */
    draft_colour(d, "light.ambient_above", mix(tints[2], tints[1], 0.4));
    draft_colour(d, "light.ambient_below", mix(tints[0], tints[1], 0.4));
}

/* Floret has no lights from an orbit trap, and places none at random. A headlight stands in for
 * them, so that a scene with no others is not black. */
static void put_stand_in_light(fract_draft *d)
{
    const double brightness = 0.5;
    bool from_trap = fract_flag(d->file, "fake_lights_enabled", false);
    if (!from_trap && !fract_flag(d->file, "random_lights_group", false)) return;
    draft_leave_out(d, from_trap ? "lights from an orbit trap (a headlight stands in)"
                                 : "random lights (a headlight stands in)");
    draft_number(d, "light.headlight",
                 PI * brightness *
                     (from_trap ? fmin(fract_number(d->file, "fake_lights_intensity", 1), 1) : 1));
    draft_colour(d, "light.headlight_colour",
                 fract_colour(d->file, from_trap ? "fake_lights_color" : "random_lights_color",
                              "ffff ffff ffff"));
}

/* ---- The air ---- */

static void put_basic_fog(fract_draft *d)
{
    if (!fract_flag(d->file, "basic_fog_enabled", false)) return;
    const double3 near_black = {1e-6, 1e-6, 1e-6}; /* Black would stand for the sky's colour. */
    draft_number(d, "fog.amount", fog_density(d) * d->import->target_distance);
    draft_number(d, "fog.reach", fract_number(d->file, "view_distance_max", 50));
    draft_colour(
        d, "fog.colour",
        double3_add(fract_colour(d->file, "basic_fog_color", "e807 ef12 ffff"), near_black));
}

static void put_fog_colours(fract_draft *d, const char *stem, const char *const initial[3])
{
    static const char *const keys[] = {"surface_fog.first", "surface_fog.second",
                                       "surface_fog.third"};
    for (int i = 0; i < 3; i++)
        draft_colour(d, keys[i], fract_colour(d->file, NAME("%s_%d", stem, i + 1), initial[i]));
}

static void put_distance_fog(fract_draft *d)
{
    fract_file *file = d->file;
    /* There, one step's opacity is under 0.3 however dense the fog is, which thins a dense one. */
    double density = fract_number(file, "volumetric_fog_density", 0.5);
    density /= 1 + 0.2 * density * fract_number(file, "DE_factor", 1);
    draft_number(d, "surface_fog.amount", 0.3 * density * PI / 2);
    draft_number(d, "surface_fog.size", fract_number(file, "volumetric_fog_distance_factor", 1));
    draft_numbers(d, "surface_fog.spans",
                  (double[]){fract_number(file, "volumetric_fog_colour_1_distance", 1),
                             fract_number(file, "volumetric_fog_colour_2_distance", 2)},
                  2);
    put_fog_colours(d, "fog_color",
                    (const char *[]){"7530 7530 7530", "0000 7530 ffff", "ffff ffff ffff"});
}

/* That fog is lit. Here it shines as if some of the sun and all of the lamps reached the target. */
static double light_in_fog(fract_draft *d)
{
    const double lit_share = 0.5;
    const int lamps_end = 6;
    fract_file *file = d->file;
    double boost = fract_number(file, "iteration_fog_brightness_boost", 1), light = 0;
    double3 target = fract_vector(file, "target", (double3){0});
    for (int number = 1; number < lamps_end; number++) {
        if (!FLAG("enabled", number == 1)) continue;
        double distance = double3_length(
            double3_subtract(VECTOR("position", defaults_of(number)->position), target));
        light += type_of(d, number) == DIRECTIONAL
                     ? sqrt(fabs(intensity_of(d, number)))
                     : fmin(4 * intensity_of(d, number) * boost / (distance * distance), 1);
    }
    return light * (fract_flag(file, "iteration_fog_shadows", true) ? lit_share : 1);
}

static void put_iteration_fog(fract_draft *d)
{
    fract_file *file = d->file;
    double start = fract_number(file, "iteration_fog_opacity_trim", 4);
    double second = fract_number(file, "iteration_fog_color_1_maxiter", 8);
    draft_text(d, "surface_fog.source", "iterations");
    draft_number(d, "surface_fog.amount",
                 fract_number(file, "iteration_fog_opacity", 1000) /
                     pow(fract_number(file, "N", 250), 2));
    draft_number(d, "surface_fog.size", start);
    draft_numbers(d, "surface_fog.spans",
                  (double[]){second - start,
                             fract_number(file, "iteration_fog_color_2_maxiter", 12) - second},
                  2);
    draft_number(d, "surface_fog.brightness", light_in_fog(d));
    put_fog_colours(d, "iteration_fog_color",
                    (const char *[]){"ffff ffff ffff", "ffff ffff ffff", "ffff ffff ffff"});
    draft_leave_out(d, "light and shadow within the iteration fog");
    draft_leave_out_if(d, "volumetric_fog_enabled", "distance fog together with iteration fog");
}

/* That glow grows with a ray's steps, which are many where Floret's glow is thick. */
static void put_glow(fract_draft *d)
{
    fract_file *file = d->file;
    double thickness = fract_flag(file, "glow_enabled", true)
                           ? 0.3 * fract_number(file, "glow_intensity", 0.2)
                           : 0;
    draft_number(d, "glow.strength", -expm1(-thickness));
    draft_colour(d, "glow.colour",
                 mix(fract_colour(file, "glow_color_1", "a018 aea9 c152"),
                     fract_colour(file, "glow_color_2", "df68 edd8 f3c8"), thickness / 2));
}

static void put_background(fract_draft *d)
{
    static const char *const keys[] = {"sky.zenith", "sky.horizon", "sky.ground"};
    static const char *const initial[] = {"0000 95a2 ffff", "ffff ffff ffff", "0000 2710 01f4"};
    const double even_blend = 1000;
    fract_file *file = d->file;
    bool has_three = fract_flag(file, "background_3_colors_enable", true);
    double3 colours[3];
    for (int i = 0; i < 3; i++)
        colours[i] = fract_colour(file, NAME("background_color_%d", has_three ? i + 1 : 1),
                                  initial[has_three ? i : 0]);
    if (fract_flag(file, "textured_background", false)) {
        draft_leave_out(d, "the background's image (its mean colours stand in)");
        fract_mean_colours(d, "file_background", "textures/background.jpg", colours);
    }
    for (int i = 0; i < 3; i++)
        draft_colour(d, keys[i], colours[i]);
    draft_number(d, "sky.horizon_width", even_blend);
    draft_number(d, "light.sky_strength", fract_number(file, "background_brightness", 1));
}

void fract_put_lights(fract_draft *d)
{
    static const char *const effects[][2] = {
        {"env_mapping_enable", "the environment map"},
        {"clouds_enable", "clouds"},
        {"nebula_mode", "nebula mode"},
        {"DOF_MC_global_illumination", "global illumination (see light.mode)"}};
    for (size_t i = 0; i < COUNT_OF(effects); i++)
        draft_leave_out_if(d, effects[i][0], effects[i][1]);
    put_sun(d);
    put_listed_lights(d);
    put_ambient_light(d);
    put_stand_in_light(d);
    put_background(d);
    put_basic_fog(d);
    if (fract_flag(d->file, "iteration_fog_enable", false))
        put_iteration_fog(d);
    else if (fract_flag(d->file, "volumetric_fog_enabled", false))
        put_distance_fog(d);
    put_glow(d);
}
