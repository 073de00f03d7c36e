#include "passes/features.h"

#include "schema/interface.h"

/* A feature is needed if one of its keys is ever not zero. */
static const struct {
    const char *name;
    key_id key[3];
    size_t keys;
} features[] = {
    {"FL_HAS_LENS", {KEY_APERTURE}, 1},
    {"FL_HAS_MISSES_BY_STEPS", {KEY_OUT_OF_STEPS}, 1},
    {"FL_HAS_LAMPS", {KEY_HEADLIGHT, KEY_LAMP1_STRENGTH, KEY_LAMP2_STRENGTH}, 3},
    {"FL_HAS_BACKDROP", {KEY_BACKDROP}, 1},
    {"FL_HAS_GROUND", {KEY_GROUND}, 1},
    {"FL_HAS_SHAFTS", {KEY_SHAFTS}, 1},
    {"FL_HAS_GLOW", {KEY_GLOW_STRENGTH}, 1},
    {"FL_HAS_OTHER_COLOURS", {KEY_COLOUR_SOURCE}, 1},
    {"FL_HAS_MIRRORS", {KEY_METALNESS, KEY_REFLECTION, KEY_GROUND_REFLECTION}, 3},
    {"FL_HAS_EMISSION", {KEY_EMISSION}, 1},
    {"FL_HAS_METER", {KEY_AUTO_EXPOSURE}, 1},
    {"FL_HAS_TRANSPARENCY", {KEY_TRANSPARENT}, 1},
};

void define_switch(text *prelude, const char *name, int value)
{
    text_printf(prelude, "#define %s %d\n", name, value);
}

void features_define(text *prelude, const floret_scene *scene, bool all)
{
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        bool needed = all;
        for (size_t k = 0; k < features[i].keys; k++)
            needed |= scene_number(scene, features[i].key[k]) != 0 ||
                      animation_track(scene->animation, (int)features[i].key[k]);
        define_switch(prelude, features[i].name, needed);
    }
    define_switch(prelude, "FL_HAS_AGX", all || scene_number(scene, KEY_TONE_MAP) == FL_TONE_AGX);
    define_switch(prelude, "FL_HAS_ENVIRONMENT", scene->environment != NULL);
    define_switch(prelude, "FL_PATH_TRACING", (int)scene_number(scene, KEY_LIGHT_MODE));
    define_switch(prelude, "FL_PROJECTION", (int)scene_number(scene, KEY_PROJECTION));
}
