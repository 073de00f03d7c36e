/* The table of scene keys. Parsing, --set, saving, sliders, keyframes, `floret describe`, the JSON
 * Schema and docs/scene-keys.md all come from it. A key that the shaders read also needs a member
 * in shaders/core/interface/uniforms.glsl, and a line in passes/uniforms.c. */
#ifndef FLORET_SCHEMA_KEYS_H
#define FLORET_SCHEMA_KEYS_H

#include "core/interface/choices.glsl"
#include "floret.h"

/* The limits of lengths. They reach the GPU as floats, and their squares must fit in floats too. */
#define HUGE_VALUE 1e18
#define TINY_VALUE 1e-18

/* The white balance that changes nothing. */
#define NEUTRAL_KELVINS 6500

/* Each row is KEY(id, name, default, help, kind). KEY2 marks a key that version 1 of the scene
 * format lacks.
 *
 * The default is written as --set takes it. The help is one sentence that must make sense alone,
 * since it is also the key's tooltip, and the viewer's search looks in it. The kind is one of the
 * macros in keys.c. NUMBER and INTEGER take the two ends of the slider, and then the two limits
 * beyond which a value is refused. */
// clang-format off
#define LAMP_KEYS(KEY, n)                                                                          \
    KEY(LAMP##n##_STRENGTH, "lamp" #n ".strength", "0",                                            \
        "Brightness of this point light, as irradiance at distance one; 0 turns it off",           \
        STRENGTH(20))                                                                              \
    KEY(LAMP##n##_POSITION, "lamp" #n ".position", "2,0,2",                                        \
        "Where the lamp is, in scene units", VECTOR(10))                                           \
    KEY(LAMP##n##_COLOUR, "lamp" #n ".colour", "#ffffff", "Colour of the lamp's light", COLOUR)    \
    KEY(LAMP##n##_RADIUS, "lamp" #n ".radius", "0",                                                \
        "Radius of the lamp in scene units, which softens path-traced shadows; 0 is a point",      \
        NUMBER(0, 1, 0, HUGE_VALUE))

#define SCENE_KEYS(KEY, KEY2)                                                                      \
    KEY(CAMERA_EYE, "camera.eye", "2.4,-2.4,1.7",                                                  \
        "Position of the camera, in scene units", VECTOR(10))                                      \
    KEY(CAMERA_TARGET, "camera.target", "0,0,0",                                                   \
        "The point that the camera looks at; its distance also sets the scale of focus, fog and "  \
        "shadows", VECTOR(10))                                                                     \
    KEY(CAMERA_UP, "camera.up", "0,0,1",                                                           \
        "The direction in the scene that points up in the picture", VECTOR(1))                     \
    KEY(CAMERA_ROLL, "camera.roll", "0",                                                           \
        "Turns the camera clockwise about its line of sight, in degrees",                          \
        NUMBER(-180, 180, -1e9, 1e9))                                                              \
    KEY(CAMERA_FOV, "camera.fov", "50",                                                            \
        "Vertical field of view, in degrees; smaller values zoom in",                              \
        NUMBER(10, 120, 1e-9, 179.9))                                                              \
    KEY(PROJECTION, "camera.projection", "perspective",                                            \
        "How the view is projected; orthographic matches perspective at the target, and "          \
        "equirectangular spans 360 by 180 degrees", CHOICE(projection_names))                      \
    KEY(APERTURE, "camera.aperture", "0",                                                          \
        "Depth of field in a perspective view, as the lens radius divided by the focus distance; " \
        "0 keeps everything sharp", NUMBER(0, 0.1, 0, 1))                                          \
    KEY(FOCUS, "camera.focus", "1",                                                                \
        "Focus distance, as a multiple of the distance to the target; 1 focuses on the target",    \
        NUMBER(0.1, 3, 1e-9, 1e9))                                                                 \
    KEY2(FISHEYE_ANGLE, "camera.fisheye_angle", "180",                                             \
         "Field of view across the circle of a fisheye picture, in degrees; 180 is a hemisphere",  \
         NUMBER(90, 360, 1, 360))                                                                  \
    KEY2(FISHEYE_CROP, "camera.fisheye_crop", "true",                                              \
         "Leaves a fisheye picture blank outside its circle", BOOL)                                \
    KEY2(MIRROR, "camera.mirror", "false", "Flips the picture from left to right", BOOL)           \
    KEY2(FIND_TARGET, "camera.find_target", "false",                                               \
         "When the scene opens, moves the target along the line of sight to the depth of the "     \
         "visible surface", BOOL)                                                                  \
    KEY2(STEREO, "camera.stereo", "off",                                                           \
         "Renders a view for each eye into one picture, with the left eye's first",                \
         CHOICE(stereo_names))                                                                     \
    KEY2(EYE_SEPARATION, "camera.eye_separation", "0.03",                                          \
         "Distance between the eyes in stereo, as a fraction of the distance to the target; a "    \
         "negative value swaps them", NUMBER(-0.1, 0.1, -1, 1))                                    \
    KEY(TRACE_DETAIL, "trace.detail", "1",                                                         \
        "Fineness of the surface: a ray hits within half a pixel divided by this, so higher is "   \
        "finer and slower", NUMBER(0.1, 8, 1e-6, 1e6))                                             \
    KEY(TRACE_LOCK_HEIGHT, "trace.lock_height", "0",                                               \
        "Keeps the detail of an image this many pixels high, at any size; 0 lets the detail "      \
        "follow the image's size", INTEGER(0, 4320, 0, 1e6))                                       \
    KEY2(TRACE_THRESHOLD, "trace.threshold", "0",                                                  \
         "A fixed hit threshold in scene units, the same near and far; 0 sizes the threshold by "  \
         "the pixel instead", NUMBER(0, 0.05, 0, HUGE_VALUE))                                      \
    KEY(TRACE_MAX_STEPS, "trace.max_steps", "512",                                                 \
        "The most marching steps that one ray may take", INTEGER(16, 2048, 1, 1e6))                \
    KEY(OUT_OF_STEPS, "trace.out_of_steps", "hit",                                                 \
        "Whether a ray that uses up trace.max_steps counts as a hit or as a miss",                 \
        CHOICE(out_of_steps_names))                                                                \
    KEY(TRACE_STEP_SCALE, "trace.step_scale", "1",                                                 \
        "Multiplies the length of every marching step; lower it if an estimator overshoots and "   \
        "leaves holes", NUMBER(0.1, 1, 1e-6, 10))                                                  \
    KEY2(STEP_MARGIN, "trace.step_margin", "0",                                                    \
         "Shortens each marching step by this fraction of the hit threshold, so that thin parts "  \
         "are not skipped", NUMBER(0, 0.9, 0, 0.9))                                                \
    KEY(ZOOM_ITERATIONS, "trace.zoom_iterations", "0",                                             \
        "Iterations added to params.iterations for each tenfold approach to the target, from "     \
        "distance one; 0 adds none", NUMBER(0, 8, 0, 100))                                         \
    KEY(TRACE_FAR, "trace.far", "1000",                                                            \
        "The distance at which a ray gives up and counts as a miss, in scene units",               \
        NUMBER(1, 1000, TINY_VALUE, HUGE_VALUE))                                                   \
    KEY(LIGHT_MODE, "light.mode", "direct",                                                        \
        "Fast direct lighting, or path tracing, which adds bounced light and needs more samples",  \
        CHOICE(light_mode_names))                                                                  \
    KEY(SUN_DIRECTION, "light.sun_direction", "0.5,0.2,0.8",                                       \
        "The direction towards the sun, as a vector of any length", VECTOR(1))                     \
    KEY(SUN_STRENGTH, "light.sun_strength", "3",                                                   \
        "Brightness of the sun, as irradiance; 0 turns it off", STRENGTH(10))                      \
    KEY(SUN_COLOUR, "light.sun_colour", "#fff3e0", "Colour of the sunlight", COLOUR)               \
    KEY(SKY_STRENGTH, "light.sky_strength", "1",                                                   \
        "Multiplies the brightness of the sky, both as a light and as the background; 0 makes it " \
        "black", STRENGTH(4))                                                                      \
    KEY(HEADLIGHT, "light.headlight", "0",                                                         \
        "Brightness of a light that moves with the camera, as irradiance; 0 turns it off",         \
        STRENGTH(5))                                                                               \
    KEY(HEADLIGHT_COLOUR, "light.headlight_colour", "#ffffff", "Colour of the headlight", COLOUR)  \
    KEY(SHADOWS, "light.shadows", "true", "Lets the sun and the other lights cast shadows", BOOL)  \
    KEY(SHADOW_SOFTNESS, "light.shadow_softness", "2.4",                                           \
        "Angular width of the sun, and so of the penumbra, in degrees; higher gives softer "       \
        "shadows", NUMBER(0.2, 15, 0.001, 60))                                                     \
    KEY(SHADOW_REACH, "light.shadow_reach", "100",                                                 \
        "The furthest that a surface can be from what shades it from the sun, as a multiple of "   \
        "the distance to the target", NUMBER(0.1, 100, 1e-6, HUGE_VALUE))                          \
    KEY2(SHADOW_FADE, "light.shadow_fade", "false",                                                \
         "In direct lighting, fades shadows out gradually over light.shadow_reach", BOOL)          \
    KEY(OCCLUSION, "light.occlusion", "true",                                                      \
        "In direct lighting, darkens the hollows that see less of the sky (ambient occlusion)",    \
        BOOL)                                                                                      \
    KEY(OCCLUSION_REACH, "light.occlusion_reach", "0.10",                                          \
        "How far from a surface ambient occlusion looks, as a fraction of the view's height",      \
        NUMBER(0.01, 0.3, 1e-6, 100))                                                              \
    KEY(OCCLUSION_STRENGTH, "light.occlusion_strength", "1.5",                                     \
        "How strongly ambient occlusion darkens hollows; 0 has no effect", NUMBER(0, 4, 0, 100))   \
    KEY2(SKY_LIGHT, "light.sky_light", "1",                                                        \
         "In direct lighting, the fraction of the sky's light that reaches surfaces; the "         \
         "background stays as bright", SHARE)                                                      \
    KEY2(AMBIENT, "light.ambient", "0",                                                            \
         "In direct lighting, the radiance of an ambient light from all sides, which the camera "  \
         "does not see; 0 turns it off", STRENGTH(2))                                              \
    KEY2(AMBIENT_ABOVE, "light.ambient_above", "#ffffff",                                          \
         "Colour of the ambient light that comes from above", COLOUR)                              \
    KEY2(AMBIENT_BELOW, "light.ambient_below", "#ffffff",                                          \
         "Colour of the ambient light that comes from below", COLOUR)                              \
    KEY(BOUNCES, "light.bounces", "4",                                                             \
        "In path tracing, the most surfaces that a path may hit after its first; more brighten "   \
        "deep hollows", INTEGER(0, 12, 0, 64))                                                     \
    KEY(CLAMP, "light.clamp", "12",                                                                \
        "Upper limit on the radiance of bounced light; lower values remove fireflies but lose "    \
        "some light", NUMBER(1, 100, 1e-6, HUGE_VALUE))                                            \
    KEY2(GLASS_BOUNCES, "light.glass_bounces", "16",                                               \
         "The most glass surfaces that a ray may meet; a ray that is still in glass then shows "   \
         "the sky", INTEGER(2, 32, 0, 64))                                                         \
    KEY2(GLASS_SHADOW, "light.glass_shadow", "0.4",                                                \
         "The fraction of the light that glass blocks; 0 casts no shadow, and 1 a full one",       \
         SHARE)                                                                                    \
    LAMP_KEYS(KEY, 1)                                                                              \
    LAMP_KEYS(KEY, 2)                                                                              \
    KEY(SKY_UP, "sky.up", "0,0,1",                                                                 \
        "The direction towards the zenith, which also orients the ground and the height of fog",   \
        VECTOR(1))                                                                                 \
    KEY(SKY_ZENITH, "sky.zenith", "#9db9e6", "Colour of the sky straight overhead", COLOUR)        \
    KEY(SKY_HORIZON, "sky.horizon", "#c9ccd1", "Colour of the sky at the horizon", COLOUR)         \
    KEY(SKY_GROUND, "sky.ground", "#6a625f", "Colour of the sky straight below", COLOUR)           \
    KEY2(HORIZON_WIDTH, "sky.horizon_width", "0.25",                                               \
         "How far the horizon's colour spreads up and down; low values give a thin band, and "     \
         "high ones an even fade", NUMBER(0.02, 4, 1e-3, 1e3))                                     \
    KEY(ENVIRONMENT, "sky.environment", "",                                                        \
        "An equirectangular .hdr or .exr image that replaces the sky, as the background and as a " \
        "light", FILE_NAME)                                                                        \
    KEY(SKY_ROTATION, "sky.rotation", "0",                                                         \
        "Turns the environment image about the zenith, in degrees", NUMBER(-180, 180, -1e9, 1e9))  \
    KEY2(DAYLIGHT, "sky.daylight", "false",                                                        \
         "Computes the colours of the sky and the sunlight from the sun's height, from noon to "   \
         "dusk", BOOL)                                                                             \
    KEY2(HAZE, "sky.haze", "0.2",                                                                  \
         "Dust in the daylight sky; 0 is a clear blue, and 1 is pale", SHARE)                      \
    KEY(BACKDROP, "backdrop.enabled", "false",                                                     \
        "Shows a plain radial gradient as the background, while the sky still lights the scene",   \
        BOOL)                                                                                      \
    KEY(BACKDROP_CENTRE, "backdrop.centre", "#30343c",                                             \
        "Colour of the backdrop in the middle of the picture", COLOUR)                             \
    KEY(BACKDROP_EDGE, "backdrop.edge", "#101216",                                                 \
        "Colour of the backdrop in the corners of the picture", COLOUR)                            \
    KEY(GROUND, "ground.enabled", "false",                                                         \
        "Adds an endless ground plane at right angles to sky.up, which is invisible from below",   \
        BOOL)                                                                                      \
    KEY(GROUND_HEIGHT, "ground.height", "-1",                                                      \
        "Height of the ground above the origin, in scene units",                                   \
        NUMBER(-5, 5, -HUGE_VALUE, HUGE_VALUE))                                                    \
    KEY(GROUND_COLOUR, "ground.colour", "#b4b0a8", "Colour of the ground", COLOUR)                 \
    KEY(GROUND_REFLECTION, "ground.reflection", "0",                                               \
        "Reflectance of the ground; 0 is matt, and 1 is a mirror", SHARE)                          \
    KEY(GROUND_ROUGHNESS, "ground.roughness", "0.2",                                               \
        "Blur of the reflections in the ground; 0 is sharp", SHARE)                                \
    KEY2(SHADOW_CATCHER, "ground.shadow_catcher", "false",                                         \
         "Hides the ground but keeps the shadows on it, for laying a transparent picture over a "  \
         "photograph", BOOL)                                                                       \
    KEY(FOG_AMOUNT, "fog.amount", "0",                                                             \
        "Optical depth of the fog between the camera and its target; 0 is clear, and 1 lets 37% "  \
        "of the light through", STRENGTH(2))                                                       \
    KEY(SHAFTS, "fog.shafts", "0",                                                                 \
        "Brightness of the beams of sunlight in the air; 0 turns them off", STRENGTH(2))           \
    KEY2(FOG_REACH, "fog.reach", "0",                                                              \
         "The distance from the camera at which coloured fog ends, in scene units; 0 is no limit", \
         NUMBER(0, 100, 0, HUGE_VALUE))                                                            \
    KEY2(FOG_COLOUR, "fog.colour", "#000000",                                                      \
         "Colour of the fog; black takes the colour from the sky", COLOUR)                         \
    KEY2(FOG_HEIGHT, "fog.height", "0",                                                            \
         "The rise over which the fog thins to 37%, in scene units; 0 makes it equally dense at "  \
         "all heights", NUMBER(0, 5, 0, HUGE_VALUE))                                               \
    KEY2(FOG_BASE, "fog.base", "0",                                                                \
         "The height at which the fog has the density that fog.amount gives, in scene units; it "  \
         "is denser below", NUMBER(-5, 5, -HUGE_VALUE, HUGE_VALUE))                                \
    KEY2(FOG_NOISE, "fog.noise", "0",                                                              \
         "How strongly noise breaks the fog and the mist into clouds; 0 leaves them even", SHARE)  \
    KEY2(FOG_NOISE_SIZE, "fog.noise_size", "1",                                                    \
         "Size of the clouds in the fog and the mist, in scene units", LENGTH(5))                  \
    KEY2(FOG_DRIFT, "fog.drift", "0,0,0",                                                          \
         "Velocity of the clouds in the fog and the mist, in scene units per second", VECTOR(1))   \
    KEY2(MIST, "fog.mist", "0",                                                                    \
         "Optical depth of a layer of mist that clings to every surface; 0 turns it off",          \
         STRENGTH(2))                                                                              \
    KEY2(MIST_SIZE, "fog.mist_size", "0.05",                                                       \
         "Thickness of the layer of mist, in scene units", LENGTH(0.5))                            \
    KEY2(SURFACE_FOG, "surface_fog.amount", "0",                                                   \
         "Strength of a glowing fog that follows the formula: its optical depth, or by "           \
         "iterations its density one iteration in; 0 turns it off", NUMBER(0, 4, 0, HUGE_VALUE))   \
    KEY2(SURFACE_FOG_SOURCE, "surface_fog.source", "distance",                                     \
         "Whether the surface fog thickens towards the surface, or where orbits last for more "    \
         "iterations", CHOICE(fog_source_names))                                                   \
    KEY2(SURFACE_FOG_SIZE, "surface_fog.size", "0.1",                                              \
         "The distance from the surface at which the surface fog is half as dense, or the "        \
         "iteration at which it starts", NUMBER(0.001, 10, TINY_VALUE, HUGE_VALUE))                \
    KEY2(SURFACE_FOG_FIRST, "surface_fog.first", "#ffffff",                                        \
         "Colour of the surface fog at the surface, or at the iteration where it starts", COLOUR)  \
    KEY2(SURFACE_FOG_SECOND, "surface_fog.second", "#ffffff",                                      \
         "Colour of the surface fog at the end of the first of its two spans", COLOUR)             \
    KEY2(SURFACE_FOG_THIRD, "surface_fog.third", "#ffffff",                                        \
         "Colour of the surface fog beyond both of its spans", COLOUR)                             \
    KEY2(SURFACE_FOG_SPANS, "surface_fog.spans", "0.1,0.2",                                        \
         "The spans over which the surface fog turns to its second colour and to its third, in "   \
         "scene units or iterations",                                                              \
         FLORET_TYPE_NUMBER, 2, 0.001, 10, TINY_VALUE, HUGE_VALUE, NULL)                           \
    KEY2(SURFACE_FOG_BRIGHTNESS, "surface_fog.brightness", "1",                                    \
         "Multiplies the three colours of the surface fog; 0 makes it black", STRENGTH(4))         \
    KEY(GLOW_STRENGTH, "glow.strength", "0",                                                       \
        "Brightness of a glow that clings to the surface and outlines it; 0 turns it off",         \
        STRENGTH(4))                                                                               \
    KEY(GLOW_SIZE, "glow.size", "0.01",                                                            \
        "Width of the glow, as a fraction of the view's height", NUMBER(0.002, 0.05, 1e-6, 1))     \
    KEY(GLOW_COLOUR, "glow.colour", "#8fc4ff", "Colour of the glow", COLOUR)                       \
    KEY(COLOUR_SOURCE, "colour.source", "trap",                                                    \
        "The value that picks a point's colour from the gradient; with formula, the formula "      \
        "gives the colour itself", CHOICE(colour_source_names))                                    \
    KEY(COLOUR_GRADIENT, "colour.gradient", "amber",                                               \
        "The colours that the source is mapped to: a built-in name, a list of colours or a "       \
        "palette file", GRADIENT)                                                                  \
    KEY(COLOUR_SCALE, "colour.scale", "1",                                                         \
        "How many lengths of the gradient one unit of the source covers, or ten iterations; "      \
        "higher gives more bands", NUMBER(0, 8, -1e6, 1e6))                                        \
    KEY(COLOUR_OFFSET, "colour.offset", "0",                                                       \
        "Shifts the colours along the gradient, in lengths of the gradient",                       \
        NUMBER(-1, 1, -1e6, 1e6))                                                                  \
    KEY2(COLOUR_REPEAT, "colour.repeat", "false",                                                  \
         "Starts the gradient again at its end, instead of running back through it", BOOL)         \
    KEY(COLOUR_AXIS, "colour.axis", "0,0,0",                                                       \
        "The axis for colouring by position, and of a line or plane trap; all zeros colours by "   \
        "distance from the origin", VECTOR(1))                                                     \
    KEY2(TRAP_SHAPE, "colour.trap_shape", "formula",                                               \
         "Shape of the orbit trap, which colours a point by how near its orbit comes; formula "    \
         "keeps the formula's own trap", CHOICE(trap_shape_names))                                 \
    KEY2(TRAP_CENTRE, "colour.trap_centre", "0,0,0",                                               \
         "Centre of the orbit trap's shape, in the formula's coordinates", VECTOR(2))              \
    KEY2(TRAP_SIZE, "colour.trap_size", "1",                                                       \
         "Radius of a sphere trap, or half the width of a cube trap", NUMBER(0, 2, 0, HUGE_VALUE)) \
    KEY2(TINT, "material.colour", "#ffffff",                                                       \
         "Multiplies the colours of the gradient; white leaves them unchanged", COLOUR)            \
    KEY(ROUGHNESS, "material.roughness", "0.5",                                                    \
        "Roughness of the surface; 0 gives sharp highlights and reflections, and 1 broad, dull "   \
        "ones", SHARE)                                                                             \
    KEY(SPECULAR, "material.specular", "0.04",                                                     \
        "Strength of the highlights, as reflectance seen head on; 0.04 is typical of plastic",     \
        NUMBER(0, 0.3, 0, 1))                                                                      \
    KEY(METALNESS, "material.metalness", "0",                                                      \
        "How metallic the surface is; at 1 it has no diffuse colour, and reflects in its own "     \
        "colour", SHARE)                                                                           \
    KEY(REFLECTION, "material.reflection", "0",                                                    \
        "Reflectance of a clear coat that mirrors the scene; 0 is none, and 1 is a full mirror",   \
        SHARE)                                                                                     \
    KEY(EMISSION, "material.emission", "0",                                                        \
        "Light that the surface emits, as a multiple of its own colour; 0 is none", STRENGTH(10))  \
    KEY(EMISSION_BAND, "material.emission_band", "0,1",                                            \
        "Start and end of the part of the gradient that emits light; 0,1 is all of it",            \
        FLORET_TYPE_NUMBER, 2, 0, 1, 0, 1, NULL)                                                   \
    KEY2(ROUGHNESS_CHANGE, "material.roughness_change", "0",                                       \
         "Added to the roughness, rising from nothing at the start of the change band to all of "  \
         "this at its end", NUMBER(-1, 1, -1, 1))                                                  \
    KEY2(METALNESS_CHANGE, "material.metalness_change", "0",                                       \
         "Added to the metalness, rising from nothing at the start of the change band to all of "  \
         "this at its end", NUMBER(-1, 1, -1, 1))                                                  \
    KEY2(EMISSION_CHANGE, "material.emission_change", "0",                                         \
         "Added to the emission, rising from nothing at the start of the change band to all of "   \
         "this at its end", NUMBER(-10, 10, -1e9, 1e9))                                            \
    KEY2(CHANGE_BAND, "material.change_band", "0,1",                                               \
         "Start and end of the part of the gradient over which the roughness, metalness and "      \
         "emission change", FLORET_TYPE_NUMBER, 2, 0, 1, 0, 1, NULL)                               \
    KEY2(TRANSMISSION, "material.transmission", "0",                                               \
         "How much light the surface lets through as glass; 0 is opaque, and 1 is clear", SHARE)   \
    KEY2(IOR, "material.ior", "1.5",                                                               \
         "Index of refraction of the glass; water has 1.33, window glass 1.5 and diamond 2.4",     \
         NUMBER(1, 2.5, 1, 10))                                                                    \
    KEY2(ABSORPTION, "material.absorption", "0",                                                   \
         "How strongly the glass absorbs light, as optical depth per scene unit; 0 is clear",      \
         STRENGTH(10))                                                                             \
    KEY2(ABSORPTION_COLOUR, "material.absorption_colour", "#000000",                               \
         "The colour that absorbing glass lets through, and so takes on where it is thick",        \
         COLOUR)                                                                                   \
    KEY2(TRANSLUCENCY, "material.translucency", "0",                                               \
         "The fraction of the light that may pass through thin parts, as in wax or a leaf; 0 is "  \
         "opaque", SHARE)                                                                          \
    KEY2(TRANSLUCENCY_DEPTH, "material.translucency_depth", "0.1",                                 \
         "The mean distance that light travels inside a translucent material, in scene units",     \
         LENGTH(1))                                                                                \
    KEY2(TEXTURE, "material.texture", "",                                                          \
         "A PNG or JPEG image that multiplies the colour, projected along the object's three "     \
         "axes", FILE_NAME)                                                                        \
    KEY2(TEXTURE_SIZE, "material.texture_size", "1",                                               \
         "Width of one tile of the texture and the bump image, or the size of noise, in the "      \
         "formula's units", LENGTH(4))                                                             \
    KEY2(BUMP, "material.bump", "0",                                                               \
         "Height of the bumps that tilt the normal, as a fraction of the texture's size; 0 is "    \
         "smooth", NUMBER(0, 0.1, -1, 1))                                                          \
    KEY2(BUMP_TEXTURE, "material.bump_texture", "",                                                \
         "A PNG or JPEG height map for the bumps; without one, they come from noise", FILE_NAME)   \
    KEY(EXPOSURE, "film.exposure", "0",                                                            \
        "Exposure in stops; each stop doubles the light, and negative values darken the picture",  \
        NUMBER(-5, 5, -60, 60))                                                                    \
    KEY(AUTO_EXPOSURE, "film.auto_exposure", "false",                                              \
        "Meters the picture and brings it to middle grey; film.exposure is added to that", BOOL)   \
    KEY(TONE_MAP, "film.tone_map", "aces",                                                         \
        "The curve that compresses bright light into the range of the display; none clips it",     \
        CHOICE(tone_map_names))                                                                    \
    KEY2(BLOOM, "film.bloom", "0",                                                                 \
         "The fraction of the light that is spread into a soft halo round bright areas; 0 turns "  \
         "bloom off", NUMBER(0, 0.5, 0, 1))                                                        \
    KEY2(BLOOM_SIZE, "film.bloom_size", "0.1",                                                     \
         "How far bloom spreads, as a fraction of the picture's height",                           \
         NUMBER(0.01, 0.3, 1e-4, 0.5))                                                             \
    KEY2(CONTRAST, "film.contrast", "1",                                                           \
         "Contrast about middle grey; 1 changes nothing, and lower values flatten the picture",    \
         NUMBER(0.5, 2, 0.1, 4))                                                                   \
    KEY2(SATURATION, "film.saturation", "1",                                                       \
         "Saturation of the colours; 0 is grey, and 1 changes nothing", NUMBER(0, 2, 0, 4))        \
    KEY2(WHITE_BALANCE, "film.white_balance", "6500",                                              \
         "The colour temperature that looks white, in kelvins; 6500 changes nothing, and higher "  \
         "values warm the picture", NUMBER(2500, 12000, 1500, 40000))                              \
    KEY2(FILM_TINT, "film.tint", "0",                                                              \
         "Shifts the white balance towards magenta, or below 0 towards green, in stops",           \
         NUMBER(-0.5, 0.5, -4, 4))                                                                 \
    KEY2(VIGNETTE, "film.vignette", "0",                                                           \
         "Darkens the corners of the picture by this many stops; 0 turns it off",                  \
         NUMBER(0, 3, -10, 10))                                                                    \
    KEY2(GAMMA, "film.gamma", "1",                                                                 \
         "Raises the finished picture to the power of 1 / gamma; 1 changes nothing, and higher "   \
         "values lighten it", NUMBER(0.3, 3, 0.01, 100))                                           \
    KEY(DITHER, "film.dither", "true",                                                             \
        "Adds fine noise that hides the banding of 8-bit colour", BOOL)                            \
    KEY(TRANSPARENT, "film.transparent", "false",                                                  \
        "Makes the background transparent, and gives the picture an alpha channel", BOOL)          \
    KEY(AA, "film.aa", "auto",                                                                     \
        "The method of anti-aliasing, which decides how the samples of a pixel are scheduled",     \
        CHOICE(aa_names))                                                                          \
    KEY(AA_THRESHOLD, "film.aa_threshold", "0.025",                                                \
        "In adaptive anti-aliasing, how much a pixel must differ from its neighbours to get all "  \
        "its samples; 0 gives them to all", NUMBER(0, 0.2, 0, 2))                                  \
    KEY2(DENOISE, "film.denoise", "off",                                                           \
         "Removes the noise of path tracing, with Floret's own filter or with Open Image Denoise", \
         CHOICE(denoise_names))                                                                    \
    KEY2(NOISE, "film.noise", "0",                                                                 \
         "The noise level at which a block of pixels stops taking samples, such as 0.02; 0 "       \
         "always takes all of them", NUMBER(0, 0.1, 0, 1))                                         \
    KEY(SHUTTER, "film.shutter", "0",                                                              \
        "Motion blur, as the fraction of a frame's time for which the shutter is open; 0 turns "   \
        "it off", NUMBER(0, 1, 0, 100))                                                            \
    KEY(SAMPLES, "samples", "16",                                                                  \
        "The number of camera rays for each pixel; more give smoother edges and less noise",       \
        INTEGER(1, 256, 1, 1e6))                                                                   \
    KEY(TIME, "time", "0",                                                                         \
        "The moment of the animation that is shown, in seconds", NUMBER(0, 20, -1e9, 1e9))         \
    KEY(FPS, "animation.fps", "30",                                                                \
        "Frame rate of the film, in frames per second", NUMBER(1, 120, 0.001, 1e4))                \
    KEY(DURATION, "animation.duration", "0",                                                       \
        "Length of the film, in seconds; 0 ends it at the last keyframe", NUMBER(0, 60, 0, 1e6))   \
    KEY(LOOP, "animation.loop", "false",                                                           \
        "Makes the film a loop, whose end runs smoothly into its start", BOOL)                     \
    KEY(TURNTABLE, "animation.turntable", "0",                                                     \
        "Seconds in which the camera and the lights circle the target once; 0 turns the "          \
        "turntable off", NUMBER(0, 30, 0, 1e6))                                                    \
    KEY(PAUSED, "animation.paused", "false",                                                       \
        "Ignores the keyframes and shows the scene's own values, until the time is next set",      \
        BOOL)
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
extern const bool scene_key_is_newer[KEY_COUNT]; /* than version 1 of the format */

/* ---- The keys of a scene's objects, materials and lights. A scene puts a prefix such as
 * "objects.NAME." before each of these names. */

// clang-format off
#define OBJECT_KEYS(KEY)                                                                           \
    KEY(OBJECT_MATERIAL, "material", DEFAULT_MATERIAL,                                             \
        "The object's material: one from the scene's list, or the default that material.* and "    \
        "colour.* describe", CHOICE(default_material_names))                                       \
    KEY(OBJECT_POSITION, "position", "0,0,0",                                                      \
        "Position of the object's origin, in scene units", VECTOR(5))                              \
    KEY(OBJECT_ROTATION, "rotation", "0,0,0",                                                      \
        "Rotation of the object about x, then y, then z, in degrees", VECTOR(180))                 \
    KEY(OBJECT_SCALE, "scale", "1",                                                                \
        "Multiplies the object's size, equally along all axes", NUMBER(0.05, 5, 1e-15, 1e15))      \
    KEY(OBJECT_COMBINE, "combine", "union",                                                        \
        "Whether the object is added to, subtracted from or intersected with all the objects "     \
        "before it", CHOICE(combine_names))                                                        \
    KEY(OBJECT_BLEND, "blend", "0",                                                                \
        "Width over which the seam with the earlier objects is rounded, in scene units; 0 leaves " \
        "it sharp", NUMBER(0, 1, 0, HUGE_VALUE))                                                   \
    KEY(OBJECT_REPEAT, "repeat", "0,0,0",                                                          \
        "Spacing of copies of the object along each of its axes, in scene units; 0 makes none "    \
        "along that axis", FLORET_TYPE_NUMBER, 3, 0, 10, 0, HUGE_VALUE, NULL)                      \
    KEY(OBJECT_REPEAT_COUNT, "repeat_count", "0,0,0",                                              \
        "Number of copies along each axis, centred on the object's position; 0 repeats without "   \
        "end", FLORET_TYPE_INTEGER, 3, 0, 16, 0, 1e6, NULL)                                        \
    KEY(OBJECT_BOUND, "bound", "0",                                                                \
        "Radius of a sphere that encloses the object before it is scaled, so that it is skipped "  \
        "far away; 0 takes the formula's own bounds", NUMBER(0, 10, 0, HUGE_VALUE))                \
    KEY(OBJECT_STEP_SCALE, "step_scale", "1",                                                      \
        "Multiplies this object's distance estimate; lower it if the estimator overshoots and "    \
        "leaves holes", NUMBER(0.1, 1, 1e-6, 1))                                                   \
    KEY(OBJECT_HOLLOW, "hollow", "false",                                                          \
        "Makes only the object's surface solid, so that the camera can be inside it", BOOL)

#define LIGHT_KEYS(KEY)                                                                            \
    KEY(LIGHT_TYPE, "type", "point",                                                               \
        "The kind of light: a point, a spot with a cone, a rectangular area or a distant sun",     \
        CHOICE(light_type_names))                                                                  \
    KEY(LIGHT_STRENGTH, "strength", "10",                                                          \
        "Brightness of the light, as irradiance at distance one, or at any distance for a sun; 0 " \
        "turns it off", STRENGTH(50))                                                              \
    KEY(LIGHT_COLOUR, "colour", "#ffffff", "Colour of the light", COLOUR)                          \
    KEY(LIGHT_POSITION, "position", "2,0,2",                                                       \
        "Position of the light, in scene units; for a sun, only the direction from here to its "   \
        "target counts", VECTOR(10))                                                               \
    KEY(LIGHT_TARGET, "target", "0,0,0",                                                           \
        "The point that a spot light, an area light or a sun is aimed at", VECTOR(10))             \
    KEY(LIGHT_RADIUS, "radius", "0",                                                               \
        "Radius of a point or spot light, in scene units; a larger one casts softer shadows",      \
        NUMBER(0, 1, 0, HUGE_VALUE))                                                               \
    KEY(LIGHT_SIZE, "size", "1,1",                                                                 \
        "Width and height of an area light, in scene units",                                       \
        FLORET_TYPE_NUMBER, 2, 0.01, 5, 1e-15, 1e15, NULL)                                         \
    KEY(LIGHT_ANGLE, "angle", "45",                                                                \
        "Full width of a spot light's beam, in degrees", NUMBER(1, 180, 0.1, 180))                 \
    KEY(LIGHT_SOFTNESS, "softness", "0.2",                                                         \
        "The fraction of a spot light's beam over which it fades out; 0 gives a hard edge", SHARE) \
    KEY(LIGHT_SUN_SIZE, "sun_size", "2.4",                                                         \
        "Angular width of a sun, in degrees; a larger one casts softer shadows",                   \
        NUMBER(0.2, 15, 0.01, 90))                                                                 \
    KEY(LIGHT_VISIBLE, "visible", "true",                                                          \
        "Lets the camera see the light itself, if it has a size; mirrors always see it", BOOL)     \
    KEY(LIGHT_SCATTER, "scatter", "1",                                                             \
        "Multiplies the light's glow in the fog, which needs fog.amount above 0; 0 gives none",    \
        STRENGTH(4))                                                                               \
    KEY(LIGHT_HALO, "halo", "0",                                                                   \
        "Radiance at the centre of a soft halo round the light, which needs no fog; 0 turns it "   \
        "off", STRENGTH(4))                                                                        \
    KEY(LIGHT_HALO_SIZE, "halo_size", "0.2",                                                       \
        "The radius at which the halo has faded to about a third, in scene units",                 \
        NUMBER(0.01, 2, TINY_VALUE, HUGE_VALUE))
// clang-format on

#define ITEM_KEY_ID(id, ...) id,
typedef enum object_key_id { OBJECT_KEYS(ITEM_KEY_ID) OBJECT_KEY_COUNT } object_key_id;
typedef enum light_key_id { LIGHT_KEYS(ITEM_KEY_ID) LIGHT_KEY_COUNT } light_key_id;
#undef ITEM_KEY_ID

extern const floret_key object_keys[OBJECT_KEY_COUNT], light_keys[LIGHT_KEY_COUNT];
extern const char *const object_key_defaults[OBJECT_KEY_COUNT];
extern const char *const light_key_defaults[LIGHT_KEY_COUNT];

/* The scene keys of the groups "colour" and "material" describe the default material. Each material
 * in a scene's list has the same keys in the same order, so their rows must stay together. */
#define DEFAULT_MATERIAL "(default)"
enum {
    FIRST_MATERIAL_KEY = KEY_COLOUR_SOURCE,
    MATERIAL_KEY_COUNT = KEY_BUMP_TEXTURE + 1 - FIRST_MATERIAL_KEY
};

#endif
