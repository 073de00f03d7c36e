#include "passes/features.h"

#include "schema/interface.h"

#include <assert.h>

/* A feature is needed if one of its keys is animated, or is not at the value that turns it off.
 * That value is zero unless the row names another. */
static const struct feature_key {
    switch_id feature;
    key_id key;
    double off;
} feature_keys[] = {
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
    {.feature = SWITCH_HAS_MIRRORS, .key = KEY_REFLECTION},
    {.feature = SWITCH_HAS_MIRRORS, .key = KEY_GROUND_REFLECTION},
    {.feature = SWITCH_HAS_EMISSION, .key = KEY_EMISSION},
    {.feature = SWITCH_HAS_METER, .key = KEY_AUTO_EXPOSURE},
    {.feature = SWITCH_HAS_TRANSPARENCY, .key = KEY_TRANSPARENT},
};

static void set_from_keys(const floret_scene *scene, bool any_values, switch_set *switches)
{
    /* A feature may have several rows, and any one of them turns it on. */
    for (size_t i = 0; i < COUNT_OF(feature_keys); i++)
        switches->values[feature_keys[i].feature] = any_values;
    for (size_t i = 0; i < COUNT_OF(feature_keys); i++) {
        const struct feature_key *row = &feature_keys[i];
        bool is_animated = animation_track(scene->animation, (int)row->key) != NULL;
        if (is_animated || scene_number(scene, row->key) != row->off)
            switches->values[row->feature] = true;
    }
}

static void set_from_formula(const formula *f, switch_set *switches)
{
    switches->values[SWITCH_REAL_TYPES] = f->uses_real_types;
    for (uint32_t i = 0; formula_hooks[i].function; i++) {
        switch_id id = switch_named(formula_hooks[i].define);
        assert(id != SWITCH_COUNT && "every hook has a row in the table of switches");
        switches->values[id] = (f->hooks & (1U << i)) != 0;
    }
}

void features_from_scene(const floret_scene *scene, bool any_values, switch_set *switches)
{
    set_from_keys(scene, any_values, switches);
    set_from_formula(scene->formula, switches);
    int *values = switches->values;
    values[SWITCH_HAS_AGX] = any_values || scene_number(scene, KEY_TONE_MAP) == FL_TONE_AGX;
    values[SWITCH_HAS_ENVIRONMENT] = scene->environment != NULL;
    values[SWITCH_PATH_TRACING] = scene_number(scene, KEY_LIGHT_MODE) == FL_LIGHT_PATH;
    values[SWITCH_PROJECTION] = (int)scene_number(scene, KEY_PROJECTION);
}
