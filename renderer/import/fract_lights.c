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
} defaults[] = {{1, {0, 0, 0}, "ffff ffff ffff"},        {0.325, {3, -3, 3}, "b2c1 d181 e86a"},
                {0.25, {-3, -3, 0}, "f59b da0a c3a3"},   {0.75, {-3, 3, -1}, "fd74 fda0 bed0"},
                {0.5, {0, -1, -3}, "cde0 f41c b256"},    {1, {0, 0, 0}, "ffff ffff ffff"}};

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
    return fract_choice(d->file, FRACT_MAIN, NAME("light%d_type", number), "directional point spot projection beam",
                        number == 1 ? DIRECTIONAL : POINT);
}

static double intensity_of(fract_draft *d, int number)
{
    return NUMBER("intensity", defaults_of(number)->intensity) * fract_number(d->file, "all_lights_intensity", 1);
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
    double3 angles = double3_scale(VECTOR("rotation", number == 1 ? ((double3){-45, 45, 0}) : (double3){0}), PI / 180);
    return in_world(d, number, (double3){cos(angles.y) * sin(angles.x), -cos(angles.y) * cos(angles.x), sin(angles.y)});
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
    /* A penetrating light's shadow fades to nothing over the height of the view. Floret's ends
     * where that one is half gone. */
    if (FLAG("penetrating", true)) draft_number(d, "light.shadow_reach", 0.5 * fract_view_of(d->file).height);
    if (is_on && FLAG("volumetric", false)) draft_number(d, "fog.shafts", fmin(NUMBER("volumetric_visibility", 1), 1));
}

static void put_listed_light(fract_draft *d, int number)
{
    int type = type_of(d, number);
    double intensity = intensity_of(d, number);
    double3 position = in_world(d, number, VECTOR("position", defaults_of(number)->position));
    if (FLAG("relative_position", number == 1)) position = double3_add(position, fract_view_of(d->file).eye);
    if (type > SPOT) draft_leave_out(d, "the shapes of projecting and beam lights");
    if (FLAG("volumetric", false)) draft_leave_out(d, "volumetric lamps");

    draft_begin_item(d, FLORET_LIST_LIGHTS, NAME("light%d", number), NULL);
    draft_text(d, "type", type == DIRECTIONAL ? "sun" : type == SPOT ? "spot" : "point");
    draft_number(d, "strength", PI * intensity * (type == DIRECTIONAL ? 1 : 100.0 / 6));
    draft_colour(d, "colour", colour_of(d, number));
    draft_vector(d, "position", position);
    double3 aim = double3_scale(towards_light(d, number), type == DIRECTIONAL ? -1 : 1);
    draft_vector(d, "target", FLAG("use_target_point", false) ? VECTOR("target", (double3){0}) : double3_add(position, aim));
    draft_number(d, "angle", 2 * NUMBER("cone_angle", 10));
    bool is_seen = NUMBER("visibility", 1) > 0 && type != DIRECTIONAL;
    draft_number(d, "visible", is_seen);
    draft_number(d, "radius", is_seen ? 2 * sqrt(fabs(intensity)) * NUMBER("size", 0.5) : 0);
    draft_number(d, "scatter", 0);
    draft_end_item(d);
}

static void put_listed_lights(fract_draft *d)
{
    if (fract_flag(d->file, "light1_enabled", true) && type_of(d, 1) != DIRECTIONAL) put_listed_light(d, 1);
    const char *key;
    json_t *entry;
    json_object_foreach(d->file->sections[FRACT_MAIN], key, entry)
    {
        char digits[4];
        int number = sscanf(key, "light%3[0-9]", digits) == 1 ? (int)strtol(digits, NULL, 10) : 0;
        if (number > 1 && strcmp(key, NAME("light%d_enabled", number)) == 0 && FLAG("enabled", false))
            put_listed_light(d, number);
    }
}

/* Mandelbulber's occlusion is a light of its own, and the background lights nothing. */
static void put_ambient_light(fract_draft *d)
{
    enum { ALONG_NORMAL, BY_RAYS, IN_SCREEN_SPACE };
    fract_file *file = d->file;
    bool is_on = fract_flag(file, "ambient_occlusion_enabled", false);
    int mode = fract_integer(file, "ambient_occlusion_mode", IN_SCREEN_SPACE);
    double3 colour = fract_colour(file, "ambient_occlusion_color", "ffff ffff ffff"), tints[3] = {colour, colour, colour};
    if (is_on && mode == BY_RAYS) fract_mean_colours(d, "file_lightmap", "textures/lightmap.jpg", tints);
    draft_number(d, "light.sky_light", 0);
    draft_number(d, "light.occlusion", is_on);
    draft_number(d, "light.occlusion_strength", mode == IN_SCREEN_SPACE ? 0.5 : 0.8);
    draft_number(d, "light.ambient", is_on ? fract_number(file, "ambient_occlusion", 1) : 0);
    /* A light map has the zenith in its last row. */
    draft_colour(d, "light.ambient_above", mix(tints[2], tints[1], 0.4));
    draft_colour(d, "light.ambient_below", mix(tints[0], tints[1], 0.4));
}

/* ---- The air ---- */

/* Fog of one colour, and its optical depth along a typical ray. */
typedef struct fog {
    double3 colour;
    double depth;
} fog;

/* That fog's density is 0.3 density k / (d^2 + k^2) at a distance d from the surface. The mist has
 * the same density at the surface, and the same integral. */
static fog put_mist(fract_draft *d)
{
    fract_file *file = d->file;
    if (!fract_flag(file, "volumetric_fog_enabled", false)) return (fog){0};
    double k = fract_number(file, "volumetric_fog_distance_factor", 1);
    fog mist = {.depth = 0.3 * fract_number(file, "volumetric_fog_density", 0.5) * PI / 2};
    draft_number(d, "fog.mist", mist.depth);
    draft_number(d, "fog.mist_size", k * PI / 2);
    double3 near = fract_colour(file, "fog_color_1", "7530 7530 7530"), middle = fract_colour(file, "fog_color_2", "0000 7530 ffff");
    double first = fmin(k / fract_number(file, "volumetric_fog_colour_1_distance", 1), 1);
    mist.colour = mix(mix(near, middle, first), fract_colour(file, "fog_color_3", "ffff ffff ffff"),
                      first * k / fract_number(file, "volumetric_fog_colour_2_distance", 2));
    return mist;
}

static void put_fog(fract_draft *d)
{
    fract_file *file = d->file;
    fog mist = put_mist(d), even = {fract_colour(file, "basic_fog_color", "e807 ef12 ffff"), 0};
    if (fract_flag(file, "basic_fog_enabled", false)) {
        draft_number(d, "fog.amount", d->import->target_distance / fract_number(file, "basic_fog_visibility", 20));
        even.depth = 0.5;
    }
    if (even.depth + mist.depth <= 0) return;
    /* Black would stand for the sky's colour. */
    double3 colour = mix(even.colour, mist.colour, mist.depth / (even.depth + mist.depth));
    draft_colour(d, "fog.colour", double3_add(colour, (double3){1e-6, 1e-6, 1e-6}));
}

/* That glow grows with a ray's steps, which are many where Floret's glow is thick. */
static void put_glow(fract_draft *d)
{
    fract_file *file = d->file;
    double thickness = fract_flag(file, "glow_enabled", true) ? 0.3 * fract_number(file, "glow_intensity", 0.2) : 0;
    draft_number(d, "glow.strength", -expm1(-thickness));
    draft_colour(d, "glow.colour", mix(fract_colour(file, "glow_color_1", "a018 aea9 c152"),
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
        colours[i] = fract_colour(file, NAME("background_color_%d", has_three ? i + 1 : 1), initial[has_three ? i : 0]);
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
    static const char *const effects[][2] = {{"iteration_fog_enable", "iteration fog"},
                                             {"fake_lights_enabled", "lights from an orbit trap"},
                                             {"random_lights_group", "random lights"},
                                             {"env_mapping_enable", "the environment map"},
                                             {"clouds_enable", "clouds"},
                                             {"nebula_mode", "nebula mode"},
                                             {"DOF_MC_global_illumination", "global illumination (see light.mode)"}};
    for (size_t i = 0; i < COUNT_OF(effects); i++)
        draft_leave_out_if(d, effects[i][0], effects[i][1]);
    put_sun(d);
    put_listed_lights(d);
    put_ambient_light(d);
    put_background(d);
    put_fog(d);
    put_glow(d);
}
