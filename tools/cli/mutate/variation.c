#include "variation.h"

#include "arrays.h"
#include "paths.h"

#include <math.h>
#include <string.h>

/* Returns a uniform random number between 0 and 1, and never either of those. */
static double random_uniform(generator *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return ((double)((bits ^ (bits >> 31)) >> 12) + 0.5) * 0x1p-52;
}

/* Returns a random number of the standard normal distribution, by the Box-Muller transform. */
static double random_normal(generator *random)
{
    double radius = sqrt(-2 * log(random_uniform(random)));
    return radius * cos(2 * M_PI * random_uniform(random));
}

static double clamp(double value, double low, double high)
{
    return fmin(fmax(value, low), high);
}

/* Rounds to about a thousandth of `range`, so that the scene's file stays easy to read. */
static double rounded(double value, double range)
{
    double per_unit = pow(10, 3 - floor(log10(range)));
    return round(value * per_unit) / per_unit;
}

/* ---- The shape ---- */

/* A formula's `julia_c` does nothing until the switch `julia` beside it is on. */
static bool is_unused_constant(const floret_scene *scene, const char *name)
{
    if (!has_ending(name, ".julia_c")) return false;
    char key[FLORET_VALUE_TEXT_SIZE];
    double numbers[4] = {0};
    snprintf(key, sizeof key, "%.*s", (int)(strlen(name) - strlen("_c")), name);
    return floret_scene_get_numbers(scene, key, numbers, NULL) && numbers[0] == 0;
}

/* Whether a key such as "params.step2_angles" belongs to a step that is switched off. */
static bool is_of_muted_step(const floret_scene *scene, const char *name)
{
    const char *member = strrchr(name, '.') + 1;
    if (strncmp(member, "step", strlen("step")) != 0) return false;
    char key[FLORET_VALUE_TEXT_SIZE];
    double numbers[4] = {0};
    snprintf(key, sizeof key, "%.*s_muted", (int)(member + strcspn(member, "_") - name), name);
    return floret_scene_get_numbers(scene, key, numbers, NULL) && numbers[0] != 0;
}

static bool is_shape_parameter(const floret_scene *scene, const floret_key *key)
{
    /* These set how finely or where a shape is worked out, or its colours, and not what it is. */
    static const char *const endings[] = {
        "iterations", "bailout",      ".bound",  "_from",          "_to",
        ".speed",     "_passes",      "_weight", "_weights",       ".max_estimate",
        ".trap_size", ".trap_normal", "_colour", ".colour_period", ".colour_step"};
    bool is_numeric = key->type == FLORET_TYPE_NUMBER || key->type == FLORET_TYPE_INTEGER;
    if (!key->group || !is_numeric || !(key->slider_min < key->slider_max)) return false;
    /* Mandelbulber's formulas have those words in the middle of their names. */
    if (strstr(key->name, "_iterations") || strstr(key->name, "_color")) return false;
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (has_ending(key->name, endings[i])) return false;
    if (is_unused_constant(scene, key->name) || is_of_muted_step(scene, key->name)) return false;
    return !floret_scene_is_keyed(scene, key->name);
}

static void nudge(floret_scene *scene, const floret_key *key, double deviation, generator *random)
{
    double numbers[4], range = key->slider_max - key->slider_min;
    floret_scene_get_numbers(scene, key->name, numbers, NULL);
    for (size_t i = 0; i < key->components; i++) {
        double moved = clamp(numbers[i] + deviation * range * random_normal(random),
                             fmin(key->slider_min, numbers[i]), fmax(key->slider_max, numbers[i]));
        numbers[i] = key->type == FLORET_TYPE_INTEGER ? round(moved) : rounded(moved, range);
    }
    floret_scene_set_numbers(scene, key->name, numbers, key->components, NULL);
}

bool vary_shape(floret_scene *scene, double strength, generator *random)
{
    /* Only this many parameters change on average, so that the shape stays recognisable. */
    const double mean_changed = 3;
    const double max_deviation = 0.25; /* a share of a slider's range */
    const floret_key *key;
    double count = 0;
    for (size_t i = 0; (key = floret_scene_key(scene, i)); i++)
        count += is_shape_parameter(scene, key);
    for (size_t i = 0; (key = floret_scene_key(scene, i)); i++)
        if (is_shape_parameter(scene, key) && random_uniform(random) * count < mean_changed)
            nudge(scene, key, max_deviation * strength, random);
    return count > 0;
}

/* ---- The colours ---- */

/* Turns a colour about the axis of greys, and scales its distance from that. */
static void shift_hue(double colour[3], double radians, double chroma_scale)
{
    double grey = (colour[0] + colour[1] + colour[2]) / 3, old[3];
    memcpy(old, colour, sizeof old);
    for (int i = 0; i < 3; i++) {
        double across = (old[(i + 2) % 3] - old[(i + 1) % 3]) / sqrt(3);
        double chroma = (old[i] - grey) * cos(radians) + across * sin(radians);
        colour[i] = round(255 * clamp(grey + chroma_scale * chroma, 0, 1)) / 255;
    }
}

/* The hues turn together, and a little more at one end than at the other, so they stay in
 * harmony. */
static void vary_gradient(floret_scene *scene, const char *key, double strength, generator *random)
{
    floret_stops gradient;
    if (!floret_scene_get_stops(scene, key, &gradient, NULL)) return;
    double turn = M_PI * strength * random_normal(random),
           twist = M_PI * strength * random_normal(random);
    double chroma_scale = exp2(0.5 * strength * random_normal(random));
    for (floret_stop *stop = gradient.stops; stop < gradient.stops + gradient.count; stop++)
        shift_hue(stop->colour, turn + twist * (stop->position - 0.5), chroma_scale);
    floret_scene_set_stops(scene, key, &gradient, NULL);
}

static bool is_material_key(const floret_key *key, const char *default_name, const char *ending)
{
    return strcmp(key->name, default_name) == 0 ||
           (strncmp(key->name, "materials.", strlen("materials.")) == 0 &&
            has_ending(key->name, ending));
}

void vary_colours(floret_scene *scene, double strength, generator *random)
{
    const floret_key *key;
    for (size_t i = 0; (key = floret_scene_key(scene, i)); i++) {
        double numbers[4];
        floret_scene_get_numbers(scene, key->name, numbers, NULL);
        if (key->type == FLORET_TYPE_GRADIENT) vary_gradient(scene, key->name, strength, random);
        if (floret_scene_is_keyed(scene, key->name)) continue;
        if (key->type == FLORET_TYPE_COLOUR &&
            (key->group || is_material_key(key, "material.colour", ".colour")))
            shift_hue(numbers, M_PI * strength * random_normal(random), 1);
        else if (is_material_key(key, "colour.offset", ".offset"))
            numbers[0] = rounded(numbers[0] + 0.5 * strength * random_normal(random), 1);
        else if (is_material_key(key, "colour.scale", ".scale"))
            numbers[0] = rounded(numbers[0] * exp2(strength * random_normal(random)), 1);
        else
            continue;
        floret_scene_set_numbers(scene, key->name, numbers, key->components, NULL);
    }
}
