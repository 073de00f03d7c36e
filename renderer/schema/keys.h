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

/* The white balance that changes nothing. */
#define NEUTRAL_KELVINS 6500

/* KEY(id, name, default as --set takes it, help, kind). A kind's four numbers are the slider's
 * range and then the limits beyond which a value makes no sense. KEY2 marks the keys that
 * version 1 of the format lacks. */
// clang-format off
#define LAMP_KEYS(KEY, n)                                                                          \
    KEY(LAMP##n##_STRENGTH, "lamp" #n ".strength", "0",                                            \
        "A point light's irradiance at distance one", STRENGTH(20))                                \
    KEY(LAMP##n##_POSITION, "lamp" #n ".position", "2,0,2", "Where it is", VECTOR(10))             \
    KEY(LAMP##n##_COLOUR, "lamp" #n ".colour", "#ffffff", "Its colour", COLOUR)                    \
    KEY(LAMP##n##_RADIUS, "lamp" #n ".radius", "0",                                                \
        "Its size, which softens path-traced shadows", NUMBER(0, 1, 0, HUGE_VALUE))

#define SCENE_KEYS(KEY, KEY2)                                                                      \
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
    KEY2(FISHEYE_ANGLE, "camera.fisheye_angle", "180", "Degrees across the fisheye's circle",      \
         NUMBER(90, 360, 1, 360))                                                                  \
    KEY2(FISHEYE_CROP, "camera.fisheye_crop", "true", "Nothing is shown outside that circle", BOOL)\
    KEY2(MIRROR, "camera.mirror", "false", "Swaps the picture's left and right", BOOL)             \
    KEY2(FIND_TARGET, "camera.find_target", "false",                                               \
         "On opening, the target moves along the line of sight to where the surface is", BOOL)     \
    KEY2(STEREO, "camera.stereo", "off", "The picture holds a view for each eye, the left first",  \
         CHOICE(stereo_names))                                                                     \
    KEY2(EYE_SEPARATION, "camera.eye_separation", "0.03",                                          \
         "Over the distance of the target; below zero it swaps the eyes",                          \
         NUMBER(-0.1, 0.1, -1, 1))                                                                 \
    KEY(TRACE_DETAIL, "trace.detail", "1", "A ray hits within half a pixel divided by this",       \
        NUMBER(0.1, 8, 1e-6, 1e6))                                                                 \
    KEY(TRACE_LOCK_HEIGHT, "trace.lock_height", "0",                                               \
        "Shows the detail of an image this high, at any size; 0 follows the image",                \
        INTEGER(0, 4320, 0, 1e6))                                                                  \
    KEY2(TRACE_THRESHOLD, "trace.threshold", "0",                                                  \
         "Above 0, a ray hits within this distance instead, near and far alike",                   \
         NUMBER(0, 0.05, 0, HUGE_VALUE))                                                           \
    KEY(TRACE_MAX_STEPS, "trace.max_steps", "512", "The most steps that a ray takes",              \
        INTEGER(16, 2048, 1, 1e6))                                                                 \
    KEY(OUT_OF_STEPS, "trace.out_of_steps", "hit", "What a ray is when it has taken them all",     \
        CHOICE(out_of_steps_names))                                                                \
    KEY(TRACE_STEP_SCALE, "trace.step_scale", "1",                                                 \
        "Scales every step; lower it for an estimator that overshoots", NUMBER(0.1, 1, 1e-6, 10))  \
    KEY2(STEP_MARGIN, "trace.step_margin", "0",                                                    \
         "Each step stops short by this share of the hit threshold, and so finds thin parts",      \
         NUMBER(0, 0.9, 0, 0.9))                                                                   \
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
    KEY2(SHADOW_FADE, "light.shadow_fade", "false",                                                \
         "In direct light, a shadow fades out over that reach", BOOL)                              \
    KEY(OCCLUSION, "light.occlusion", "true", "In direct light, hollows get less of the sky", BOOL)\
    KEY(OCCLUSION_REACH, "light.occlusion_reach", "0.10",                                          \
        "How far occlusion looks, as a share of the view's height", NUMBER(0.01, 0.3, 1e-6, 100))  \
    KEY(OCCLUSION_STRENGTH, "light.occlusion_strength", "1.5", "How dark hollows get",             \
        NUMBER(0, 4, 0, 100))                                                                      \
    KEY2(SKY_LIGHT, "light.sky_light", "1",                                                        \
         "In direct light, the share of the sky's light that surfaces get", SHARE)                 \
    KEY2(AMBIENT, "light.ambient", "0", "In direct light, the radiance of an unseen second sky",   \
         STRENGTH(2))                                                                              \
    KEY2(AMBIENT_ABOVE, "light.ambient_above", "#ffffff", "Its colour from above", COLOUR)         \
    KEY2(AMBIENT_BELOW, "light.ambient_below", "#ffffff", "Its colour from below", COLOUR)         \
    KEY(BOUNCES, "light.bounces", "4", "The most surfaces that a path meets after its first",      \
        INTEGER(0, 12, 0, 64))                                                                     \
    KEY(CLAMP, "light.clamp", "12", "The brightest that bounced light gets; lower cures specks",   \
        NUMBER(1, 100, 1e-6, HUGE_VALUE))                                                          \
    KEY2(GLASS_BOUNCES, "light.glass_bounces", "16", "The most times that a ray meets glass",      \
         INTEGER(2, 32, 0, 64))                                                                    \
    KEY2(GLASS_SHADOW, "light.glass_shadow", "0.4", "How dark the shadow of glass is", SHARE)      \
    LAMP_KEYS(KEY, 1)                                                                              \
    LAMP_KEYS(KEY, 2)                                                                              \
    KEY(SKY_UP, "sky.up", "0,0,1", "Towards the zenith", VECTOR(1))                                \
    KEY(SKY_ZENITH, "sky.zenith", "#9db9e6", "The sky's colour overhead", COLOUR)                  \
    KEY(SKY_HORIZON, "sky.horizon", "#c9ccd1", "The sky's colour at the horizon", COLOUR)          \
    KEY(SKY_GROUND, "sky.ground", "#6a625f", "The sky's colour underfoot", COLOUR)                 \
    KEY2(HORIZON_WIDTH, "sky.horizon_width", "0.25",                                               \
         "How far the horizon's colour reaches; far above one, it fades evenly",                   \
         NUMBER(0.02, 4, 1e-3, 1e3))                                                               \
    KEY(ENVIRONMENT, "sky.environment", "",                                                        \
        "An equirectangular .hdr or .exr image, in place of those colours", FILE_NAME)             \
    KEY(SKY_ROTATION, "sky.rotation", "0", "Turns that image about the zenith, in degrees",        \
        NUMBER(-180, 180, -1e9, 1e9))                                                              \
    KEY2(DAYLIGHT, "sky.daylight", "false",                                                        \
         "The sun's height gives the sky and the sunlight their colours", BOOL)                    \
    KEY2(HAZE, "sky.haze", "0.2", "Dust in the daylight sky, which pales it", SHARE)               \
    KEY(BACKDROP, "backdrop.enabled", "false", "Hides the sky from the camera", BOOL)              \
    KEY(BACKDROP_CENTRE, "backdrop.centre", "#30343c", "Its colour in the middle", COLOUR)         \
    KEY(BACKDROP_EDGE, "backdrop.edge", "#101216", "Its colour in the corners", COLOUR)            \
    KEY(GROUND, "ground.enabled", "false", "A plane across sky.up, unseen from below", BOOL)       \
    KEY(GROUND_HEIGHT, "ground.height", "-1", "Its height above the origin",                       \
        NUMBER(-5, 5, -HUGE_VALUE, HUGE_VALUE))                                                    \
    KEY(GROUND_COLOUR, "ground.colour", "#b4b0a8", "Its colour", COLOUR)                           \
    KEY(GROUND_REFLECTION, "ground.reflection", "0", "How much of a mirror it is", SHARE)          \
    KEY(GROUND_ROUGHNESS, "ground.roughness", "0.2", "How blurred that mirror is", SHARE)          \
    KEY2(SHADOW_CATCHER, "ground.shadow_catcher", "false",                                         \
         "The camera sees only the shadows on it", BOOL)                                           \
    KEY(FOG_AMOUNT, "fog.amount", "0", "Optical depth between the eye and camera.target",          \
        STRENGTH(2))                                                                               \
    KEY(SHAFTS, "fog.shafts", "0", "Brightness of sunlit air", STRENGTH(2))                        \
    KEY2(FOG_REACH, "fog.reach", "0", "Fog with a colour ends this far from the eye; 0 has no end",\
         NUMBER(0, 100, 0, HUGE_VALUE))                                                            \
    KEY2(FOG_COLOUR, "fog.colour", "#000000", "Its colour; black takes the sky's", COLOUR)         \
    KEY2(FOG_HEIGHT, "fog.height", "0", "It thins to 37% in this height; 0 is even",               \
         NUMBER(0, 5, 0, HUGE_VALUE))                                                              \
    KEY2(FOG_BASE, "fog.base", "0", "The height at which fog.amount holds",                        \
         NUMBER(-5, 5, -HUGE_VALUE, HUGE_VALUE))                                                   \
    KEY2(FOG_NOISE, "fog.noise", "0", "How far fog and mist break into clouds", SHARE)             \
    KEY2(FOG_NOISE_SIZE, "fog.noise_size", "1", "The size of those clouds", LENGTH(5))             \
    KEY2(FOG_DRIFT, "fog.drift", "0,0,0", "How far they move in a second", VECTOR(1))              \
    KEY2(MIST, "fog.mist", "0", "Optical depth of a mist that clings to surfaces", STRENGTH(2))    \
    KEY2(MIST_SIZE, "fog.mist_size", "0.05", "Its thickness", LENGTH(0.5))                         \
    KEY2(SURFACE_FOG, "surface_fog.amount", "0",                                                   \
         "Its optical depth down to a surface; by iterations, its density one past its size",      \
         NUMBER(0, 4, 0, HUGE_VALUE))                                                              \
    KEY2(SURFACE_FOG_SOURCE, "surface_fog.source", "distance",                                     \
         "What it follows: the distance to the surface, or how long an orbit lasts",               \
         CHOICE(fog_source_names))                                                                 \
    KEY2(SURFACE_FOG_SIZE, "surface_fog.size", "0.1",                                              \
         "The distance at which it is half as dense, or the iteration at which it starts",         \
         NUMBER(0.001, 10, TINY_VALUE, HUGE_VALUE))                                                \
    KEY2(SURFACE_FOG_FIRST, "surface_fog.first", "#ffffff", "Its colour where that measure starts",\
         COLOUR)                                                                                   \
    KEY2(SURFACE_FOG_SECOND, "surface_fog.second", "#ffffff", "Its colour one span on", COLOUR)    \
    KEY2(SURFACE_FOG_THIRD, "surface_fog.third", "#ffffff", "Its colour from the second span on",  \
         COLOUR)                                                                                   \
    KEY2(SURFACE_FOG_SPANS, "surface_fog.spans", "0.1,0.2", "Those two spans",                     \
         FLORET_TYPE_NUMBER, 2, 0.001, 10, TINY_VALUE, HUGE_VALUE, NULL)                           \
    KEY2(SURFACE_FOG_BRIGHTNESS, "surface_fog.brightness", "1", "Scales its colours", STRENGTH(4)) \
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
    KEY2(COLOUR_REPEAT, "colour.repeat", "false",                                                  \
         "At its end the gradient starts again, instead of running back", BOOL)                    \
    KEY(COLOUR_AXIS, "colour.axis", "0,0,0",                                                       \
        "Position is measured along this, or else from the origin; also a trap's axis", VECTOR(1)) \
    KEY2(TRAP_SHAPE, "colour.trap_shape", "formula",                                               \
         "The trap is the orbit's least distance from this", CHOICE(trap_shape_names))             \
    KEY2(TRAP_CENTRE, "colour.trap_centre", "0,0,0", "The centre of that shape", VECTOR(2))        \
    KEY2(TRAP_SIZE, "colour.trap_size", "1", "The radius of a trap that is a sphere or a cube",    \
         NUMBER(0, 2, 0, HUGE_VALUE))                                                              \
    KEY2(TINT, "material.colour", "#ffffff", "Multiplies the gradient", COLOUR)                    \
    KEY(ROUGHNESS, "material.roughness", "0.5", "Width of highlights and blur of mirrors", SHARE)  \
    KEY(SPECULAR, "material.specular", "0.04", "Reflectance of highlights, seen head on",          \
        NUMBER(0, 0.3, 0, 1))                                                                      \
    KEY(METALNESS, "material.metalness", "0", "A metal mirrors in its own colour", SHARE)          \
    KEY(REFLECTION, "material.reflection", "0", "Reflectance of a clear mirroring coat", SHARE)    \
    KEY(EMISSION, "material.emission", "0", "The surface shines in its own colour", STRENGTH(10))  \
    KEY(EMISSION_BAND, "material.emission_band", "0,1", "The part of the gradient that shines",    \
        FLORET_TYPE_NUMBER, 2, 0, 1, 0, 1, NULL)                                                   \
    KEY2(ROUGHNESS_CHANGE, "material.roughness_change", "0",                                       \
         "Added to the roughness along the gradient", NUMBER(-1, 1, -1, 1))                        \
    KEY2(METALNESS_CHANGE, "material.metalness_change", "0",                                       \
         "Added to the metalness along the gradient", NUMBER(-1, 1, -1, 1))                        \
    KEY2(EMISSION_CHANGE, "material.emission_change", "0",                                         \
         "Added to the emission along the gradient", NUMBER(-10, 10, -1e9, 1e9))                   \
    KEY2(CHANGE_BAND, "material.change_band", "0,1",                                               \
         "The part of the gradient over which those three changes come in",                        \
         FLORET_TYPE_NUMBER, 2, 0, 1, 0, 1, NULL)                                                  \
    KEY2(TRANSMISSION, "material.transmission", "0", "How much of it is glass", SHARE)             \
    KEY2(IOR, "material.ior", "1.5", "The glass's index of refraction", NUMBER(1, 2.5, 1, 10))     \
    KEY2(ABSORPTION, "material.absorption", "0", "The glass's optical depth in one unit of length",\
         STRENGTH(10))                                                                             \
    KEY2(ABSORPTION_COLOUR, "material.absorption_colour", "#000000",                               \
         "The colour that it does not absorb", COLOUR)                                             \
    KEY2(TRANSLUCENCY, "material.translucency", "0",                                               \
         "The share of the light that may come through from behind", SHARE)                        \
    KEY2(TRANSLUCENCY_DEPTH, "material.translucency_depth", "0.1", "How far that light gets",      \
         LENGTH(1))                                                                                \
    KEY2(TEXTURE, "material.texture", "", "A PNG or JPEG image that multiplies the colour",        \
         FILE_NAME)                                                                                \
    KEY2(TEXTURE_SIZE, "material.texture_size", "1", "The width of one tile of either image",      \
         LENGTH(4))                                                                                \
    KEY2(BUMP, "material.bump", "0", "The height of bumps, as a share of that width",              \
         NUMBER(0, 0.1, -1, 1))                                                                    \
    KEY2(BUMP_TEXTURE, "material.bump_texture", "",                                                \
         "An image of those heights; without one they are noise", FILE_NAME)                       \
    KEY(EXPOSURE, "film.exposure", "0", "Brightens the picture, in stops", NUMBER(-5, 5, -60, 60)) \
    KEY(AUTO_EXPOSURE, "film.auto_exposure", "false",                                              \
        "Adds the stops that bring the picture to middle grey", BOOL)                              \
    KEY(TONE_MAP, "film.tone_map", "aces", "How bright light is pressed into the picture's range", \
        CHOICE(tone_map_names))                                                                    \
    KEY2(BLOOM, "film.bloom", "0", "The share of the light that the lens spreads",                 \
         NUMBER(0, 0.5, 0, 1))                                                                     \
    KEY2(BLOOM_SIZE, "film.bloom_size", "0.1", "How far, as a share of the picture's height",      \
         NUMBER(0.01, 0.3, 1e-4, 0.5))                                                             \
    KEY2(CONTRAST, "film.contrast", "1", "Scales the stops above and below middle grey",           \
         NUMBER(0.5, 2, 0.1, 4))                                                                   \
    KEY2(SATURATION, "film.saturation", "1", "Zero is grey", NUMBER(0, 2, 0, 4))                   \
    KEY2(WHITE_BALANCE, "film.white_balance", "6500",                                              \
         "Light of this many kelvins looks white, so more is warmer",                              \
         NUMBER(2500, 12000, 1500, 40000))                                                         \
    KEY2(FILM_TINT, "film.tint", "0", "Stops towards magenta, or below zero towards green",        \
         NUMBER(-0.5, 0.5, -4, 4))                                                                 \
    KEY2(VIGNETTE, "film.vignette", "0", "The stops by which the corners are darker",              \
         NUMBER(0, 3, -10, 10))                                                                    \
    KEY2(GAMMA, "film.gamma", "1", "The finished picture is raised to the power of one over this", \
         NUMBER(0.3, 3, 0.01, 100))                                                                \
    KEY(DITHER, "film.dither", "true", "Hides the steps of eight bits in fine noise", BOOL)        \
    KEY(TRANSPARENT, "film.transparent", "false", "Alpha in place of the background", BOOL)        \
    KEY(AA, "film.aa", "auto", "How a pixel's samples are scheduled", CHOICE(aa_names))            \
    KEY(AA_THRESHOLD, "film.aa_threshold", "0.025",                                                \
        "The unevenness at which adaptive gives a pixel all its samples", NUMBER(0, 0.2, 0, 2))    \
    KEY2(DENOISE, "film.denoise", "off",                                                           \
        "Removes noise: with Floret's own filter, or with Open Image Denoise",                     \
        CHOICE(denoise_names))                                                                     \
    KEY2(NOISE, "film.noise", "0",                                                                 \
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
typedef enum key_id { SCENE_KEYS(KEY_ID, KEY_ID) KEY_COUNT } key_id;
#undef KEY_ID

enum { KEYS_PER_LAMP = KEY_LAMP2_STRENGTH - KEY_LAMP1_STRENGTH };

/* The choices of "film.aa", "camera.stereo", "film.denoise" and "surface_fog.source". Those of the
 * keys that shaders read are in shaders/core/interface/choices.glsl. */
typedef enum aa_mode { AA_AUTO, AA_ACCUMULATE, AA_LDS, AA_ADAPTIVE, AA_CHOICES } aa_mode;
typedef enum stereo_layout {
    STEREO_OFF,
    STEREO_SIDE_BY_SIDE,
    STEREO_OVER_UNDER,
    STEREO_CHOICES
} stereo_layout;
typedef enum denoiser { DENOISE_OFF, DENOISE_FILTER, DENOISE_OIDN, DENOISE_CHOICES } denoiser;
typedef enum fog_source { FOG_BY_DISTANCE, FOG_BY_ITERATIONS, FOG_SOURCE_CHOICES } fog_source;

extern const floret_key scene_keys[KEY_COUNT];
extern const char *const scene_key_defaults[KEY_COUNT];
extern const bool scene_key_needs_version_2[KEY_COUNT];

/* ---- The keys of a scene's objects, materials and lights. Their names lack "objects.NAME.". */

// clang-format off
#define OBJECT_KEYS(KEY)                                                                           \
    KEY(OBJECT_MATERIAL, "material", DEFAULT_MATERIAL, "What it is made of",                       \
        CHOICE(default_material_names))                                                            \
    KEY(OBJECT_POSITION, "position", "0,0,0", "Where its origin is", VECTOR(5))                    \
    KEY(OBJECT_ROTATION, "rotation", "0,0,0", "Degrees about x, then y, then z", VECTOR(180))      \
    KEY(OBJECT_SCALE, "scale", "1", "Magnifies it", NUMBER(0.05, 5, 1e-15, 1e15))                  \
    KEY(OBJECT_COMBINE, "combine", "union", "How it is joined to all the objects before it",       \
        CHOICE(combine_names))                                                                     \
    KEY(OBJECT_BLEND, "blend", "0", "The width over which that seam is rounded",                   \
        NUMBER(0, 1, 0, HUGE_VALUE))                                                               \
    KEY(OBJECT_REPEAT, "repeat", "0,0,0", "The spacing of copies along its axes; 0 makes none",    \
        FLORET_TYPE_NUMBER, 3, 0, 10, 0, HUGE_VALUE, NULL)                                         \
    KEY(OBJECT_REPEAT_COUNT, "repeat_count", "0,0,0",                                              \
        "How many there are, centred on its position; 0 has no end",                               \
        FLORET_TYPE_INTEGER, 3, 0, 16, 0, 1e6, NULL)                                               \
    KEY(OBJECT_BOUND, "bound", "0",                                                                \
        "A radius that holds it before it is scaled; 0 takes the formula's own bounds",            \
        NUMBER(0, 10, 0, HUGE_VALUE))                                                              \
    KEY(OBJECT_STEP_SCALE, "step_scale", "1", "Scales its estimate; lower it if that overshoots",  \
        NUMBER(0.1, 1, 1e-6, 1))                                                                   \
    KEY(OBJECT_HOLLOW, "hollow", "false", "Only its surface is solid, so it can be seen from within", \
        BOOL)

#define LIGHT_KEYS(KEY)                                                                            \
    KEY(LIGHT_TYPE, "type", "point", "What kind of light it is", CHOICE(light_type_names))         \
    KEY(LIGHT_STRENGTH, "strength", "10", "Its irradiance at distance one, or a sun's anywhere",   \
        STRENGTH(50))                                                                              \
    KEY(LIGHT_COLOUR, "colour", "#ffffff", "Its colour", COLOUR)                                   \
    KEY(LIGHT_POSITION, "position", "2,0,2", "Where it is", VECTOR(10))                            \
    KEY(LIGHT_TARGET, "target", "0,0,0", "Spot, area and sun: it shines towards this", VECTOR(10)) \
    KEY(LIGHT_RADIUS, "radius", "0", "Point and spot: the radius of its ball",                     \
        NUMBER(0, 1, 0, HUGE_VALUE))                                                               \
    KEY(LIGHT_SIZE, "size", "1,1", "Area: its width and height",                                   \
        FLORET_TYPE_NUMBER, 2, 0.01, 5, 1e-15, 1e15, NULL)                                         \
    KEY(LIGHT_ANGLE, "angle", "45", "Spot: the width of its beam, in degrees",                     \
        NUMBER(1, 180, 0.1, 180))                                                                  \
    KEY(LIGHT_SOFTNESS, "softness", "0.2", "Spot: the share of the beam that fades", SHARE)        \
    KEY(LIGHT_SUN_SIZE, "sun_size", "2.4", "Sun: its width, in degrees", NUMBER(0.2, 15, 0.01, 90))\
    KEY(LIGHT_VISIBLE, "visible", "true", "The camera sees it, if it has a size", BOOL)            \
    KEY(LIGHT_SCATTER, "scatter", "1", "Scales the light that fog takes from it", STRENGTH(4))     \
    KEY(LIGHT_HALO, "halo", "0", "The radiance of a halo round it, seen through its centre",       \
        STRENGTH(4))                                                                               \
    KEY(LIGHT_HALO_SIZE, "halo_size", "0.2", "The radius at which that has fallen to a third",     \
        NUMBER(0.01, 2, TINY_VALUE, HUGE_VALUE))
// clang-format on

#define ITEM_KEY_ID(id, ...) id,
typedef enum object_key_id { OBJECT_KEYS(ITEM_KEY_ID) OBJECT_KEY_COUNT } object_key_id;
typedef enum light_key_id { LIGHT_KEYS(ITEM_KEY_ID) LIGHT_KEY_COUNT } light_key_id;
#undef ITEM_KEY_ID

extern const floret_key object_keys[OBJECT_KEY_COUNT], light_keys[LIGHT_KEY_COUNT];
extern const char *const object_key_defaults[OBJECT_KEY_COUNT];
extern const char *const light_key_defaults[LIGHT_KEY_COUNT];

/* A listed material has the same keys as the default one, which are those of the groups "colour"
 * and "material", in the same order. */
#define DEFAULT_MATERIAL "(default)"
enum {
    FIRST_MATERIAL_KEY = KEY_COLOUR_SOURCE,
    MATERIAL_KEY_COUNT = KEY_BUMP_TEXTURE + 1 - FIRST_MATERIAL_KEY
};

#endif
