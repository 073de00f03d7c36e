/* The table of scene keys. Parsing, --set, `floret describe` and docs/scene-keys.md all come from
 * it, so a new key is one new row. */
#ifndef FLORET_SCENE_KEYS_H
#define FLORET_SCENE_KEYS_H

#include "floret.h"

/* Numbers reach the GPU as floats, and their squares must be floats too. */
#define HUGE_VALUE 1e18
#define TINY_VALUE 1e-18

/* KEY(id, name, default as --set takes it, help, kind). A kind's four numbers are the slider's
 * range and then the limits beyond which a value makes no sense. */
// clang-format off
#define SCENE_KEYS(KEY)                                                                            \
    KEY(CAMERA_EYE, "camera.eye", "2.4,-2.4,1.7", "Where the camera stands", VECTOR(10))           \
    KEY(CAMERA_TARGET, "camera.target", "0,0,0", "The point at the picture's centre", VECTOR(10))  \
    KEY(CAMERA_UP, "camera.up", "0,0,1", "The direction of the picture's top", VECTOR(1))          \
    KEY(CAMERA_FOV, "camera.fov", "50", "Vertical angle of view, in degrees",                      \
        NUMBER(10, 120, 1e-9, 179.9))                                                              \
    KEY(TRACE_DETAIL, "trace.detail", "1", "A ray hits within half a pixel divided by this",       \
        NUMBER(0.1, 8, 1e-6, 1e6))                                                                 \
    KEY(TRACE_MAX_STEPS, "trace.max_steps", "512", "A ray that takes more steps counts as a hit",  \
        INTEGER(16, 2048, 1, 1e6))                                                                 \
    KEY(TRACE_STEP_SCALE, "trace.step_scale", "1",                                                 \
        "Scales every step; lower it for an estimator that overshoots", NUMBER(0.1, 1, 1e-6, 10))  \
    KEY(TRACE_FAR, "trace.far", "1000", "A ray that goes further is a miss",                       \
        NUMBER(1, 1000, TINY_VALUE, HUGE_VALUE))                                                   \
    KEY(LIGHT_MODE, "light.mode", "direct", "The lighting model", CHOICE(light_mode_names))        \
    KEY(SUN_DIRECTION, "light.sun_direction", "0.5,0.2,0.8", "Towards the sun", VECTOR(1))         \
    KEY(SUN_STRENGTH, "light.sun_strength", "3", "The sun's irradiance", STRENGTH(10))             \
    KEY(SUN_COLOUR, "light.sun_colour", "#fff3e0", "The sun's colour", COLOUR)                     \
    KEY(SKY_STRENGTH, "light.sky_strength", "1", "Scales the sky's light and the background",      \
        STRENGTH(4))                                                                               \
    KEY(SHADOWS, "light.shadows", "true", "The sun casts shadows", BOOL)                           \
    KEY(SHADOW_SOFTNESS, "light.shadow_softness", "2.4", "Width of the penumbra, in degrees",      \
        NUMBER(0.2, 15, 0.001, 60))                                                                \
    KEY(OCCLUSION, "light.occlusion", "true", "Hollows get less of the sky's light", BOOL)         \
    KEY(OCCLUSION_REACH, "light.occlusion_reach", "0.10",                                          \
        "How far occlusion looks, as a share of the view's height", NUMBER(0.01, 0.3, 1e-6, 100))  \
    KEY(OCCLUSION_STRENGTH, "light.occlusion_strength", "1.5", "How dark hollows get",             \
        NUMBER(0, 4, 0, 100))                                                                      \
    KEY(SKY_UP, "sky.up", "0,0,1", "Towards the zenith", VECTOR(1))                                \
    KEY(SKY_ZENITH, "sky.zenith", "#9db9e6", "The sky's colour overhead", COLOUR)                  \
    KEY(SKY_HORIZON, "sky.horizon", "#c9ccd1", "The sky's colour at the horizon", COLOUR)          \
    KEY(SKY_GROUND, "sky.ground", "#6a625f", "The sky's colour underfoot", COLOUR)                 \
    KEY(FOG_AMOUNT, "fog.amount", "0", "Optical depth between the eye and camera.target",          \
        STRENGTH(2))                                                                               \
    KEY(COLOUR_GRADIENT, "colour.gradient", "amber",                                               \
        "The colours that the orbit trap runs through, there and back", GRADIENT)                  \
    KEY(COLOUR_SCALE, "colour.scale", "1", "Lengths of the gradient for one unit of the trap",     \
        NUMBER(0, 8, -1e6, 1e6))                                                                   \
    KEY(COLOUR_OFFSET, "colour.offset", "0", "Where in the gradient a trap of zero falls",         \
        NUMBER(-1, 1, -1e6, 1e6))                                                                  \
    KEY(ROUGHNESS, "material.roughness", "0.5", "Width of highlights", NUMBER(0, 1, 0, 1))         \
    KEY(SPECULAR, "material.specular", "0.04", "Reflectance of highlights, seen head on",          \
        NUMBER(0, 0.3, 0, 1))                                                                      \
    KEY(EXPOSURE, "film.exposure", "0", "Brightens the picture, in stops", NUMBER(-5, 5, -60, 60)) \
    KEY(AUTO_EXPOSURE, "film.auto_exposure", "false", "Reserved for metering; must be false", BOOL)\
    KEY(TONE_MAP, "film.tone_map", "aces", "How bright light is pressed into the picture's range", \
        CHOICE(tone_map_names))                                                                    \
    KEY(SAMPLES, "samples", "16", "Rays a pixel", INTEGER(1, 256, 1, 1e6))
// clang-format on

#define KEY_ID(id, ...) KEY_##id,
typedef enum key_id { SCENE_KEYS(KEY_ID) KEY_COUNT } key_id;
#undef KEY_ID

extern const floret_key scene_keys[KEY_COUNT];
extern const char *const scene_key_defaults[KEY_COUNT];

#endif
