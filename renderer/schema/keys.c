#include "schema/keys.h"

#include "schema/gradient.h"

static const char *const light_mode_names[] = {"direct", "path", NULL};
static const char *const out_of_steps_names[] = {"hit", "miss", NULL};
static const char *const aa_names[] = {"auto", "accumulate", "lds", "adaptive", NULL};
static const char *const projection_names[] = {"perspective", "orthographic", "equirectangular",
                                               NULL};
static const char *const colour_source_names[] = {"trap", "iterations", "position", "formula",
                                                  NULL};
static const char *const tone_map_names[] = {"none", "reinhard", "aces", "agx", NULL};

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
