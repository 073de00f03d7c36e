/* The table of shader switches: the macros that choose what a shader is compiled with. What is
 * switched off costs nothing when the shader runs.
 *
 * A flag is defined as (1 != 0) or (0 != 0), which serves both `if` and `#if`. Shaders use `if`,
 * so that a misspelt name is an error and both branches are always compiled. They keep `#if` for
 * types, extensions and declarations. */
#ifndef FLORET_SCHEMA_SWITCHES_H
#define FLORET_SCHEMA_SWITCHES_H

#include "base/text.h"

/* The part of the shaders that a switch affects. A pass takes only the switches of the parts that
 * it includes, so that changing any other does not compile it again. */
typedef enum switch_concern {
    CONCERN_DEVICE = 1 << 0,
    CONCERN_MARCHING = 1 << 1,
    CONCERN_SHADING = 1 << 2,
    CONCERN_FILM = 1 << 3,
    CONCERN_PASS = 1 << 4, /* the pass sets it itself */
} switch_concern;

/* SWITCH(its name in GLSL after FL_, FLAG or NUMBER, its concerns, what it means) */
// clang-format off
#define SHADER_SWITCHES(SWITCH)                                                                    \
    SWITCH(LAVAPIPE, FLAG, CONCERN_DEVICE, "Works around lavapipe's inlining and its loop limit")  \
    SWITCH(NVIDIA, FLAG, CONCERN_DEVICE, "The hardware wraps angles itself")                       \
                                                                                                   \
    SWITCH(DOUBLE, FLAG, CONCERN_MARCHING, "Points in space are doubles")                          \
    SWITCH(SHORTCUT_BOUNDS, FLAG, CONCERN_MARCHING, "Rays skip what is outside the bounds")        \
    SWITCH(SHORTCUT_CONSTANTS, FLAG, CONCERN_MARCHING,                                             \
           "The host declares the parameters' values, before the shader")                          \
    SWITCH(SHORTCUT_INTEGER_POWERS, FLAG, CONCERN_MARCHING, "Whole powers need no trigonometry")   \
    SWITCH(SHORTCUT_SHARED_SHADOWS, FLAG, CONCERN_MARCHING,                                        \
           "The cone pass traces the far part of the sun's shadow")                                \
    SWITCH(SHORTCUT_SHADOW_STRIDES, FLAG, CONCERN_MARCHING, "Shadow rays take longer steps")       \
    SWITCH(SHORTCUT_RELAXATION, FLAG, CONCERN_MARCHING, "Sphere tracing is over-relaxed")          \
    SWITCH(RELAXATION_PER_MILLE, NUMBER, CONCERN_MARCHING,                                         \
           "A relaxed step, in thousandths of the estimate")                                       \
    SWITCH(BLOCK, NUMBER, CONCERN_MARCHING,                                                        \
           "Pixels along the edge of a block, which has one cone")                                 \
    SWITCH(USER_MARCH, FLAG, CONCERN_MARCHING, "The user's marching loop takes the place of ours") \
    SWITCH(REAL_TYPES, FLAG, CONCERN_MARCHING, "The formula uses real, real2, real3 or real4")     \
    SWITCH(HOOK_INIT, FLAG, CONCERN_MARCHING, "The formula has floret_init")                       \
    SWITCH(HOOK_BOUNDING_RADIUS, FLAG, CONCERN_MARCHING, "The formula has floret_bounding_radius") \
    SWITCH(HOOK_BOUNDING_BOX, FLAG, CONCERN_MARCHING, "The formula has floret_bounding_box")       \
    SWITCH(IS_SHADERTOY, FLAG, CONCERN_MARCHING,                                                   \
           "Samplers may have a Shadertoy channel's settings")                                     \
    SWITCH(AS_WRITTEN, FLAG, CONCERN_MARCHING | CONCERN_FILM,                                      \
           "A Shadertoy shader's mainImage colours the pixels")                                    \
    SWITCH(TAKES_DERIVATIVES, FLAG, CONCERN_MARCHING, "That mainImage calls dFdx, dFdy or fwidth") \
    SWITCH(HAS_OBJECTS, FLAG, CONCERN_MARCHING, "The field is a list of objects")                  \
    SWITCH(HAS_COLOUR_ORBIT, FLAG, CONCERN_MARCHING, "A colour may need an orbit of its own")      \
    SWITCH(HAS_GLASS, FLAG, CONCERN_MARCHING, "A material may be glass")                           \
    SWITCH(HAS_FORMULA_TEXTURES, FLAG, CONCERN_MARCHING, "A formula's sampler has an image")       \
    SWITCH(HAS_STEREO, FLAG, CONCERN_MARCHING | CONCERN_FILM, "The image is a stereo pair")        \
    SWITCH(PROJECTION, NUMBER, CONCERN_MARCHING | CONCERN_FILM, "The choice of camera.projection") \
    SWITCH(HAS_LENS, FLAG, CONCERN_MARCHING, "The camera may have an aperture")                    \
    SWITCH(HAS_GROUND, FLAG, CONCERN_MARCHING, "There may be a ground plane")                      \
    SWITCH(HAS_FIXED_THRESHOLD, FLAG, CONCERN_MARCHING, "The hit threshold may be a distance")     \
    SWITCH(HAS_STEP_MARGIN, FLAG, CONCERN_MARCHING, "Steps may stop short")                        \
    SWITCH(HAS_SHADOW_FADE, FLAG, CONCERN_MARCHING, "Shadows may fade with their length")          \
    SWITCH(HAS_MISSES_BY_STEPS, FLAG, CONCERN_MARCHING, "Running out of steps may be a miss")      \
                                                                                                   \
    SWITCH(PATH_TRACING, FLAG, CONCERN_SHADING, "The path tracer takes the place of direct light") \
    SWITCH(HOOK_COLOUR, FLAG, CONCERN_SHADING, "The formula has floret_colour")                    \
    SWITCH(HOOK_BACKGROUND, FLAG, CONCERN_SHADING, "The formula has floret_background")            \
    SWITCH(HAS_ENVIRONMENT, FLAG, CONCERN_SHADING, "An image lights the scene")                    \
    SWITCH(HAS_BACKDROP, FLAG, CONCERN_SHADING, "A backdrop may hide the sky")                     \
    SWITCH(HAS_LAMPS, FLAG, CONCERN_SHADING, "A lamp or the headlight may be on")                  \
    SWITCH(HAS_FIRST_LAMP, FLAG, CONCERN_SHADING, "lamp1 may be on")                               \
    SWITCH(HAS_SECOND_LAMP, FLAG, CONCERN_SHADING, "lamp2 may be on")                              \
    SWITCH(HAS_OTHER_COLOURS, FLAG, CONCERN_SHADING, "Colour may come from more than the trap")    \
    SWITCH(HAS_MIRRORS, FLAG, CONCERN_SHADING, "A surface may be a metal or have a mirror's coat") \
    SWITCH(HAS_EMISSION, FLAG, CONCERN_SHADING, "The surface may shine")                           \
    SWITCH(HAS_SHAFTS, FLAG, CONCERN_SHADING, "The air may scatter sunlight")                      \
    SWITCH(HAS_GLOW, FLAG, CONCERN_SHADING, "The surface may have a halo")                         \
    SWITCH(HAS_MATERIALS, FLAG, CONCERN_SHADING, "Materials and gradients come from the tables")   \
    SWITCH(HAS_TRAPS, FLAG, CONCERN_SHADING, "An orbit trap may have a shape")                     \
    SWITCH(HAS_NOISE_COLOURS, FLAG, CONCERN_SHADING, "Colour may come from noise")                 \
    SWITCH(HAS_SURFACE_TEXTURES, FLAG, CONCERN_SHADING, "A material may have an image or bump")    \
    SWITCH(HAS_TRANSLUCENCY, FLAG, CONCERN_SHADING, "A material may be translucent")               \
    SWITCH(HAS_LISTED_LIGHTS, FLAG, CONCERN_SHADING, "The scene has a list of lights")             \
    SWITCH(HAS_LIGHT_CLUSTERS, FLAG, CONCERN_SHADING,                                              \
           "The listed lights are so many that they are clustered")                                \
    SWITCH(HAS_IN_SCATTERING, FLAG, CONCERN_SHADING, "Fog may scatter the listed lights")          \
    SWITCH(HAS_HALOS, FLAG, CONCERN_SHADING, "Listed lights may have halos")                       \
    SWITCH(HAS_ATMOSPHERE, FLAG, CONCERN_SHADING, "Fog may have a colour, height, clouds or mist") \
    SWITCH(HAS_CLOUDS, FLAG, CONCERN_SHADING, "The fog may have clouds")                           \
    SWITCH(HAS_MIST, FLAG, CONCERN_SHADING, "The fog may have mist")                               \
    SWITCH(HAS_SURFACE_FOG, FLAG, CONCERN_SHADING, "A second fog may gather near the surface")     \
    SWITCH(SURFACE_FOG_BY_ITERATIONS, FLAG, CONCERN_SHADING,                                       \
           "That fog goes by iterations, not by distance")                                         \
    SWITCH(HAS_DAYLIGHT, FLAG, CONCERN_SHADING, "The sky may follow from the sun")                 \
    SWITCH(HAS_AMBIENT, FLAG, CONCERN_SHADING, "The sky's light and its blend may be changed")     \
    SWITCH(HAS_SHADOW_CATCHER, FLAG, CONCERN_SHADING, "The ground may show only shadows")          \
    SWITCH(HAS_TRANSPARENCY, FLAG, CONCERN_SHADING | CONCERN_FILM,                                 \
           "Alpha may take the place of the background")                                           \
                                                                                                   \
    SWITCH(HAS_METER, FLAG, CONCERN_FILM, "The exposure may be automatic")                         \
    SWITCH(HAS_GRADING, FLAG, CONCERN_FILM, "The picture may be graded")                           \
    SWITCH(HAS_AGX, FLAG, CONCERN_FILM, "The tone map may be AgX")                                 \
    SWITCH(HAS_TANH, FLAG, CONCERN_FILM, "The tone map may be tanh")                               \
                                                                                                   \
    SWITCH(FRAGMENT, FLAG, CONCERN_PASS,                                                           \
           "The pass is a fragment shader, and draws to an attachment")                            \
    SWITCH(COUNTING, FLAG, CONCERN_PASS, "Evaluations are counted")                                \
    SWITCH(RECORDS_CALLS, FLAG, CONCERN_PASS, "The calls of a Shadertoy shader are recorded")      \
    SWITCH(COUNTED_BRANCHES, NUMBER, CONCERN_PASS, "How many branches get a row of counts each")   \
    SWITCH(BALLOTS, FLAG, CONCERN_PASS, "The pass uses subgroup ballots and arithmetic")           \
    SWITCH(READS_CONE_SPANS, FLAG, CONCERN_PASS, "Rays go on from where the cone pass stopped")    \
    SWITCH(LAYOUT_WIDTH, NUMBER, CONCERN_PASS, "The layout's width, for a user's schedule")        \
    SWITCH(LAYOUT_HEIGHT, NUMBER, CONCERN_PASS, "The layout's height, for a user's schedule")      \
    SWITCH(FROM_WORKLIST, FLAG, CONCERN_PASS, "The pixels come from adaptive sampling's list")     \
    SWITCH(POOLS_SAMPLES, FLAG, CONCERN_PASS, "A pixel's samples may pass from thread to thread")  \
    SWITCH(STOPS_AT_NOISE, FLAG, CONCERN_PASS, "Blocks that are within film.noise are left out")   \
    SWITCH(SUMS_GUIDES, FLAG, CONCERN_PASS, "Tracing sums what a denoiser needs, too")             \
    SWITCH(SUMS_EMISSION, FLAG, CONCERN_PASS, "Tracing sums the emission too, for its layer")      \
    SWITCH(STORES_RADIANCE, FLAG, CONCERN_PASS, "Tracing leaves its means for a later pass")       \
    SWITCH(DEVELOPS, FLAG, CONCERN_PASS, "Tracing develops its own pixels")
// clang-format on

#define SWITCH_ID(id, ...) SWITCH_##id,
typedef enum switch_id { SHADER_SWITCHES(SWITCH_ID) SWITCH_COUNT } switch_id;
#undef SWITCH_ID

/* A value for each switch. Starts as {0}, which is all off. It has no padding, so it may be hashed
 * or compared as bytes. */
typedef struct switch_set {
    int values[SWITCH_COUNT];
} switch_set;

/* Sets each shortcut's switch from a mask of FLORET_SHORTCUT_ bits. */
void switches_set_shortcuts(switch_set *switches, uint32_t shortcuts);

/* Copies the switches that have one of the concerns in the mask. */
void switches_copy(switch_set *to, const switch_set *from, uint32_t concerns);

/* Appends a #define for every switch. */
void switches_write(const switch_set *switches, text *glsl);

#endif
