#include "passes/features.h"

#include "passes/lights.h"
#include "scene/version.h"
#include "schema/interface.h"

/* A feature is needed if one of its keys is animated, or is not at the value that turns it off.
 * That value is zero unless the row names another. A material's key counts in every material. */
typedef struct feature_key {
    switch_id feature;
    key_id key;
    double off;
} feature_key;

/* The general shaders have all of these, so that their sliders never wait for the compiler. */
static const feature_key common_features[] = {
    {.feature = SWITCH_HAS_LENS, .key = KEY_APERTURE},
    {.feature = SWITCH_HAS_MISSES_BY_STEPS, .key = KEY_OUT_OF_STEPS, .off = FL_OUT_OF_STEPS_HIT},
    {.feature = SWITCH_HAS_LAMPS, .key = KEY_HEADLIGHT},
    {.feature = SWITCH_HAS_LAMPS, .key = KEY_LAMP1_STRENGTH},
    {.feature = SWITCH_HAS_LAMPS, .key = KEY_LAMP2_STRENGTH},
    {.feature = SWITCH_HAS_FIRST_LAMP, .key = KEY_LAMP1_STRENGTH},
    {.feature = SWITCH_HAS_SECOND_LAMP, .key = KEY_LAMP2_STRENGTH},
    {.feature = SWITCH_HAS_BACKDROP, .key = KEY_BACKDROP},
    {.feature = SWITCH_HAS_GROUND, .key = KEY_GROUND},
    {.feature = SWITCH_HAS_SHAFTS, .key = KEY_SHAFTS},
    {.feature = SWITCH_HAS_GLOW, .key = KEY_GLOW_STRENGTH},
    {.feature = SWITCH_HAS_OTHER_COLOURS, .key = KEY_COLOUR_SOURCE, .off = FL_COLOUR_BY_TRAP},
    {.feature = SWITCH_HAS_MIRRORS, .key = KEY_METALNESS},
    {.feature = SWITCH_HAS_MIRRORS, .key = KEY_METALNESS_CHANGE},
    {.feature = SWITCH_HAS_MIRRORS, .key = KEY_REFLECTION},
    {.feature = SWITCH_HAS_MIRRORS, .key = KEY_TRANSMISSION},
    {.feature = SWITCH_HAS_MIRRORS, .key = KEY_GROUND_REFLECTION},
    {.feature = SWITCH_HAS_EMISSION, .key = KEY_EMISSION},
    {.feature = SWITCH_HAS_EMISSION, .key = KEY_EMISSION_CHANGE},
    {.feature = SWITCH_HAS_METER, .key = KEY_AUTO_EXPOSURE},
    {.feature = SWITCH_HAS_TRANSPARENCY, .key = KEY_TRANSPARENT},
    {.feature = SWITCH_HAS_GRADING, .key = KEY_CONTRAST, .off = 1},
    {.feature = SWITCH_HAS_GRADING, .key = KEY_SATURATION, .off = 1},
    {.feature = SWITCH_HAS_GRADING, .key = KEY_WHITE_BALANCE, .off = NEUTRAL_KELVINS},
    {.feature = SWITCH_HAS_GRADING, .key = KEY_FILM_TINT},
    {.feature = SWITCH_HAS_GRADING, .key = KEY_VIGNETTE},
    {.feature = SWITCH_HAS_GRADING, .key = KEY_GAMMA, .off = 1},
    {.feature = SWITCH_HAS_AMBIENT, .key = KEY_SKY_LIGHT, .off = 1},
    {.feature = SWITCH_HAS_AMBIENT, .key = KEY_AMBIENT},
    {.feature = SWITCH_HAS_AMBIENT, .key = KEY_HORIZON_WIDTH, .off = 0.25},
};

/* These would make the general shaders slow to compile and to run, so even those shaders have one
 * only if the scene uses it. */
static const feature_key costly_features[] = {
    {.feature = SWITCH_HAS_GLASS, .key = KEY_TRANSMISSION},
    {.feature = SWITCH_HAS_TRANSLUCENCY, .key = KEY_TRANSLUCENCY},
    {.feature = SWITCH_HAS_TRAPS, .key = KEY_TRAP_SHAPE, .off = FL_TRAP_OF_FORMULA},
    {.feature = SWITCH_HAS_SURFACE_TEXTURES, .key = KEY_TEXTURE},
    {.feature = SWITCH_HAS_SURFACE_TEXTURES, .key = KEY_BUMP},
    {.feature = SWITCH_HAS_ATMOSPHERE, .key = KEY_FOG_COLOUR},
    {.feature = SWITCH_HAS_ATMOSPHERE, .key = KEY_FOG_HEIGHT},
    {.feature = SWITCH_HAS_ATMOSPHERE, .key = KEY_FOG_NOISE},
    {.feature = SWITCH_HAS_ATMOSPHERE, .key = KEY_MIST},
    {.feature = SWITCH_HAS_CLOUDS, .key = KEY_FOG_NOISE},
    {.feature = SWITCH_HAS_MIST, .key = KEY_MIST},
    {.feature = SWITCH_HAS_SURFACE_FOG, .key = KEY_SURFACE_FOG},
    {.feature = SWITCH_HAS_FIXED_THRESHOLD, .key = KEY_TRACE_THRESHOLD},
    {.feature = SWITCH_HAS_STEP_MARGIN, .key = KEY_STEP_MARGIN},
    {.feature = SWITCH_HAS_SHADOW_FADE, .key = KEY_SHADOW_FADE},
    {.feature = SWITCH_HAS_DAYLIGHT, .key = KEY_DAYLIGHT},
    {.feature = SWITCH_HAS_SHADOW_CATCHER, .key = KEY_SHADOW_CATCHER},
};

/* The switch for each optional function of a formula. */
static const struct {
    switch_id feature;
    uint32_t hook;
} hook_features[] = {
    {.feature = SWITCH_HOOK_COLOUR, .hook = HOOK_COLOUR},
    {.feature = SWITCH_HOOK_BOUNDING_RADIUS, .hook = HOOK_BOUNDING_RADIUS},
    {.feature = SWITCH_HOOK_BOUNDING_BOX, .hook = HOOK_BOUNDING_BOX},
    {.feature = SWITCH_HOOK_BACKGROUND, .hook = HOOK_BACKGROUND},
    {.feature = SWITCH_HOOK_INIT, .hook = HOOK_INIT},
    {.feature = SWITCH_AS_WRITTEN, .hook = HOOK_MAIN_IMAGE},
};

static bool is_on_at(const floret_scene *scene, int index, double off)
{
    const key_value *value = &scene->values[index];
    bool is_on = animation_track(scene->animation, index) || scene->attachments[index].texture;
    for (uint32_t i = 0; i < scene_key_at(scene, index)->components; i++)
        is_on |= value->numbers[i] != off;
    return is_on;
}

bool key_is_on(const floret_scene *scene, key_id key, double off)
{
    bool is_material_key =
        (int)key >= FIRST_MATERIAL_KEY && key < FIRST_MATERIAL_KEY + MATERIAL_KEY_COUNT;
    for (size_t i = 1; is_material_key && i <= scene_item_count(scene, FLORET_LIST_MATERIALS); i++)
        if (is_on_at(scene, scene_material_key(scene, i, key), off)) return true;
    return is_on_at(scene, (int)key, off);
}

static void set_from_keys(const floret_scene *scene, const feature_key *rows, size_t count,
                          switch_set *switches)
{
    /* A feature may have several rows, and any one of them turns it on. */
    for (size_t i = 0; i < count; i++)
        switches->values[rows[i].feature] = false;
    for (size_t i = 0; i < count; i++)
        if (key_is_on(scene, rows[i].key, rows[i].off)) switches->values[rows[i].feature] = true;
}

static void set_from_formula(const floret_scene *scene, switch_set *switches)
{
    const formula *f = scene->formula;
    switches->values[SWITCH_REAL_TYPES] = f->uses_real_types;
    switches->values[SWITCH_HAS_OBJECTS] = f->object_count > 0;
    switches->values[SWITCH_IS_SHADERTOY] = f->has_shadertoy;
    switches->values[SWITCH_TAKES_DERIVATIVES] = formula_is_as_written(f) && f->takes_derivatives;
    for (size_t i = 0; i < COUNT_OF(hook_features); i++)
        switches->values[hook_features[i].feature] = (f->hooks & hook_features[i].hook) != 0;
    for (int i = KEY_COUNT; f->reads_textures && i < scene_key_count(scene); i++)
        if (scene->attachments[i].texture && scene_key_at(scene, i)->group)
            switches->values[SWITCH_HAS_FORMULA_TEXTURES] = true;
}

/* Whether any formula follows a separate orbit for its colour. Only a sequence has the parameter
 * for that. */
static bool has_colour_orbit(const floret_scene *scene)
{
    const formula *f;
    for (size_t object = 0; (f = scene_formula_at(scene, object)); object++) {
        if (!f->is_sequence) continue;
        char name[ITEM_PREFIX_SIZE + 32];
        size_t length =
            scene->lists->field ? item_prefix(scene->lists, FLORET_LIST_OBJECTS, object, name) : 0;
        snprintf(name + length, sizeof name - length, "params.colour_iterations");
        int key = scene_find_key(scene, name, NULL);
        if (key >= 0 && is_on_at(scene, key, 0)) return true;
    }
    return false;
}

static void set_from_materials(const floret_scene *scene, int *values)
{
    size_t listed = scene_item_count(scene, FLORET_LIST_MATERIALS);
    values[SWITCH_HAS_MATERIALS] = listed > 0;
    for (int i = FIRST_MATERIAL_KEY; i < FIRST_MATERIAL_KEY + MATERIAL_KEY_COUNT; i++)
        if (value_uses_newer_feature(scene, i) ||
            (key_is_newer(scene, i) && animation_track(scene->animation, i)))
            values[SWITCH_HAS_MATERIALS] = true;
    for (size_t i = 0; i <= listed; i++) {
        int key = scene_material_key(scene, i, KEY_COLOUR_SOURCE);
        if (scene->values[key].numbers[0] == FL_COLOUR_BY_NOISE ||
            animation_track(scene->animation, key))
            values[SWITCH_HAS_NOISE_COLOURS] = true;
    }
}

static void set_from_lights(const floret_scene *scene, int *values)
{
    size_t count = scene_item_count(scene, FLORET_LIST_LIGHTS);
    values[SWITCH_HAS_LISTED_LIGHTS] = count > 0;
    values[SWITCH_HAS_LIGHT_CLUSTERS] = count > MAX_UNCLUSTERED_LIGHTS;
    for (size_t i = 0; key_is_on(scene, KEY_FOG_AMOUNT, 0) && i < count; i++)
        if (is_on_at(scene, scene_item_key(scene, FLORET_LIST_LIGHTS, i) + LIGHT_SCATTER, 0))
            values[SWITCH_HAS_IN_SCATTERING] = true;
    for (size_t i = 0; i < count; i++)
        if (is_on_at(scene, scene_item_key(scene, FLORET_LIST_LIGHTS, i) + LIGHT_HALO, 0))
            values[SWITCH_HAS_HALOS] = true;
}

void features_from_scene(const floret_scene *scene, switch_set *switches)
{
    int *values = switches->values;
    set_from_formula(scene, switches);
    if (formula_is_as_written(scene->formula)) return;
    set_from_keys(scene, common_features, COUNT_OF(common_features), switches);
    set_from_keys(scene, costly_features, COUNT_OF(costly_features), switches);
    values[SWITCH_HAS_COLOUR_ORBIT] = has_colour_orbit(scene);
    set_from_materials(scene, values);
    set_from_lights(scene, values);
    values[SWITCH_HAS_AGX] = scene_number(scene, KEY_TONE_MAP) == FL_TONE_AGX;
    values[SWITCH_HAS_TANH] = scene_number(scene, KEY_TONE_MAP) == FL_TONE_TANH;
    values[SWITCH_HAS_ENVIRONMENT] = scene->environment != NULL;
    values[SWITCH_SURFACE_FOG_BY_ITERATIONS] =
        scene_number(scene, KEY_SURFACE_FOG_SOURCE) == FOG_BY_ITERATIONS;
    values[SWITCH_HAS_STEREO] = scene_number(scene, KEY_STEREO) != STEREO_OFF;
    values[SWITCH_PATH_TRACING] = scene_number(scene, KEY_LIGHT_MODE) == FL_LIGHT_PATH;
    values[SWITCH_PROJECTION] = (int)scene_number(scene, KEY_PROJECTION);
}

void features_add_common(switch_set *switches)
{
    int *values = switches->values;
    if (values[SWITCH_AS_WRITTEN]) return;
    for (size_t i = 0; i < COUNT_OF(common_features); i++)
        values[common_features[i].feature] = true;
    values[SWITCH_HAS_AGX] = values[SWITCH_HAS_TANH] = true;
}
