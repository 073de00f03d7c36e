/* The table of scene keys. Parsing, --set, saving, sliders, keyframes, `floret describe`, the JSON
 * Schema and docs/scene-keys.md all come from it. A key that the shaders read also needs a member
 * in shaders/core/interface/uniforms.glsl, and a line in passes/uniforms.c. */
#ifndef FLORET_SCHEMA_KEYS_H
#define FLORET_SCHEMA_KEYS_H

#include "core/interface/choices.glsl"
#include "floret.h"

/* Numbers reach the GPU as floats, and their squares must be floats too. */
#define HUGE_VALUE 1e18
#define TINY_VALUE 1e-18

/* KEY(id, name, default as --set takes it, help, kind). A kind's four numbers are the slider's
 * range and then the limits beyond which a value makes no sense. */
// clang-format off
#define LAMP_KEYS(KEY, n)                                                                          \
    KEY(LAMP##n##_STRENGTH, "lamp" #n ".strength", "0",                                            \
        "A point light's irradiance at distance one", STRENGTH(20))                                \
    KEY(LAMP##n##_POSITION, "lamp" #n ".position", "2,0,2", "Where it is", VECTOR(10))             \
    KEY(LAMP##n##_COLOUR, "lamp" #n ".colour", "#ffffff", "Its colour", COLOUR)                    \
    KEY(LAMP##n##_RADIUS, "lamp" #n ".radius", "0",                                                \
        "Its size, which softens path-traced shadows", NUMBER(0, 1, 0, HUGE_VALUE))

#define SCENE_KEYS(KEY)                                                                            \
    KEY(CAMERA_EYE, "camera.eye", "2.4,-2.4,1.7", "Where the camera stands", VECTOR(10))           \
    KEY(CAMERA_TARGET, "camera.target", "0,0,0", "The point at the picture's centre", VECTOR(10))  \
    KEY(CAMERA_UP, "camera.up", "0,0,1", "The direction of the picture's top", VECTOR(1))          \
    KEY(CAMERA_ROLL, "camera.roll", "0", "Turns the camera clockwise, in degrees",                 \
        NUMBER(-180, 180, -1e9, 1e9))                                                              \
    KEY(CAMERA_FOV, "camera.fov", "50", "Vertical angle of view, in degrees",                      \
        NUMBER(10, 120, 1e-9, 179.9))                                                              \
    KEY(PROJECTION, "camera.projection", "perspective",                                            \
        "Orthographic shows as much at the target; equirectangular spans 360 by 180 degrees",      \
        CHOICE(projection_names))                                                                  \
    KEY(APERTURE, "camera.aperture", "0",                                                          \
        "The lens's radius over the distance of focus; perspective only", NUMBER(0, 0.1, 0, 1))    \
    KEY(FOCUS, "camera.focus", "1", "The distance that is sharp, over that of the target",         \
        NUMBER(0.1, 3, 1e-9, 1e9))                                                                 \
    KEY(TRACE_DETAIL, "trace.detail", "1", "A ray hits within half a pixel divided by this",       \
        NUMBER(0.1, 8, 1e-6, 1e6))                                                                 \
    KEY(TRACE_LOCK_HEIGHT, "trace.lock_height", "0",                                               \
        "Shows the detail of an image this high, at any size; 0 follows the image",                \
        INTEGER(0, 4320, 0, 1e6))                                                                  \
    KEY(TRACE_MAX_STEPS, "trace.max_steps", "512", "The most steps that a ray takes",              \
        INTEGER(16, 2048, 1, 1e6))                                                                 \
    KEY(OUT_OF_STEPS, "trace.out_of_steps", "hit", "What a ray is when it has taken them all",     \
        CHOICE(out_of_steps_names))                                                                \
    KEY(TRACE_STEP_SCALE, "trace.step_scale", "1",                                                 \
        "Scales every step; lower it for an estimator that overshoots", NUMBER(0.1, 1, 1e-6, 10))  \
    KEY(ZOOM_ITERATIONS, "trace.zoom_iterations", "0",                                             \
        "Added to params.iterations for each tenfold approach to the target from distance one",    \
        NUMBER(0, 8, 0, 100))                                                                      \
    KEY(TRACE_FAR, "trace.far", "1000", "A ray that goes further is a miss",                       \
        NUMBER(1, 1000, TINY_VALUE, HUGE_VALUE))                                                   \
    KEY(LIGHT_MODE, "light.mode", "direct", "The lighting model", CHOICE(light_mode_names))        \
    KEY(SUN_DIRECTION, "light.sun_direction", "0.5,0.2,0.8", "Towards the sun", VECTOR(1))         \
    KEY(SUN_STRENGTH, "light.sun_strength", "3", "The sun's irradiance", STRENGTH(10))             \
    KEY(SUN_COLOUR, "light.sun_colour", "#fff3e0", "The sun's colour", COLOUR)                     \
    KEY(SKY_STRENGTH, "light.sky_strength", "1", "Scales the sky's light and the background",      \
        STRENGTH(4))                                                                               \
    KEY(HEADLIGHT, "light.headlight", "0", "Irradiance of a light at the camera", STRENGTH(5))     \
    KEY(HEADLIGHT_COLOUR, "light.headlight_colour", "#ffffff", "Its colour", COLOUR)               \
    KEY(SHADOWS, "light.shadows", "true", "The sun and the lamps cast shadows", BOOL)              \
    KEY(SHADOW_SOFTNESS, "light.shadow_softness", "2.4", "Width of the penumbra, in degrees",      \
        NUMBER(0.2, 15, 0.001, 60))                                                                \
    KEY(SHADOW_REACH, "light.shadow_reach", "100",                                                 \
        "How far off a thing still shades from the sun, in distances to the target",               \
        NUMBER(0.1, 100, 1e-6, HUGE_VALUE))                                                        \
    KEY(OCCLUSION, "light.occlusion", "true", "In direct light, hollows get less of the sky", BOOL)\
    KEY(OCCLUSION_REACH, "light.occlusion_reach", "0.10",                                          \
        "How far occlusion looks, as a share of the view's height", NUMBER(0.01, 0.3, 1e-6, 100))  \
    KEY(OCCLUSION_STRENGTH, "light.occlusion_strength", "1.5", "How dark hollows get",             \
        NUMBER(0, 4, 0, 100))                                                                      \
    KEY(BOUNCES, "light.bounces", "4", "The most surfaces that a path meets after its first",      \
        INTEGER(0, 12, 0, 64))                                                                     \
    KEY(CLAMP, "light.clamp", "12", "The brightest that bounced light gets; lower cures specks",   \
        NUMBER(1, 100, 1e-6, HUGE_VALUE))                                                          \
    LAMP_KEYS(KEY, 1)                                                                              \
    LAMP_KEYS(KEY, 2)                                                                              \
    KEY(SKY_UP, "sky.up", "0,0,1", "Towards the zenith", VECTOR(1))                                \
    KEY(SKY_ZENITH, "sky.zenith", "#9db9e6", "The sky's colour overhead", COLOUR)                  \
    KEY(SKY_HORIZON, "sky.horizon", "#c9ccd1", "The sky's colour at the horizon", COLOUR)          \
    KEY(SKY_GROUND, "sky.ground", "#6a625f", "The sky's colour underfoot", COLOUR)                 \
    KEY(ENVIRONMENT, "sky.environment", "",                                                        \
        "An equirectangular .hdr or .exr image, in place of those colours", FILE_NAME)             \
    KEY(SKY_ROTATION, "sky.rotation", "0", "Turns that image about the zenith, in degrees",        \
        NUMBER(-180, 180, -1e9, 1e9))                                                              \
    KEY(BACKDROP, "backdrop.enabled", "false", "Hides the sky from the camera", BOOL)              \
    KEY(BACKDROP_CENTRE, "backdrop.centre", "#30343c", "Its colour in the middle", COLOUR)         \
    KEY(BACKDROP_EDGE, "backdrop.edge", "#101216", "Its colour in the corners", COLOUR)            \
    KEY(GROUND, "ground.enabled", "false", "A plane across sky.up, unseen from below", BOOL)       \
    KEY(GROUND_HEIGHT, "ground.height", "-1", "Its height above the origin",                       \
        NUMBER(-5, 5, -HUGE_VALUE, HUGE_VALUE))                                                    \
    KEY(GROUND_COLOUR, "ground.colour", "#b4b0a8", "Its colour", COLOUR)                           \
    KEY(GROUND_REFLECTION, "ground.reflection", "0", "How much of a mirror it is", SHARE)          \
    KEY(GROUND_ROUGHNESS, "ground.roughness", "0.2", "How blurred that mirror is", SHARE)          \
    KEY(FOG_AMOUNT, "fog.amount", "0", "Optical depth between the eye and camera.target",          \
        STRENGTH(2))                                                                               \
    KEY(SHAFTS, "fog.shafts", "0", "Brightness of sunlit air", STRENGTH(2))                        \
    KEY(GLOW_STRENGTH, "glow.strength", "0", "Brightness of a halo that clings to the surface",    \
        STRENGTH(4))                                                                               \
    KEY(GLOW_SIZE, "glow.size", "0.01", "Its width, as a share of the view's height",              \
        NUMBER(0.002, 0.05, 1e-6, 1))                                                              \
    KEY(GLOW_COLOUR, "glow.colour", "#8fc4ff", "Its colour", COLOUR)                               \
    KEY(COLOUR_SOURCE, "colour.source", "trap", "What chooses a point's colour",                   \
        CHOICE(colour_source_names))                                                               \
    KEY(COLOUR_GRADIENT, "colour.gradient", "amber",                                               \
        "The colours that the source runs through, there and back", GRADIENT)                      \
    KEY(COLOUR_SCALE, "colour.scale", "1",                                                         \
        "Lengths of the gradient for one unit of the source, or ten iterations",                   \
        NUMBER(0, 8, -1e6, 1e6))                                                                   \
    KEY(COLOUR_OFFSET, "colour.offset", "0", "Where in the gradient zero falls",                   \
        NUMBER(-1, 1, -1e6, 1e6))                                                                  \
    KEY(COLOUR_AXIS, "colour.axis", "0,0,0",                                                       \
        "Position is measured along this; 0,0,0 is from the origin", VECTOR(1))                    \
    KEY(ROUGHNESS, "material.roughness", "0.5", "Width of highlights and blur of mirrors", SHARE)  \
    KEY(SPECULAR, "material.specular", "0.04", "Reflectance of highlights, seen head on",          \
        NUMBER(0, 0.3, 0, 1))                                                                      \
    KEY(METALNESS, "material.metalness", "0", "A metal mirrors in its own colour", SHARE)          \
    KEY(REFLECTION, "material.reflection", "0", "Reflectance of a clear mirroring coat", SHARE)    \
    KEY(EMISSION, "material.emission", "0", "The surface shines in its own colour", STRENGTH(10))  \
    KEY(EMISSION_BAND, "material.emission_band", "0,1", "The part of the gradient that shines",    \
        FLORET_TYPE_NUMBER, 2, 0, 1, 0, 1, NULL)                                                   \
    KEY(EXPOSURE, "film.exposure", "0", "Brightens the picture, in stops", NUMBER(-5, 5, -60, 60)) \
    KEY(AUTO_EXPOSURE, "film.auto_exposure", "false",                                              \
        "Adds the stops that bring the picture to middle grey", BOOL)                              \
    KEY(TONE_MAP, "film.tone_map", "aces", "How bright light is pressed into the picture's range", \
        CHOICE(tone_map_names))                                                                    \
    KEY(DITHER, "film.dither", "true", "Hides the steps of eight bits in fine noise", BOOL)        \
    KEY(TRANSPARENT, "film.transparent", "false", "Alpha in place of the background", BOOL)        \
    KEY(AA, "film.aa", "auto", "How a pixel's samples are scheduled", CHOICE(aa_names))            \
    KEY(AA_THRESHOLD, "film.aa_threshold", "0.025",                                                \
        "The unevenness at which adaptive gives a pixel all its samples", NUMBER(0, 0.2, 0, 2))    \
    KEY(DENOISE, "film.denoise", "off",                                                            \
        "Removes noise: with Floret's own filter, or with Open Image Denoise",                     \
        CHOICE(denoise_names))                                                                     \
    KEY(NOISE, "film.noise", "0",                                                                  \
        "A part of the picture takes no more samples once its noise is below this; 0 takes all",   \
        NUMBER(0, 0.1, 0, 1))                                                                      \
    KEY(SHUTTER, "film.shutter", "0", "The share of a frame's time that blurs its motion",         \
        NUMBER(0, 1, 0, 100))                                                                      \
    KEY(SAMPLES, "samples", "16", "Rays a pixel", INTEGER(1, 256, 1, 1e6))                         \
    KEY(TIME, "time", "0", "The moment that is shown, in seconds", NUMBER(0, 20, -1e9, 1e9))       \
    KEY(FPS, "animation.fps", "30", "Frames a second", NUMBER(1, 120, 0.001, 1e4))                 \
    KEY(DURATION, "animation.duration", "0", "The film's seconds; 0 ends it at the last keyframe", \
        NUMBER(0, 60, 0, 1e6))                                                                     \
    KEY(LOOP, "animation.loop", "false", "The end runs smoothly into the start", BOOL)             \
    KEY(TURNTABLE, "animation.turntable", "0",                                                     \
        "Seconds in which the camera and lights go once round the target", NUMBER(0, 30, 0, 1e6))  \
    KEY(PAUSED, "animation.paused", "false",                                                       \
        "The scene's own values hold against the keyframes, until the time is set", BOOL)
// clang-format on

#define KEY_ID(id, ...) KEY_##id,
typedef enum key_id { SCENE_KEYS(KEY_ID) KEY_COUNT } key_id;
#undef KEY_ID

enum { KEYS_PER_LAMP = KEY_LAMP2_STRENGTH - KEY_LAMP1_STRENGTH };

/* The choices of "film.aa" and "film.denoise". Those of the keys that shaders read are in
 * shaders/core/interface/choices.glsl. */
typedef enum aa_mode { AA_AUTO, AA_ACCUMULATE, AA_LDS, AA_ADAPTIVE, AA_CHOICES } aa_mode;
typedef enum denoiser { DENOISE_OFF, DENOISE_FILTER, DENOISE_OIDN, DENOISE_CHOICES } denoiser;

extern const floret_key scene_keys[KEY_COUNT];
extern const char *const scene_key_defaults[KEY_COUNT];

#endif
