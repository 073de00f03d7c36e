/* The lights of a .fract file, as nearly as Floret's allow. Mandelbulber leaves out Lambert's
 * 1 / pi, so each light is pi times as strong here. */
#include "import/fract_parts.h"

#include <stdlib.h>

enum { DIRECTIONAL, POINT, SPOT, PROJECTION, BEAM };

/* These read a key of the light `number`, with the draft `d`. */
#define FLAG(key, initial) fract_flag(d->file, NAME("light%d_%s", number, key), initial)
#define NUMBER(key, initial) fract_number(d->file, NAME("light%d_%s", number, key), initial)
#define VECTOR(key, initial) fract_vector(d->file, NAME("light%d_%s", number, key), initial)

/* Mandelbulber's defaults for lights 1 to 5, and in the last row for all others. */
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

/* Returns a light's vector in world space. A light may be relative to the camera, and then its x, y
 * and z mean right, forward and up. */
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
    if (is_on && (NUMBER("visibility", 1) > 1 || NUMBER("size", 1) > 1))
        draft_leave_out(d, "the sun's disc");
    if (FLAG("penetrating", true)) { /* Such shadows fade over the view's height. */
        draft_number(d, "light.shadow_fade", true);
        draft_number(d, "light.shadow_reach", fract_view_of(d->file).height);
    }
    /* In Mandelbulber, volumetric_visibility is the radiance that lit air adds per unit of length.
     * In Floret, lit air adds about fog.shafts / 6 over the distance to the target. */
    if (is_on && FLAG("volumetric", false))
        draft_number(d, "fog.shafts",
                     6 * NUMBER("volumetric_visibility", 1) * d->import->target_distance /
                         fmax(intensity_of(d, number), 1e-3));
}

/* Mandelbulber draws a lamp as a glowing gas of density 1 / (1 + (r / size)^4). Floret's halo is
 * fitted to it, to be equally bright through its centre and far from it. */
static void put_halo(fract_draft *d, int number)
{
    const double through_centre = PI / sqrt(2), size_for_same_tail = pow(2, -1.0 / 6);
    double size = sqrt(fabs(intensity_of(d, number))) * NUMBER("size", 0.5);
    double visibility = size > 0 ? NUMBER("visibility", 1) : 0;
    draft_number(d, "halo", through_centre * visibility);
    draft_number(d, "halo_size", size_for_same_tail * size);
    /* Reflections do not show halos, so in them a ball of this radius stands in. */
    draft_number(d, "visible", false);
    draft_number(d, "radius", size / 2 * fmin(visibility, 1));
}

/* Adds an item to the scene's "lights". */
static void put_light(fract_draft *d, int number)
{
    int type = type_of(d, number);
    double intensity = intensity_of(d, number);
    double3 position = in_world(d, number, VECTOR("position", defaults_of(number)->position));
    if (FLAG("relative_position", number == 1))
        position = double3_add(position, fract_view_of(d->file).eye);
    if (type > SPOT) draft_leave_out(d, "the shapes of projecting and beam lights");
    bool lights_air = FLAG("volumetric", false);
    if (lights_air) {
        draft_number(d, "fog.amount", fract_fog_density(d) * d->import->target_distance);
        draft_at_least(d, "samples", FRACT_NOISY_SAMPLES);
    }

    draft_begin_item(d, FLORET_LIST_LIGHTS, NAME("light%d", number), NULL);
    draft_text(d, "type", type == DIRECTIONAL ? "sun" : type == SPOT ? "spot" : "point");
    const double lamp_gain = 100.0 / 6; /* Mandelbulber's gain for a lamp at distance one */
    double strength = PI * intensity * (type == DIRECTIONAL ? 1 : lamp_gain);
    draft_number(d, "strength", strength);
    draft_colour(d, "colour", colour_of(d, number));
    draft_vector(d, "position", position);
    double3 aim = double3_scale(towards_light(d, number), type == DIRECTIONAL ? -1 : 1);
    draft_vector(d, "target",
                 FLAG("use_target_point", false) ? VECTOR("target", (double3){0})
                                                 : double3_add(position, aim));
    draft_number(d, "angle", 2 * NUMBER("cone_angle", 10));
    if (type != DIRECTIONAL) put_halo(d, number);
    const double mean_phase = 1 / (4 * PI);
    draft_number(d, "scatter",
                 lights_air ? NUMBER("volumetric_visibility", 1) /
                                  (fract_fog_density(d) * strength * mean_phase)
                            : 0);
    draft_end_item(d);
}

static void put_other_lights(fract_draft *d)
{
    if (fract_flag(d->file, "light1_enabled", true) && type_of(d, 1) != DIRECTIONAL)
        put_light(d, 1);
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
        if (FLAG("enabled", false)) put_light(d, number);
}

/* In Mandelbulber, ambient occlusion adds a light of its own, and the background lights nothing. */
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
    /* `open_level` is the ambient light on open ground. It is about one for the first mode, and
     * about a half for the others, which find half of all directions blocked. */
    static const struct {
        double open_level, reach, strength;
    } kinds[] = {[ALONG_NORMAL] = {1, 0.05, 1.3},
                 [BY_RAYS] = {0.5, 0.2, 1.2},
                 [IN_SCREEN_SPACE] = {0.45, 0.1, 0.7}};
    draft_number(d, "light.occlusion_strength", kinds[mode].strength);
    draft_number(d, "light.occlusion_reach", kinds[mode].reach);
    draft_number(d, "light.ambient",
                 is_on ? kinds[mode].open_level * fract_number(file, "ambient_occlusion", 1) : 0);
    /* A light map has the zenith in its last row. */
    draft_colour(d, "light.ambient_above", double3_mix(tints[2], tints[1], 0.4));
    draft_colour(d, "light.ambient_below", double3_mix(tints[0], tints[1], 0.4));
}

/* Floret has neither lights from an orbit trap nor random lights. A headlight stands in for them,
 * so that a scene with no other light is not black. */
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

double3 fract_light_in_fog(fract_draft *d)
{
    const double lit_fraction = 0.5;
    const int lamps_end = 6;
    fract_file *file = d->file;
    double boost = fract_number(file, "iteration_fog_brightness_boost", 1);
    double3 light = {0}, target = fract_vector(file, "target", (double3){0});
    for (int number = 1; number < lamps_end; number++) {
        if (!FLAG("enabled", number == 1)) continue;
        double distance = double3_length(
            double3_subtract(VECTOR("position", defaults_of(number)->position), target));
        double strength =
            type_of(d, number) == DIRECTIONAL
                ? sqrt(fabs(intensity_of(d, number)))
                : fmin(4 * intensity_of(d, number) * boost / (distance * distance), 1);
        light = double3_add(light, double3_scale(colour_of(d, number), strength));
    }
    return double3_scale(light, fract_flag(file, "iteration_fog_shadows", true) ? lit_fraction : 1);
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
    put_other_lights(d);
    put_ambient_light(d);
    put_stand_in_light(d);
}
