#include "schema/keys.h"

#include "schema/gradient.h"

/* A choice's value is the index of its name, and each list ends with NULL. */
static const char *const light_mode_names[] = {
    [FL_LIGHT_DIRECT] = "direct",
    [FL_LIGHT_PATH] = "path",
    [FL_LIGHT_CHOICES] = NULL,
};
static const char *const out_of_steps_names[] = {
    [FL_OUT_OF_STEPS_HIT] = "hit",
    [FL_OUT_OF_STEPS_MISS] = "miss",
    [FL_OUT_OF_STEPS_CHOICES] = NULL,
};
static const char *const aa_names[] = {
    [AA_AUTO] = "auto",  [AA_ACCUMULATE] = "accumulate",
    [AA_LDS] = "lds",    [AA_ADAPTIVE] = "adaptive",
    [AA_CHOICES] = NULL,
};
static const char *const denoise_names[] = {
    [DENOISE_OFF] = "off",
    [DENOISE_FILTER] = "filter",
    [DENOISE_OIDN] = "oidn",
    [DENOISE_CHOICES] = NULL,
};
static const char *const projection_names[] = {
    [FL_PERSPECTIVE] = "perspective",
    [FL_ORTHOGRAPHIC] = "orthographic",
    [FL_EQUIRECTANGULAR] = "equirectangular",
    [FL_PROJECTION_CHOICES] = NULL,
};
static const char *const colour_source_names[] = {
    [FL_COLOUR_BY_TRAP] = "trap",         [FL_COLOUR_BY_ITERATIONS] = "iterations",
    [FL_COLOUR_BY_POSITION] = "position", [FL_COLOUR_BY_FORMULA] = "formula",
    [FL_COLOUR_CHOICES] = NULL,
};
static const char *const tone_map_names[] = {
    [FL_TONE_NONE] = "none", [FL_TONE_REINHARD] = "reinhard", [FL_TONE_ACES] = "aces",
    [FL_TONE_AGX] = "agx",   [FL_TONE_CHOICES] = NULL,
};

#define NUMBER(...) FLORET_TYPE_NUMBER, 1, __VA_ARGS__, NULL
#define STRENGTH(slider_max) NUMBER(0, slider_max, 0, 1e9)
#define SHARE NUMBER(0, 1, 0, 1)
#define FILE_NAME FLORET_TYPE_FILE, 0, 0, 0, 0, 0, NULL
#define VECTOR(reach) FLORET_TYPE_NUMBER, 3, -(reach), reach, -HUGE_VALUE, HUGE_VALUE, NULL
#define INTEGER(...) FLORET_TYPE_INTEGER, 1, __VA_ARGS__, NULL
#define BOOL FLORET_TYPE_BOOL, 1, 0, 1, 0, 1, NULL
#define COLOUR FLORET_TYPE_COLOUR, 3, 0, 1, 0, 1, NULL
#define CHOICE(names) FLORET_TYPE_CHOICE, 1, 0, 0, 0, 0, names
#define GRADIENT FLORET_TYPE_GRADIENT, 0, 0, 0, 0, 0, gradient_names

#define KEY_ROW(id, name, initial, help, ...) {name, help, __VA_ARGS__, NULL},
const floret_key scene_keys[KEY_COUNT] = {SCENE_KEYS(KEY_ROW)};

#define KEY_DEFAULT(id, name, initial, ...) initial,
const char *const scene_key_defaults[KEY_COUNT] = {SCENE_KEYS(KEY_DEFAULT)};
