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
static const char *const fog_source_names[] = {
    [FOG_BY_DISTANCE] = "distance",
    [FOG_BY_ITERATIONS] = "iterations",
    [FOG_SOURCE_CHOICES] = NULL,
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
    [FL_PERSPECTIVE] = "perspective",         [FL_ORTHOGRAPHIC] = "orthographic",
    [FL_EQUIRECTANGULAR] = "equirectangular", [FL_FISHEYE] = "fisheye",
    [FL_PROJECTION_CHOICES] = NULL,
};
static const char *const stereo_names[] = {
    [STEREO_OFF] = "off",
    [STEREO_SIDE_BY_SIDE] = "side-by-side",
    [STEREO_OVER_UNDER] = "over-under",
    [STEREO_CHOICES] = NULL,
};
static const char *const trap_shape_names[] = {
    [FL_TRAP_OF_FORMULA] = "formula", [FL_TRAP_POINT] = "point", [FL_TRAP_LINE] = "line",
    [FL_TRAP_PLANE] = "plane",        [FL_TRAP_CROSS] = "cross", [FL_TRAP_SPHERE] = "sphere",
    [FL_TRAP_CUBE] = "cube",          [FL_TRAP_CHOICES] = NULL,
};
static const char *const combine_names[] = {
    [FL_UNION] = "union",
    [FL_SUBTRACT] = "subtract",
    [FL_INTERSECT] = "intersect",
    [FL_COMBINE_CHOICES] = NULL,
};
static const char *const light_type_names[] = {
    [FL_POINT_LIGHT] = "point", [FL_SPOT_LIGHT] = "spot",       [FL_AREA_LIGHT] = "area",
    [FL_SUN_LIGHT] = "sun",     [FL_LIGHT_TYPE_CHOICES] = NULL,
};
static const char *const default_material_names[] = {DEFAULT_MATERIAL, NULL};
static const char *const colour_source_names[] = {
    [FL_COLOUR_BY_TRAP] = "trap",         [FL_COLOUR_BY_ITERATIONS] = "iterations",
    [FL_COLOUR_BY_POSITION] = "position", [FL_COLOUR_BY_FORMULA] = "formula",
    [FL_COLOUR_BY_NOISE] = "noise",       [FL_COLOUR_CHOICES] = NULL,
};
static const char *const tone_map_names[] = {
    [FL_TONE_NONE] = "none", [FL_TONE_REINHARD] = "reinhard", [FL_TONE_ACES] = "aces",
    [FL_TONE_AGX] = "agx",   [FL_TONE_TANH] = "tanh",         [FL_TONE_CHOICES] = NULL,
};

/* The rows in keys.h give each key's type by one of these macros. They expand to the members of
 * floret_key from `type` to `choices`. The four numbers of NUMBER and INTEGER are the ends of the
 * slider and then the limits. */
#define NUMBER(...) FLORET_TYPE_NUMBER, 1, __VA_ARGS__, NULL
#define STRENGTH(slider_max) NUMBER(0, slider_max, 0, 1e9)
#define LENGTH(slider_max) NUMBER((slider_max) / 100.0, slider_max, 1e-15, HUGE_VALUE)
#define SHARE NUMBER(0, 1, 0, 1)
#define FILE_NAME FLORET_TYPE_FILE, 0, 0, 0, 0, 0, NULL
#define VECTOR(reach) FLORET_TYPE_NUMBER, 3, -(reach), reach, -HUGE_VALUE, HUGE_VALUE, NULL
#define INTEGER(...) FLORET_TYPE_INTEGER, 1, __VA_ARGS__, NULL
#define BOOL FLORET_TYPE_BOOL, 1, 0, 1, 0, 1, NULL
#define COLOUR FLORET_TYPE_COLOUR, 3, 0, 1, 0, 1, NULL
#define CHOICE(names) FLORET_TYPE_CHOICE, 1, 0, 0, 0, 0, names
#define GRADIENT FLORET_TYPE_GRADIENT, 0, 0, 0, 0, 0, gradient_names

#define KEY_ROW(id, name, initial, help, ...) {name, help, __VA_ARGS__, NULL},
const floret_key scene_keys[KEY_COUNT] = {SCENE_KEYS(KEY_ROW, KEY_ROW)};
const floret_key object_keys[OBJECT_KEY_COUNT] = {OBJECT_KEYS(KEY_ROW)};
const floret_key light_keys[LIGHT_KEY_COUNT] = {LIGHT_KEYS(KEY_ROW)};

#define KEY_DEFAULT(id, name, initial, ...) initial,
const char *const scene_key_defaults[KEY_COUNT] = {SCENE_KEYS(KEY_DEFAULT, KEY_DEFAULT)};
const char *const object_key_defaults[OBJECT_KEY_COUNT] = {OBJECT_KEYS(KEY_DEFAULT)};
const char *const light_key_defaults[LIGHT_KEY_COUNT] = {LIGHT_KEYS(KEY_DEFAULT)};

#define NO(...) false,
#define YES(...) true,
const bool scene_key_is_newer[KEY_COUNT] = {SCENE_KEYS(NO, YES)};
