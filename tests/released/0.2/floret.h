/* Floret: a GPU sphere tracer for fractals and other distance fields.
 *
 * Load a scene, create a renderer, and call floret_render. This program writes a picture:
 *
 *     #include <floret.h>
 *
 *     int main(void)
 *     {
 *         floret_error err;
 *         floret_settings settings = FLORET_SETTINGS(.width = 640, .height = 360);
 *         floret_renderer *renderer = NULL;
 *         floret_result *result = NULL;
 *         bool ok = false;
 *
 *         floret_scene *scene = floret_scene_load("mandelbulb", &err);
 *         if (scene) renderer = floret_renderer_create(NULL, &err);
 *         if (renderer) result = floret_render(renderer, scene, &settings, NULL, &err);
 *         if (result) {
 *             const floret_image *picture = floret_result_layer(result, FLORET_LAYER_PICTURE);
 *             ok = floret_image_save(picture, "mandelbulb.png", &err);
 *         }
 *         if (!ok) fprintf(stderr, "%s\n", err.message);
 *
 *         floret_result_destroy(&result);
 *         floret_renderer_destroy(&renderer);
 *         floret_scene_destroy(&scene);
 *         return ok ? 0 : 1;
 *     }
 *
 * The sections below are, in order:
 *
 *     Errors and names
 *     Scenes; Hybrids; Objects, materials and lights; Animation; Gradients
 *     Settings; Saving scenes
 *     Devices and renderers; Rendering; A live view
 *     Queries of the distance field; Meshes; Kernels to time
 *     Pictures of layers; Files
 *
 * A first program needs only Scenes, Settings, Devices and renderers, and Rendering.
 * docs/glossary.md gives the usual names of the terms that are used here.
 *
 * Errors. A function that takes `err` returns false or NULL when it fails, and then fills in `err`
 * unless that is NULL. The library never prints and never exits.
 *
 * Ownership. You own each object that is returned as a pointer without const, and release it with
 * its type's destroy function. That takes the address of your pointer, accepts NULL in it, and
 * clears it. A const pointer that is returned is borrowed: it lives as long as the object that it
 * came from, unless its comment says otherwise.
 *
 * Threads. Use each object from one thread at a time, because the library takes no locks for you.
 * Separate objects, such as a scene and its copy or two renderers, may be used at the same time.
 * The only global state is the GLSL compiler, which is safe on any number of threads.
 *
 * Growth. A struct that starts with `size` is made with its macro, as FLORET_SETTINGS is above. A
 * member that is left at zero takes its default. Such structs, and those that the library
 * allocates, may gain members at their end in a later version, and enums may gain values.
 *
 * Units. World space is the space in which the formula is evaluated, and lengths are in its units.
 * Pixels are counted from the top left corner of an image, with y pointing down. */
#ifndef FLORET_H
#define FLORET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors and names ---- */

/* The kind of a failure. Test this rather than the message, whose wording may change. */
typedef enum floret_status {
    /* Nothing has failed. The library never stores this: it is the status of a zeroed
     * floret_error. */
    FLORET_OK,
    /* The device, the memory or the disk gave out. */
    FLORET_FAILED,
    /* A scene, a formula, a setting or a file name is wrong. */
    FLORET_BAD_INPUT,
    /* A progress callback asked to stop. */
    FLORET_CANCELLED,
} floret_status;

/* Describes a failure. Read it only after a call has failed. */
typedef struct floret_error {
    /* This is the kind of failure. */
    floret_status status;
    /* This is text for the user, with no final newline. It may have several lines, and may quote a
     * file, so escape control characters before you print it to a terminal. */
    char message[2044];
} floret_error;

/* Returns the library's version, such as "0.2.0". The string is static. */
const char *floret_version(void);

/* Returns the index of `name` in a NULL-terminated list. If it is absent, this returns -1 with an
 * error that calls it an unknown `what`, and that suggests a similar name if there is one. */
int floret_find_name(const char *name, const char *const *names, const char *what,
                     floret_error *err);

/* ---- Scenes ---- */

/* A scene holds a formula, which estimates the distance from any point to the surface, and the
 * values of all keys: the camera, the lights, the material and so on. It needs no GPU. */
typedef struct floret_scene floret_scene;

/* The type of a key's value. */
typedef enum floret_type {
    /* The value is one to four real numbers. */
    FLORET_TYPE_NUMBER,
    /* The value is a whole number in each component. */
    FLORET_TYPE_INTEGER,
    /* The value is "true" or "false", and its number is 1 or 0. */
    FLORET_TYPE_BOOL,
    /* The value is red, green and blue, sRGB-encoded, where 1 is full intensity. */
    FLORET_TYPE_COLOUR,
    /* The value is one of the key's `choices`, and its number is the index in that list. */
    FLORET_TYPE_CHOICE,
    /* The value is one of the key's `choices`, or a list of #rrggbb colours, each of which may have
     * a position, as in #ff8000@0.25. It can also be set to a .map, .ugr or .ggr palette's path. */
    FLORET_TYPE_GRADIENT,
    /* The value is a path, or is empty for no file. */
    FLORET_TYPE_FILE,
} floret_type;

/* Describes a scene key, such as "camera.fov", or a formula's parameter, such as "params.power". It
 * has what an editor needs to show a widget for the key. */
typedef struct floret_key {
    /* This is the full name, as floret_scene_set takes it. */
    const char *name;
    /* This is a line for the user. It may be empty. */
    const char *help;
    /* This says how to read the value. */
    floret_type type;
    /* The value has this many numbers, if its type is numeric. */
    uint32_t components;
    /* This is the usual range, as a hint for a slider. The two are equal if there is none. */
    double slider_min, slider_max;
    /* These are the minimum and the maximum of each component. A value beyond them is refused. */
    double least, most;
    /* This lists the names that the value may take and ends in NULL, or is NULL itself. */
    const char *const *choices;
    /* For a parameter, this is the heading that its slider goes under. For other keys it is
     * NULL. */
    const char *group;
} floret_key;

/* A buffer of this many bytes holds any value of a key or a setting as text. */
enum { FLORET_VALUE_TEXT_SIZE = 512 };

/* Returns the name of built-in scene `index`, or NULL past the last one. The string is static. */
const char *floret_builtin_scene(size_t index);

/* Says which files a scene may read. By default those are only the files beneath the scene's own
 * folder, so that a scene from a stranger cannot read yours. */
typedef struct floret_open_desc {
    /* The macro below sets this to the size of the struct. */
    size_t size;
    /* The scene may also read beneath these folders, and includes are sought in them after its own.
     * The list ends in NULL, or is NULL itself. */
    const char *const *include_paths;
    /* The scene may read any file. Set this only for a scene that you trust. */
    bool anywhere;
} floret_open_desc;
#define FLORET_OPEN_DESC(...) ((floret_open_desc){.size = sizeof(floret_open_desc), __VA_ARGS__})

/* Opens a built-in scene by its name, or a file: a .json scene, a .glsl formula, a .frag or .fract
 * file, a Shadertoy shader or its exported JSON, or a PNG that Floret wrote. `desc` may be NULL.
 * Some errors in a formula show only when a renderer first compiles it. */
floret_scene *floret_scene_open(const char *name, const floret_open_desc *desc, floret_error *err);

/* Does what floret_scene_open does with a NULL `desc`. */
floret_scene *floret_scene_load(const char *name, floret_error *err);

/* Makes a scene of a formula's text, as if that were a .glsl file which includes no other. The
 * scene and its error messages call it `name`, or "formula" if that is NULL. As with a file, some
 * errors show only when a renderer first compiles it. */
floret_scene *floret_scene_from_glsl(const char *glsl, const char *name, floret_error *err);

/* Returns an independent copy, which another thread may use. The formula, the animation and the
 * environment image are shared rather than duplicated, so this is cheap enough to do per frame. */
floret_scene *floret_scene_copy(const floret_scene *scene, floret_error *err);

/* Frees the scene. Its copies stay valid. */
void floret_scene_destroy(floret_scene **scene);

/* Returns a short name for the scene, which suits a title or an output file. */
const char *floret_scene_name(const floret_scene *scene);

/* Returns the scene's description, which is empty if it has none. */
const char *floret_scene_description(const floret_scene *scene);

/* Returns the name of the scene's formula, or of its first object's. The string lives until the
 * formula is changed. */
const char *floret_scene_formula(const floret_scene *scene);

/* Returns a list, in words, of the features of an imported file that Floret could not convert, or
 * NULL if there are none. The string lives until the formula is changed. */
const char *floret_scene_left_out(const floret_scene *scene);

/* Returns whether the scene's only formula is a Shadertoy shader. */
bool floret_scene_is_shadertoy(const floret_scene *scene);

/* Returns whether such a shader runs as written. Its own mainImage then colours each pixel, and of
 * the keys only the time, the sampling and the parameters count. Otherwise the shader gives a
 * distance field, which Floret lights. */
bool floret_scene_is_as_written(const floret_scene *scene);

/* Chooses between those two. Only a scene for which floret_scene_is_shadertoy is true can run as
 * written. Going back to a field may make floret_scene_needs_framing true. */
bool floret_scene_set_as_written(floret_scene *scene, bool is_as_written, floret_error *err);

/* Returns the path of file `index` among those that the scene was made from, or NULL past the last
 * one. These are its own file, its images, and its formulas' files with their includes.
 * Built-in ones are not listed. The string lives until the scene is changed. */
const char *floret_scene_file(const floret_scene *scene, size_t index);

/* Returns key `index`, or NULL past the last one. The formula's parameters come first, and
 * the keys of objects, materials and lights last. Changing a formula, a hybrid's steps or one of
 * those lists invalidates the pointers. */
const floret_key *floret_scene_key(const floret_scene *scene, size_t index);

/* Sets a key from text such as "6", "2,0,1", "true" or "#ffe0c0". If the key is unknown or the
 * value is refused, the scene stays as it was. The key "formula" replaces the formula, and
 * "objects.NAME.formula" that of an object. A key that is given a file reads it from any folder. */
bool floret_scene_set(floret_scene *scene, const char *key, const char *value, floret_error *err);

/* Stores a key's value as text, which sets the same value again bit for bit. This fails only for an
 * unknown key. A gradient that is too long for the buffer is given as 16 colours that resemble it;
 * setting the key to that text leaves the long gradient as it is. floret_scene_get_stops gives all
 * of its stops. */
bool floret_scene_get(const floret_scene *scene, const char *key,
                      char value[FLORET_VALUE_TEXT_SIZE], floret_error *err);

/* Sets a key from `count` numbers, with the same checks as floret_scene_set. */
bool floret_scene_set_numbers(floret_scene *scene, const char *key, const double *numbers,
                              size_t count, floret_error *err);

/* Stores a key's value in the first `components` of the four numbers. This fails only for an
 * unknown key. */
bool floret_scene_get_numbers(const floret_scene *scene, const char *key, double numbers[4],
                              floret_error *err);

/* Gives a key the value that it has in another scene, with any image or long gradient. */
bool floret_scene_copy_value(floret_scene *scene, const char *key, const floret_scene *from,
                             floret_error *err);

/* Gives a key the value that it would have if the scene's file left it out. */
bool floret_scene_reset(floret_scene *scene, const char *key, floret_error *err);

/* Returns the name of preset `index`, or NULL past the last one. A preset is a named set of
 * values. */
const char *floret_scene_preset(const floret_scene *scene, size_t index);

/* Sets the keys that the preset names. An unknown name is refused. */
bool floret_scene_apply_preset(floret_scene *scene, const char *name, floret_error *err);

/* Refuses values that are each valid but wrong together, such as a camera whose eye is at its
 * target. Rendering makes this check too. */
bool floret_scene_check(const floret_scene *scene, floret_error *err);

/* The camera in world space, after its roll and the turntable's rotation. */
typedef struct floret_camera {
    /* The eye is a point. The other three are perpendicular unit vectors, which point into the
     * picture, to its right and to its top. */
    double eye[3], forward[3], right[3], up[3];
    /* This is the distance from the eye to the target. */
    double target_distance;
    /* This is the tangent of half the vertical field of view. */
    double tan_half_fov;
} floret_camera;

/* Stores the camera at the scene's present time. This fails if floret_scene_check does. */
bool floret_scene_camera(const floret_scene *scene, floret_camera *result, floret_error *err);

/* ---- Hybrids ----
 *
 * A hybrid is a formula made of steps, such as folds and rotations, which every iteration applies
 * in order. An edit of the steps invalidates the pointers to the scene's keys. The values of a
 * step's parameters move with the step. An edit is refused if the formula is no hybrid or an index
 * is out of range, and then changes nothing. */

/* Returns the name of built-in step `index`, or NULL past the last one. The string is static. */
const char *floret_builtin_step(size_t index);

/* Returns the name of step `index` among those that Floret translates from Mandelbulber's formulas,
 * such as "mandelbulber:amazing_surf". The string is static, and NULL past the last one. */
const char *floret_mandelbulber_step(size_t index);

/* Returns whether `step` is one of those names, and an installation of Mandelbulber on this machine
 * has its formula. Only then can it be inserted. */
bool floret_step_is_installed(const char *step);

/* Returns the name of the scene's step `index`, or NULL past the last one. A formula that is no
 * hybrid has none. The parameters of step 0 start with "params.step1_", and so on. */
const char *floret_scene_step(const floret_scene *scene, size_t index);

/* Inserts a step so that it gets `index`. `step` is a built-in name, a name from
 * floret_mandelbulber_step, or the path of a .glsl file. */
bool floret_scene_insert_step(floret_scene *scene, size_t index, const char *step,
                              floret_error *err);

/* Removes step `index`. */
bool floret_scene_remove_step(floret_scene *scene, size_t index, floret_error *err);

/* Moves step `from` so that it gets the index `to`. */
bool floret_scene_move_step(floret_scene *scene, size_t from, size_t to, floret_error *err);

/* ---- Objects, materials and lights ----
 *
 * A scene has a list of each. An item's keys are named as in "objects.core.params.power",
 * "materials.gold.roughness" and "lights.key.strength". An edit of a list invalidates the pointers
 * to the scene's keys and names. Values, presets and keyframes move with their item. An edit that
 * is refused changes nothing. */

/* One of the three lists. */
typedef enum floret_list {
    /* While this is empty, the scene's own formula is its one object. */
    FLORET_LIST_OBJECTS,
    /* An object that names no material takes its own from the keys "colour.*" and "material.*". */
    FLORET_LIST_MATERIALS,
    /* These lights are in addition to the sun and the two lamps. */
    FLORET_LIST_LIGHTS,
} floret_list;

/* A list holds up to this many items, and a name up to this many bytes. */
enum {
    FLORET_MAX_OBJECTS = 64,
    FLORET_MAX_MATERIALS = 64,
    FLORET_MAX_LIGHTS = 1024,
    FLORET_MAX_NAME_BYTES = 64
};

/* Returns "objects", "materials" or "lights", with which the keys of that list start, or NULL for
 * another value. The string is static. */
const char *floret_list_name(floret_list list);

/* Returns the name of built-in formula `index`, or NULL past the last one. The string is static. */
const char *floret_builtin_formula(size_t index);

/* Returns the name of item `index`, or NULL past the last one. */
const char *floret_scene_item(const floret_scene *scene, floret_list list, size_t index);

/* Appends an item. A name may have any UTF-8 but dots, equals signs and control characters; NULL
 * chooses a free one. `formula_name` is for an object, and is a built-in name or a path. Adding the
 * first object also turns the scene's own formula into one called "main". */
bool floret_scene_add_item(floret_scene *scene, floret_list list, const char *name,
                           const char *formula_name, floret_error *err);

/* Appends a copy of item `index` under a free name, without its keyframes. */
bool floret_scene_copy_item(floret_scene *scene, floret_list list, size_t index, floret_error *err);

/* Gives item `index` another name. */
bool floret_scene_rename_item(floret_scene *scene, floret_list list, size_t index, const char *name,
                              floret_error *err);

/* Moves item `from` so that it gets the index `to`. */
bool floret_scene_move_item(floret_scene *scene, floret_list list, size_t from, size_t to,
                            floret_error *err);

/* Removes item `index`. The objects of a removed material get the default one. The last object
 * cannot be removed. */
bool floret_scene_remove_item(floret_scene *scene, floret_list list, size_t index,
                              floret_error *err);

/* In place of an object's index, this stands for the scene's own formula. If the scene has objects,
 * it stands for the first, as the keys "formula" and "params.*" do. */
#define FLORET_OWN_FORMULA SIZE_MAX

/* Returns the name of an object's formula, or NULL if there is no such object. */
const char *floret_object_formula(const floret_scene *scene, size_t object);

/* Returns the name of step `index` of an object's hybrid, or NULL past the last one. */
const char *floret_object_step(const floret_scene *scene, size_t object, size_t index);

/* Returns whether an object's formula is a sequence: a hybrid whose steps take turns, one in each
 * iteration. */
bool floret_object_is_sequence(const floret_scene *scene, size_t object);

/* Makes an object's hybrid a sequence, or a plain hybrid again. Parameters that both kinds have
 * keep their values. */
bool floret_object_set_sequence(floret_scene *scene, size_t object, bool is_sequence,
                                floret_error *err);

/* Does what floret_scene_insert_step does, to an object's hybrid. */
bool floret_object_insert_step(floret_scene *scene, size_t object, size_t index, const char *step,
                               floret_error *err);

/* Inserts a copy of step `index` after it, with its values but without its keyframes. */
bool floret_object_copy_step(floret_scene *scene, size_t object, size_t index, floret_error *err);

/* Removes step `index` of an object's hybrid. */
bool floret_object_remove_step(floret_scene *scene, size_t object, size_t index, floret_error *err);

/* Moves step `from` of an object's hybrid so that it gets the index `to`. */
bool floret_object_move_step(floret_scene *scene, size_t object, size_t from, size_t to,
                             floret_error *err);

/* ---- Animation ----
 *
 * Times are in seconds. A key that has values in keyframes is called keyed. Setting the key "time"
 * gives each keyed key its value at that time. Setting a keyed key directly overrules its keyframes
 * until the time is next set. */

/* Returns "animation.duration" if that is set, and otherwise the time of the last keyframe or of
 * one turn of the turntable, whichever is later. It is zero for a still. */
double floret_scene_duration(const floret_scene *scene);

/* Returns whether any keyframe has a value for the key. This is false for an unknown key. */
bool floret_scene_is_keyed(const floret_scene *scene, const char *key);

/* Stores the time of keyframe `index`, or returns false past the last one. They are in order of
 * time. */
bool floret_scene_keyframe(const floret_scene *scene, size_t index, double *time);

/* Adds a keyframe, in place of any at the same time. It holds the present values of the camera and
 * of every keyed key. `before` is NULL or an earlier copy of this scene. Each number that differs
 * from `before` becomes keyed too, and the other keyframes get its value in `before`. */
bool floret_scene_add_keyframe(floret_scene *scene, double time, const floret_scene *before,
                               floret_error *err);

/* Gives keyframe `index` another time, which may change the keyframes' order. */
bool floret_scene_move_keyframe(floret_scene *scene, size_t index, double time, floret_error *err);

/* Removes keyframe `index`. An index past the last one is refused. */
bool floret_scene_remove_keyframe(floret_scene *scene, size_t index, floret_error *err);

/* How a value leaves a keyframe. */
typedef enum floret_ease {
    /* It follows a curve that never overshoots. */
    FLORET_EASE_SMOOTH,
    /* It changes at a steady rate. */
    FLORET_EASE_LINEAR,
    /* It stays until the next keyframe. */
    FLORET_EASE_STEP,
    /* It follows a curve, and is at rest at this keyframe. */
    FLORET_EASE_GENTLE,
} floret_ease;

/* A track is the keyframes of one key, and has that key's name. The functions below take two more
 * names: this one for the camera's eye, target and up, which move together, and NULL for all
 * keys. */
#define FLORET_CAMERA_TRACK "camera"

/* Stores the time and the ease of a track's point `index`, or returns false past the last one. They
 * are in order of time, and no two have the same. */
bool floret_track_point(const floret_scene *scene, const char *track, size_t index, double *time,
                        floret_ease *ease);

/* Moves the track's point at `time` to `new_time`, and leaves other tracks alone. This is refused
 * if the track has no point at `time`, or has one at `new_time` already. */
bool floret_track_move_point(floret_scene *scene, const char *track, double time, double new_time,
                             floret_error *err);

/* Sets the ease of the track's point at `time`. A time at which it has none is refused. */
bool floret_track_set_ease(floret_scene *scene, const char *track, double time, floret_ease ease,
                           floret_error *err);

/* Removes the track's point at `time`. A time at which it has none is refused. */
bool floret_track_remove_point(floret_scene *scene, const char *track, double time,
                               floret_error *err);

/* ---- Gradients ---- */

/* A floret_gradient holds up to the first of these, and floret_stops up to the second. */
enum { FLORET_MAX_GRADIENT_COLOURS = 16, FLORET_MAX_STOPS = 256 };

/* A colour ramp with evenly spaced stops. */
typedef struct floret_gradient {
    /* Each is red, green and blue, sRGB-encoded, from 0 to 1. */
    double colours[FLORET_MAX_GRADIENT_COLOURS][3];
    /* This many of the colours are in use, and at least one. */
    uint32_t count;
} floret_gradient;

/* Reads a built-in gradient's name, or colours such as "#102030,#ffeedd". Colours that have
 * positions, or that are too many, are resampled to even ones. On failure, `result` is
 * undefined. */
bool floret_gradient_parse(const char *string, floret_gradient *result, floret_error *err);

/* A colour at a place in a gradient. Between two stops, colours are mixed in linear light. */
typedef struct floret_stop {
    /* This runs from 0 to 1. Two stops at one position make a hard edge. */
    double position;
    /* This is red, green and blue, sRGB-encoded, from 0 to 1. Eight bits of each are kept. */
    double colour[3];
} floret_stop;

/* A gradient whose stops may lie anywhere, as a scene holds it. */
typedef struct floret_stops {
    /* These are in order of position. */
    floret_stop stops[FLORET_MAX_STOPS];
    /* This many of them are in use, and at least one. */
    size_t count;
} floret_stops;

/* Stores the stops of a key of FLORET_TYPE_GRADIENT. */
bool floret_scene_get_stops(const floret_scene *scene, const char *key, floret_stops *result,
                            floret_error *err);

/* Sets a key of FLORET_TYPE_GRADIENT. Stops that are out of order or out of range are refused. */
bool floret_scene_set_stops(floret_scene *scene, const char *key, const floret_stops *stops,
                            floret_error *err);

/* Stores the sRGB colour that a gradient has at a position from 0 to 1. */
void floret_stops_colour(const floret_stops *stops, double position, double colour[3]);

/* ---- Settings ----
 *
 * The scene says what is shown. The settings say at what size, and how the GPU's work is
 * organised. */

/* How the marching of rays is scheduled. All paths share one tracer. Some first march one cone for
 * each square block of pixels, which lets the block's rays skip the empty space that it crossed. */
typedef enum floret_path {
    /* This is the two-pass path with every shortcut that is safe for the formula, or the persistent
     * path where that is quicker: on a GPU, for a large path-traced image. floret_result.path says
     * which ran. It falls back to the single path if cones would miss parts of the surface. */
    FLORET_PATH_AUTO,
    /* One compute thread per pixel marches from the eye. */
    FLORET_PATH_SINGLE,
    /* Extra threads in each workgroup march the cones, and pass their distances on through shared
     * memory, which AMD calls the local data share. */
    FLORET_PATH_LDS,
    /* One dispatch marches the cones, and a second marches the pixels. */
    FLORET_PATH_TWO_PASS,
    /* This is the single path in a fragment shader. */
    FLORET_PATH_FRAGMENT,
    /* This is the two-pass path in fragment shaders. */
    FLORET_PATH_FRAGMENT_TWO_PASS,
    /* This is the two-pass path with persistent threads. Each takes several samples and pixels, and
     * starts its next ray as soon as one ends, which keeps more lanes busy in path tracing. A
     * device without subgroup ballots runs the two-pass path in its place. */
    FLORET_PATH_PERSISTENT,
} floret_path;

/* How a workgroup's threads are mapped to its pixels. That decides which pixels share a subgroup,
 * and so how much its lanes diverge. */
typedef enum floret_order {
    /* This is the native order, unless the auto path takes the layout and the order that
     * floret_renderer_remember stored. */
    FLORET_ORDER_DEFAULT,
    /* The workgroup is two-dimensional, and the driver forms the subgroups. The lds path uses rows
     * instead. */
    FLORET_ORDER_NATIVE,
    /* Consecutive threads run along a row. */
    FLORET_ORDER_ROWS,
    /* Consecutive threads run down a column. */
    FLORET_ORDER_COLUMNS,
    /* Consecutive threads follow a Z-order curve. */
    FLORET_ORDER_MORTON,
} floret_order;

/* How many GPU timestamps a render takes. */
typedef enum floret_profile {
    /* Each submission is timed as a whole. */
    FLORET_PROFILE_COARSE,
    /* Each pass is timed as well. */
    FLORET_PROFILE_FINE,
    /* Nothing is timed, and the result's times are NaN. */
    FLORET_PROFILE_OFF,
} floret_profile;

/* The bits of floret_settings.shortcuts. Each is an optimisation that may change the picture a
 * little. Zero means all of them on the auto path, and none on the others. */
enum {
    /* This names no shortcut but is not zero, so on its own it turns them all off. Resolved
     * settings always have it set. */
    FLORET_SHORTCUTS_NONE = 1 << 0,
    /* Rays skip the space outside the formula's bounding volume. */
    FLORET_SHORTCUT_BOUNDS = 1 << 1,
    /* Parameters that are not keyed are compiled in as constants. */
    FLORET_SHORTCUT_CONSTANTS = 1 << 2,
    /* At a whole power, the Mandelbulb is computed without trigonometry. */
    FLORET_SHORTCUT_INTEGER_POWERS = 1 << 3,
    /* The far part of a shadow ray is traced once per block of pixels. */
    FLORET_SHORTCUT_SHARED_SHADOWS = 1 << 4,
    /* The steps of shadow rays have a minimum length. */
    FLORET_SHORTCUT_SHADOW_STRIDES = 1 << 5,
    /* Rays use over-relaxation: they step further than the estimate, and go back if that was
     * unsafe. */
    FLORET_SHORTCUT_RELAXATION = 1 << 6,
    /* This is every shortcut, including those of later versions. */
    FLORET_SHORTCUTS_ALL = 0x7fffffff,
};

/* The floating-point type in which the formula is evaluated. */
typedef enum floret_precision {
    /* Doubles are used if the view is too close to the surface for floats, and both the device and
     * the formula support them. */
    FLORET_PRECISION_AUTO,
    /* Floats are used, however close the view is. */
    FLORET_PRECISION_SINGLE,
    /* Doubles are used. A device without them refuses this. */
    FLORET_PRECISION_DOUBLE,
} floret_precision;

/* This is the largest width or height of an image, in pixels. */
enum { FLORET_MAX_SIDE = 100000 };

/* A size in pixels. */
typedef struct floret_extent {
    uint32_t width, height;
} floret_extent;

/* A rectangle of pixels. x and y are its top left corner, counted from the image's top left. */
typedef struct floret_rect {
    uint32_t x, y, width, height;
} floret_rect;

/* GLSL of your own that takes the place of a part of the tracer. docs/experiments.md says what it
 * must define and may call. It needs no GPU, and any number of threads may use it at once. */
typedef struct floret_shader floret_shader;

/* The part of the tracer that a floret_shader replaces. */
typedef enum floret_shader_kind {
    /* This is a compute shader in a .comp file, which gives a workgroup's pixels to its threads. */
    FLORET_SHADER_SCHEDULE,
    /* This is a marching loop in a .glsl file. */
    FLORET_SHADER_MARCH,
} floret_shader_kind;

/* Reads the file and its includes. Most errors show only when a renderer first compiles it. */
floret_shader *floret_shader_load(const char *path, floret_shader_kind kind, floret_error *err);

/* Returns the path of file `index` among those that were read, or NULL past the last one. The first
 * is the one that was named. */
const char *floret_shader_file(const floret_shader *shader, size_t index);

/* Returns a hash of the text of those files, or zero for NULL. */
uint64_t floret_shader_hash(const floret_shader *shader);

/* Frees the shader. */
void floret_shader_destroy(floret_shader **shader);

/* How a scene is rendered. Zero in any member selects its default. */
typedef struct floret_settings {
    /* The macro below sets this to the size of the struct. */
    size_t size;
    /* This is the size of the full image in pixels. The default is 1920x1080; give both or
     * neither. */
    uint32_t width, height;
    /* This chooses how the marching is scheduled. */
    floret_path path;
    /* One workgroup covers this many pixels. The default is 8x8, or on the auto path what
     * floret_renderer_remember stored. Fragment paths have no workgroups, and
     * floret_renderer_resolve sets it to zeros for them. */
    floret_extent layout;
    /* This maps a workgroup's threads to its pixels. */
    floret_order order;
    /* These are FLORET_SHORTCUT_ bits. */
    uint32_t shortcuts;
    /* This chooses how finely the GPU's work is timed. */
    floret_profile profile;
    /* This is the side of a tile in pixels. By default, tiles are sized to keep each submission
     * short. Tiling changes no pixel. */
    uint32_t tile;
    /* Only this part of the full image is rendered, and the default is all of it. Its pixels equal
     * those of the full render. */
    floret_rect region;
    /* Rows in GPU memory are padded to a multiple of this many pixels. The default is 1. */
    uint32_t pitch;
    /* The parallel reduction that sums counts has this many threads per workgroup, which is a power
     * of two from 32 up, and this many items per thread. They change its speed but never the
     * sums. */
    uint32_t reduce_threads, reduce_items;
    /* This chooses between floats and doubles. */
    floret_precision precision;
    /* These are NULL, or shaders of your own, which are borrowed. A schedule replaces `path`, which
     * resolves to the built-in path that is nearest to it. A marching loop serves every ray except
     * cones and soft shadows, and is refused on the persistent path. Neither is saved with a scene,
     * and a live view refuses both. */
    const floret_shader *schedule, *march;
    /* A block of pixels that share a cone has this many a side, from 2 to 32. The default is 4. */
    uint32_t block;
    /* The compute shaders that march rays have subgroups of this many lanes, which must be in the
     * range that floret_device gives. By default the driver chooses. */
    uint32_t subgroup_size;
    /* A relaxed step is this many times the estimate, from 1 to 2, and is rounded to thousandths. A
     * value above 1 turns FLORET_SHORTCUT_RELAXATION on, and 1 turns it off. The default is 1.4
     * where that shortcut is on. */
    float relaxation;
} floret_settings;
#define FLORET_SETTINGS(...) ((floret_settings){.size = sizeof(floret_settings), __VA_ARGS__})

/* Returns the names of the settings, such as "size" and "path", in a static list that ends in
 * NULL. */
const char *const *floret_setting_names(void);

/* Sets one setting from text such as "1280x720", "two-pass" or "bounds,constants". On failure the
 * settings stay as they were. Whether a device can run them is checked when they are resolved. */
bool floret_settings_set(floret_settings *settings, const char *name, const char *value,
                         floret_error *err);

/* Stores one setting as text in the same form. A number that is left at its default shows as zero,
 * which floret_settings_set does not take. This fails only for an unknown name. */
bool floret_settings_get(const floret_settings *settings, const char *name,
                         char value[FLORET_VALUE_TEXT_SIZE], floret_error *err);

/* Returns the words that a setting such as "path" takes, in a static list that ends in NULL.
 * Returns NULL if the setting takes numbers, or is unknown. */
const char *const *floret_setting_choices(const char *name);

/* ---- Saving scenes ---- */

/* Writes the scene as a JSON file, which replaces any file at `path` whole or not at all. A scene
 * that would not open again is refused.
 *
 * A formula's file is referred to if it lies beneath the folder of `path`, and otherwise its text
 * is copied in. An image that lies elsewhere is copied beside the new file. With `anywhere`, files
 * are always referred to, and the scene must then be opened with `anywhere` too.
 *
 * Of `settings`, those that can change a pixel are saved. NULL, or a size of zero, keeps the
 * scene's own. */
bool floret_scene_save(const floret_scene *scene, const floret_settings *settings, const char *path,
                       bool anywhere, floret_error *err);

/* Returns the scene as the JSON text that a picture carries: every key, the formula's source, and
 * no absolute path. Release it with free(). */
char *floret_scene_text(const floret_scene *scene, const floret_settings *settings,
                        floret_error *err);

/* Does the same for one frame of a film. Of a very long animation, the text holds only the
 * keyframes that bear on the scene's present time, so that a film's files grow linearly with its
 * length. Release it with free(). */
char *floret_scene_frame_text(const floret_scene *scene, const floret_settings *settings,
                              floret_error *err);

/* Returns a hash of the contents of the images that the scene reads, which its text only names. It
 * is zero if there are none, and the same in every release. */
uint64_t floret_scene_image_hash(const floret_scene *scene);

/* Hashes a text from floret_scene_text or floret_scene_frame_text, of this release or an earlier
 * one. The text's layout, the region and keys that have their default do not count, so a release
 * that knows more keys gives the same scene the same hash. This fails if the text is not JSON. */
bool floret_scene_text_hash(const char *scene_text, uint64_t *hash, floret_error *err);

/* Returns the settings that the scene's file holds, with zeros for those that it lacks. Rendering
 * does not apply them unless you pass them in. */
const floret_settings *floret_scene_settings(const floret_scene *scene);

/* You need not call this yourself: the macro below turns floret_scene_settings into a call of it.
 * Programs copy the settings, so the `size` in them must not exceed that of the program's own
 * struct. This returns them with the largest released size that is at most `size`. The function
 * above remains for programs that were built against release 0.1, and gives that release's size. */
const floret_settings *floret_scene_settings_up_to(const floret_scene *scene, size_t size);
#define floret_scene_settings(scene) floret_scene_settings_up_to(scene, sizeof(floret_settings))

/* ---- Devices and renderers ---- */

/* Describes a Vulkan physical device. */
typedef struct floret_device {
    /* This is the name that the driver gives it. */
    const char *name;
    /* This is "discrete", "integrated", "virtual", "software" or "other". */
    const char *kind;
    /* This names the driver, for reports. */
    const char *driver;
    /* This says why Floret cannot run on the device, or is NULL if it can. */
    const char *unusable;
    /* This is its place in the list. As text, it selects the device in floret_renderer_desc. */
    uint32_t index;
    /* A renderer takes this device if none is named. */
    bool is_default;
    /* The GPU's work can be timed. Without this, a result's times are NaN. */
    bool has_timestamps;
    /* Subgroup ballots work in compute shaders, and in fragment shaders. They are needed to count
     * busy lanes. */
    bool has_ballots, has_fragment_ballots;
    /* A subgroup, also called a warp or a wave, has this many lanes. */
    uint32_t subgroup_size;
    /* A workgroup may have up to this many threads. */
    uint32_t max_group_threads;
    /* This is the size of its largest memory heap. */
    uint64_t memory_bytes;
    /* Shaders can use 64-bit floats. */
    bool has_doubles;
    /* floret_settings.subgroup_size may be a power of two in this range. */
    uint32_t min_subgroup_size, max_subgroup_size;
} floret_device;

/* The Vulkan devices of this machine. */
typedef struct floret_device_list floret_device_list;

/* Lists all devices, including the unusable ones. This fails if Vulkan cannot be started. */
floret_device_list *floret_device_list_create(floret_error *err);

/* Returns device `index`, or NULL past the last one. */
const floret_device *floret_device_list_get(const floret_device_list *list, size_t index);

/* Frees the list and the descriptions in it. */
void floret_device_list_destroy(floret_device_list **list);

/* A renderer owns a Vulkan device, with its buffers and compiled pipelines. Keep one for many
 * frames and scenes, because compiling takes far longer than most renders. */
typedef struct floret_renderer floret_renderer;

/* Says how to create a renderer. */
typedef struct floret_renderer_desc {
    /* The macro below sets this to the size of the struct. */
    size_t size;
    /* This is a device's index as text, or a part of its name. NULL selects the default device. */
    const char *device;
    /* The renderer runs under the Vulkan validation layers, which must be installed. Each of their
     * messages is passed to on_warning, and fails the render. */
    bool validate;
    /* This is told of problems that do not stop a render, such as a camera inside the solid. It may
     * be NULL. The message lives until the call returns. With a live view, validation messages may
     * come from the thread that compiles. */
    void (*on_warning)(void *user, const char *message);
    /* This is passed to on_warning. */
    void *user;
    /* For a live view in a window, these are the Vulkan instance extensions that its surface needs.
     * The list ends in NULL, or is NULL itself. */
    const char *const *window_extensions;
} floret_renderer_desc;
#define FLORET_RENDERER_DESC(...)                                                                  \
    ((floret_renderer_desc){.size = sizeof(floret_renderer_desc), __VA_ARGS__})

/* Opens a device. `desc` may be NULL. This fails if no usable device matches. */
floret_renderer *floret_renderer_create(const floret_renderer_desc *desc, floret_error *err);

/* Frees the renderer. Destroy its live views first. Results and images stay valid. */
void floret_renderer_destroy(floret_renderer **renderer);

/* Returns the device that the renderer uses. */
const floret_device *floret_renderer_device(const floret_renderer *renderer);

/* Replaces the defaults in `settings` by what this renderer would use, and refuses settings beyond
 * the device's limits. The auto path, an automatic precision and a tile of zero stay as they are.
 * This does no work on the GPU, and on failure it changes nothing. */
bool floret_renderer_resolve(floret_renderer *renderer, floret_settings *settings,
                             floret_error *err);

/* Does the same, and also settles the precision and the shortcuts for this scene, as floret_render
 * would. This compiles the formula and evaluates it on the GPU, so it reports the formula's errors,
 * and may give warnings. */
bool floret_renderer_choose(floret_renderer *renderer, const floret_scene *scene,
                            floret_settings *settings, floret_error *err);

/* Stores the layout, the order and the reduction of `settings` in the user's configuration folder,
 * as the best for this device and driver. This renderer and later ones then take that reduction by
 * default, and on the auto path that layout and order too. */
bool floret_renderer_remember(floret_renderer *renderer, const floret_settings *settings,
                              floret_error *err);

/* ---- Rendering ---- */

/* An image that a render can give, which other renderers call an AOV. Every layer but the picture
 * holds floats. The numbers carry no meaning: ask floret_layer_describe what a layer needs. */
typedef enum floret_layer {
    /* This is the finished picture, as four bytes: sRGB red, green and blue, and alpha. */
    FLORET_LAYER_PICTURE,
    /* This is radiance as linear red, green and blue, before exposure and tone mapping. */
    FLORET_LAYER_LINEAR,
    /* This is the fraction of the pixel's samples that hit a surface. */
    FLORET_LAYER_ALPHA,
    /* This is the distance along the ray through the pixel's centre, or +infinity for a miss. */
    FLORET_LAYER_DEPTH,
    /* This is the unit normal where that ray hits, in world space, or zeros for a miss. */
    FLORET_LAYER_NORMAL,
    /* This is the point where that ray hits, in world space, or zeros for a miss. */
    FLORET_LAYER_POSITION,
    /* This is the picture as four floats from 0 to 1, before it is quantised to eight bits. */
    FLORET_LAYER_DEVELOPED,
    /* This is how many samples the pixel got, which varies under adaptive anti-aliasing and
     * with "film.noise". */
    FLORET_LAYER_SAMPLES,
    /* These are three counts of distance evaluations, as means over the samples: the pixel's share
     * of its cone, its primary ray, and its lighting. */
    FLORET_LAYER_STEPS,
    /* This is the fraction of the samples whose ray reached "trace.max_steps". */
    FLORET_LAYER_OUT_OF_STEPS,
    /* This is a number that the pixels of one subgroup have in common. */
    FLORET_LAYER_LANES,
    /* This is the mean number of steps for which the pixel's lane was idle, in any of its rays or
     * waiting for cones, and an equal part of the steps of its subgroup's lanes that have no
     * pixel. */
    FLORET_LAYER_WASTE,
    /* This is the surface's colour as linear red, green and blue, averaged over the samples. A miss
     * counts as black. A denoiser uses it to tell detail from noise. On the persistent path it has
     * about three digits, as has the next layer. */
    FLORET_LAYER_ALBEDO,
    /* This is the normal in world space, averaged in the same way and for the same use. It is
     * shorter than one where the samples disagree or miss. */
    FLORET_LAYER_MEAN_NORMAL,
    /* This is the part of the linear layer that comes straight from emitting surfaces and from
     * lights that the camera sees, without bloom. */
    FLORET_LAYER_EMISSION,
    /* This is the number of the object that the ray through the pixel's centre hits, counted from
     * 1. It is -1 for the ground, and 0 for a miss. */
    FLORET_LAYER_OBJECT,
} floret_layer;

/* Gives a layer's bit in floret_job.layers. */
#define FLORET_LAYER_BIT(layer) (1U << (layer))

/* Says what a layer holds, and what it takes to render. */
typedef struct floret_layer_info {
    /* This is a short name, such as "depth". */
    const char *name;
    /* Each pixel has this many values. */
    uint32_t channels;
    /* Each value is a float. Otherwise it is one byte. */
    bool is_float;
    /* The layer comes from the first sample alone, whose ray goes through the pixel's centre. */
    bool is_geometry;
    /* The layer needs the counting shaders, which are slower. */
    bool is_counted;
    /* The layer is refused on a device without subgroup ballots; see floret_device. */
    bool needs_ballots;
    /* The layer guides a denoiser. It needs shaders that keep more sums for each pixel. */
    bool is_guide;
} floret_layer_info;

/* Returns a static description, or NULL for a layer that this version does not know. */
const floret_layer_info *floret_layer_describe(floret_layer layer);

/* An image in host memory. Rows run from the top, and channels are interleaved. You may fill one in
 * to describe pixels of your own. */
typedef struct floret_image {
    /* This is its size in pixels. */
    uint32_t width, height;
    /* Each pixel has this many values. */
    uint32_t channels;
    /* Each value is a float. Otherwise it is one byte. */
    bool is_float;
    /* A row starts this many bytes after the one before, which may include padding. */
    size_t row_bytes;
    /* This points to the top left pixel. */
    void *pixels;
} floret_image;

/* Says what one render is to deliver. Its callbacks run on the thread that called floret_render. */
typedef struct floret_job {
    /* The macro below sets this to the size of the struct. */
    size_t size;
    /* These are the FLORET_LAYER_BITs of the layers to read back. With none, the frame is only
     * timed. */
    uint32_t layers;
    /* The result's counts are filled in. This uses the counting shaders, so the result's times then
     * say nothing about an ordinary render. */
    bool count;
    /* The peak rate of evaluations is measured, as floret_result.ceiling. This implies `count`. */
    bool ceiling;
    /* The driver is asked for each pass's registers and memory. */
    bool resources;
    /* All the work is done but no pixel is written, which shows what the writes cost. */
    bool skip_stores;
    /* If this is not NULL, it receives `rows_layer` in bands of whole rows from the top, and the
     * result does not keep that layer. So an image need not fit in memory. `rows` lives until the
     * call returns. To stop the render, fill in `err` unless it is NULL, and return false. */
    bool (*on_rows)(void *user, const floret_image *rows, floret_error *err);
    /* If this is not NULL, it is called after each submission with a fraction from 0 to 1.
     * Returning false makes the render fail with FLORET_CANCELLED. */
    bool (*on_progress)(void *user, double done);
    /* This is passed to each callback. */
    void *user;
    /* This is the layer that on_rows receives. The default is the picture. */
    floret_layer rows_layer;
    /* This is NULL, or the path of a file that gets each finished band but the last. Remove it with
     * floret_checkpoint_remove once the picture is safe. If the file is there and is no checkpoint,
     * or another render is using it, it is left alone and there is a warning. */
    const char *checkpoint;
    /* The bands that the checkpoint holds are delivered from there, and not rendered again. */
    bool resume;
    /* If this is not NULL, it receives each pass's shaders before anything is traced, as files such
     * as "trace.comp.glsl", "trace.spv" and, if the driver gives its assembly, "trace.txt". The
     * SPIR-V then carries its source, for debuggers. To stop, do as in on_rows. */
    bool (*on_shader)(void *user, const char *name, const void *bytes, size_t length,
                      floret_error *err);
    /* Each branch of the formula is counted, for floret_result_branch. This implies `count`. */
    bool count_branches;
    /* If RenderDoc started the program, it captures this render as one frame. */
    bool capture;
} floret_job;
#define FLORET_JOB(...) ((floret_job){.size = sizeof(floret_job), __VA_ARGS__})

/* The cost of one GPU pass. A figure that was not measured, or that the driver does not report, is
 * NaN. All but the time need floret_job.resources. */
typedef struct floret_pass {
    /* This is the pass's name, such as "cone" or "trace". */
    const char *name;
    /* This is its GPU time over the whole frame, in milliseconds. It needs FLORET_PROFILE_FINE. */
    double gpu_ms;
    /* Each thread uses this many registers. */
    double registers;
    /* Each workgroup uses this much shared memory. If the driver does not say, it is what the
     * shader declares. */
    double shared_bytes;
    /* Each thread uses this much memory for spilled registers and local arrays. */
    double spill_bytes;
    /* This is the fraction of a core's subgroups that can be resident at once. It is estimated from
     * the registers, the shared memory and the workgroup's size, for NVIDIA's and AMD's GPUs. */
    double occupancy;
} floret_pass;

/* One kind of work in a counted render. Each figure is per pixel, summed over its samples.
 *
 * When a subgroup evaluates the formula, it issues one lane-step for each of its lanes, whether the
 * lane is busy, waits for the others, or was never given a thread. Lane use is evaluations over
 * lane-steps. Lane-steps are NaN without subgroup ballots. */
typedef struct floret_work {
    /* This is "cones", "barrier", "primary", "normals", "occlusion", "shadows", "bounces" or
     * "glow". The barrier is where a workgroup waits for its cones. There nothing is evaluated or
     * issued, and the lane-steps are those spent waiting. */
    const char *name;
    /* These are the evaluations of the formula that lanes needed, and the lane-steps issued. */
    double evaluations, lane_steps;
    /* These count the iterations of the formula's loops in the same way: those that lanes needed,
     * and those that subgroups issued. */
    double loop_passes, loop_lane_steps;
} floret_work;

/* An `if` or a loop in the formula's estimator, as subgroups ran it in a counted render. */
typedef struct floret_branch {
    /* It stands in this file, on a line that has this text. */
    const char *file, *text;
    /* This is the number of that line, from 1. */
    uint32_t line;
    /* It is a loop. Otherwise it is an `if`. */
    bool is_loop;
    /* A subgroup ran the `if`, or an iteration of the loop, this many times per pixel. */
    double executions;
    /* In this fraction of those executions, the subgroup lost no lane. */
    double coherence;
    /* Subgroups lost this many lanes here, per pixel. An `if` loses the lanes that disagree with
     * the majority. An iteration loses those that entered the estimator and do not take part in
     * it. */
    double lost_lanes;
} floret_branch;

/* What a render gave. Times are in milliseconds, fractions are from 0 to 1, and a figure that was
 * not measured is NaN. */
typedef struct floret_result {
    /* These are the settings that were used, as floret_renderer_choose gives them. Their `size` is
     * that of the settings that were passed in, so that they can be copied. */
    const floret_settings *settings;
    /* This is the kind of anti-aliasing that ran: "accumulate", "lds" or "adaptive". With one
     * sample it is "accumulate". The lds kind shapes its own workgroups, and ignores the layout. */
    const char *aa;
    /* This is the scene's number of samples per pixel. Adaptive sampling may take fewer. */
    uint32_t samples;
    /* The frame was cut into this many submissions to the GPU's queue. */
    uint32_t submissions;
    /* This is the GPU's time, without the readback and without idle_ms. */
    double gpu_ms;
    /* The GPU waited for this long between submissions. */
    double idle_ms;
    /* This is the GPU's time for the longest submission. */
    double longest_submit_ms;
    /* The passes stored this many bytes. The figure is calculated, not measured. */
    double bytes_written;
    /* The renderer had allocated this much when the frame ended. */
    double gpu_memory_bytes;
    /* This fraction of the rays reached "trace.max_steps". */
    double out_of_steps_fraction;
    /* "film.auto_exposure" added this many stops, where one stop doubles the light. */
    double metered_stops;
    /* This is the mean number of samples per pixel. It and the members down to store_segments need
     * floret_job.count, except that "film.noise" gives this one too. */
    double mean_samples;
    /* This fraction of the primary rays hit a surface. */
    double hit_fraction;
    /* These are distance evaluations per pixel, summed over its samples: in its share of the cones,
     * in its primary rays, and for normals, occlusion and shadows. */
    double cone_evaluations, primary_evaluations, lighting_evaluations;
    /* This fraction of a subgroup's lanes was busy in the primary march. It needs subgroup
     * ballots. */
    double lane_use;
    /* This is the same fraction inside the formula's loops. */
    double loop_lane_use;
    /* On the lds path, lanes waited at the barrier for this many steps per pixel. */
    double barrier_wait;
    /* One subgroup's store of the picture touches this many 32-byte segments of memory. Fewer means
     * better coalescing. */
    double store_segments;
    /* This is the peak rate of evaluations per second, with every lane running the formula alone,
     * at points that this frame evaluated. It is the median of a few runs, and needs
     * floret_job.ceiling. */
    double ceiling;
    /* This many rows came from a checkpoint. */
    uint32_t resumed_rows;
    /* The background was left out, so the linear layer is premultiplied by alpha. */
    bool is_transparent;
    /* The light of this many samples was NaN or infinite, and was counted as black. */
    uint64_t non_finite_samples;
    /* This is the path whose shaders ran, and so is never the auto path. */
    floret_path path;
    /* This is the lane use of all kinds of floret_work together, barriers included. It needs
     * floret_job.count and subgroup ballots. */
    double lane_use_all;
    /* With "film.noise", this fraction of the pixels took all the samples and was still noisier
     * than that level. */
    double noisy_fraction;
    /* Of the times that a subgroup ran an `if` of the estimator, all its active lanes agreed in
     * this fraction. It is 1 if none ran, and needs floret_job.count and subgroup ballots. */
    double branch_coherence;
    /* If two renders asked for the same layers and have the same hash, they ran the same pipelines
     * on the same inputs. It may change with the device and the release. */
    uint64_t work_hash;
} floret_result;

/* Renders a frame and waits for it. The first render of a formula compiles shaders, which may take
 * seconds; they are then cached on disk. `settings` may be NULL for the defaults. A NULL `job` asks
 * for the picture alone. On failure, some bands may have gone to on_rows already.
 *
 * Where "film.denoise" is "oidn", the picture and the linear and developed layers are denoised by
 * Open Image Denoise. The whole region is then held in memory, on_rows gets nothing until all of it
 * is traced, and the result's times leave out the denoising and the developing that follows. */
floret_result *floret_render(floret_renderer *renderer, const floret_scene *scene,
                             const floret_settings *settings, const floret_job *job,
                             floret_error *err);

/* Where "film.denoise" is "oidn", this loads Open Image Denoise and takes its memory, which the
 * renderer keeps. It refuses a missing library and a region that is too large. floret_render does
 * this before it traces, so call it only to learn of a refusal before other work. */
bool floret_renderer_prepare_denoiser(floret_renderer *renderer, const floret_scene *scene,
                                      const floret_settings *settings, floret_error *err);

/* Returns a layer, which has the size of the region and belongs to the result. Returns NULL if the
 * layer was not asked for, or went to on_rows. */
const floret_image *floret_result_layer(const floret_result *result, floret_layer layer);

/* Returns pass `index` in the order that they ran, or NULL past the last one. */
const floret_pass *floret_result_pass(const floret_result *result, size_t index);

/* Returns the figures of the kind of work `index`, or NULL past the last one. This needs
 * floret_job.count.
 *
 * Counts are the same in every run on one device. The exception is lane use where the GPU hands out
 * work as threads come free: on the persistent path, under adaptive anti-aliasing, and in some
 * rasterisers. */
const floret_work *floret_result_work(const floret_result *result, size_t index);

/* Returns branch `index` of those that ran, or NULL past the last one. Those that lost the most
 * lanes come first. This needs floret_job.count_branches and subgroup ballots, and covers the
 * formula's first 256 branches. */
const floret_branch *floret_result_branch(const floret_result *result, size_t index);

/* Measures floret_result.ceiling once more, in a run of about ten milliseconds. A benchmark can
 * thus interleave it with the frames that it is compared with. `counted` must come from this
 * renderer and scene, with floret_job.ceiling. */
bool floret_measure_ceiling(floret_renderer *renderer, const floret_scene *scene,
                            const floret_result *counted, double *ceiling, floret_error *err);

/* Frees the result with its layers. */
void floret_result_destroy(floret_result **result);

/* Returns whether the file is a checkpoint, as floret_job.checkpoint writes one, and no render is
 * using it. */
bool floret_checkpoint_exists(const char *path);

/* Returns the FLORET_LAYER_BITs of the layers that such a checkpoint holds, or zero if the file is
 * no checkpoint or is damaged. A render can only resume it with the layers of the job that wrote
 * it. */
uint32_t floret_checkpoint_layers(const char *path);

/* Removes the file if it is such a checkpoint, and otherwise does nothing. */
void floret_checkpoint_remove(const char *path);

/* ---- A live view ----
 *
 * A live view draws an interactive picture, with one call per frame. That call does not wait for a
 * shader to compile or for a readback. */

/* A live view uses its renderer's device, so the two count as one object for threads. */
typedef struct floret_live floret_live;

/* Says how to create a live view. */
typedef struct floret_live_desc {
    /* The macro below sets this to the size of the struct. */
    size_t size;
    /* This is given a VkInstance and a pointer to a VkSurfaceKHR. It creates the window's surface
     * there, and returns whether that worked. The view then owns the surface. If this is NULL, the
     * view draws off screen. */
    bool (*create_surface)(void *user, void *instance, void *surface);
    /* This is passed to create_surface. */
    void *user;
    /* This is the overlay's one texture, with one byte of coverage per pixel. It is copied, and may
     * be NULL. */
    const floret_image *font;
} floret_live_desc;
#define FLORET_LIVE_DESC(...) ((floret_live_desc){.size = sizeof(floret_live_desc), __VA_ARGS__})

/* A vertex of the overlay, which is drawn over the picture. */
typedef struct floret_vertex {
    /* This is its position in pixels from the window's top left corner. */
    float x, y;
    /* These are its texture coordinates in the font, from 0 to 1. */
    float u, v;
    /* This is its colour. The font's coverage multiplies the alpha. */
    uint8_t rgba[4];
} floret_vertex;

/* One draw command of the overlay, as an immediate-mode GUI gives it. */
typedef struct floret_triangles {
    /* The indices refer to this array. */
    const floret_vertex *vertices;
    /* Each three of these make a triangle. */
    const uint16_t *indices;
    /* This is the number of indices. */
    uint32_t index_count;
    /* Nothing is drawn outside this rectangle of the window's pixels. */
    floret_rect clip;
} floret_triangles;

/* Says what to draw in one call. All that it points to may be changed or freed after the call. */
typedef struct floret_live_frame {
    /* The macro below sets this to the size of the struct. */
    size_t size;
    /* This is required. The view notices by itself what has changed since the last call. */
    const floret_scene *scene;
    /* This is required. Its width and height are the window's, in pixels. */
    const floret_settings *settings;
    /* This is what to show: the picture, or the depth, normal, steps, lanes or waste. */
    floret_layer layer;
    /* This is the top of the scale for steps and waste. The default is 100. */
    double heatmap_max;
    /* While the scene changes, the resolution adapts to hold this many frames per second. The
     * default is 60. */
    double frame_rate;
    /* The resolution is never lowered, whatever the frame rate. */
    bool full_resolution;
    /* The status's evaluations and lane use are kept up to date, which costs some GPU time. */
    bool count;
    /* This is the x and y of the window's pixel for floret_live_status.pointed_at. */
    double pointer[2];
    /* This is NULL, or other settings for an A/B comparison. The view's settings and these then
     * take turns at rendering one sample of the whole frame, both at the rival's size. */
    const floret_settings *rival;
    /* The rival's picture shows to the right of this fraction of the window's width. */
    double wipe;
    /* These commands are drawn over the picture in order. */
    const floret_triangles *overlay;
    /* This is the number of those commands, and may be zero. */
    size_t overlay_count;
    /* This is NULL, or a flag for each command, which makes it sample the image that
     * floret_live_set_atlas gave in place of the font. */
    const bool *overlay_uses_atlas;
    /* The picture is traced for this part of the window, and the rest is dark grey. The default is
     * all of it. `wipe` is then a fraction of this part's width. */
    floret_rect viewport;
    /* Reprojection is turned off, and each moving frame is only stretched over the viewport. By
     * default, earlier frames are reprojected while the camera moves, and add their detail. */
    bool no_reprojection;
    /* The status's histogram is kept up to date even without "film.auto_exposure". */
    bool histogram;
    /* A moving frame traces this fraction of the pixels whatever the frame rate, which suits a
     * measurement. By default the fraction adapts. */
    double pixel_share;
} floret_live_frame;
#define FLORET_LIVE_FRAME(...) ((floret_live_frame){.size = sizeof(floret_live_frame), __VA_ARGS__})

/* The state of a live view. What the GPU reports comes a frame or two late. Times are in
 * milliseconds, and a figure that is not known yet is NaN or zero. */
typedef struct floret_live_status {
    /* The last call drew a frame. If it did not, the GPU was busy or the window has no size. */
    bool was_drawn;
    /* Further calls would add nothing to the picture, so you may sleep until something changes. */
    bool is_settled;
    /* Shaders are being compiled on another thread. */
    bool is_compiling;
    /* This says why the last good picture is still shown in place of the scene, or is NULL. */
    const floret_error *problem;
    /* The picture was traced at this size, which is zero before the first one. */
    floret_extent resolution;
    /* The picture has this many samples per pixel so far. */
    uint32_t samples;
    /* The last call waited this long, for the GPU to make room or for the display. */
    double waited_ms;
    /* These are GPU times of a recent call: for the cones, for the pixels, and for drawing to the
     * window. */
    double cone_ms, trace_ms, present_ms;
    /* These are for one sample of the whole picture, and mean what they do in floret_result.
     * Element 0 is for the settings, and element 1 for the rival. */
    double gpu_ms[2], evaluations_per_pixel[2], lane_use[2];
    /* This is a recent position of the eye in world space, and the distance estimate there. Unless
     * the formula overshoots, no surface is nearer than that. */
    double eye[3], clearance;
    /* This is the depth of the picture's central pixel, or +infinity for a miss. */
    double centre_depth;
    /* This is the surface point under the pointer in world space, or NaN for a miss. */
    double pointed_at[3];
    /* This is the precision in use, which is single or double. */
    floret_precision precision;
    /* The eye's distance from the surface can shrink by this many powers of ten before precision
     * runs out. */
    double decades_left;
    /* "film.auto_exposure" added this many stops. */
    double metered_stops;
    /* These are the pixel counts that automatic exposure measured; see FLORET_HISTOGRAM_BINS. */
    float histogram[128];
    /* This is the GPU's time for the longest submission so far. A pipeline's first is left out,
     * because some drivers finish compiling in it. */
    double longest_submit_ms;
    /* This is what lies under the pointer, numbered as in FLORET_LAYER_OBJECT. */
    int32_t pointed_object;
} floret_live_status;

/* Creates a view. `desc` may be NULL, to draw off screen. The renderer must outlive the view, and
 * for a window it needs the window's extensions. This fails if the device cannot present to the
 * surface. */
floret_live *floret_live_create(floret_renderer *renderer, const floret_live_desc *desc,
                                floret_error *err);

/* Waits for the GPU, and frees the view and its surface. Call this before destroying the window. */
void floret_live_destroy(floret_live **live);

/* Draws one frame. While the scene or the settings change, each call draws a new picture, as large
 * as the frame rate allows. At rest, each call adds samples to a picture of full size, until it has
 * the scene's number. A call waits for the display, except on Wayland, where the caller must pace
 * its calls.
 *
 * A scene that does not compile is no failure of this call: it shows as the status's `problem`. */
bool floret_live_draw(floret_live *live, const floret_live_frame *frame, floret_error *err);

/* Returns the view's status. The pointer stays the same, and each floret_live_draw updates what it
 * points to. */
const floret_live_status *floret_live_get_status(const floret_live *live);

/* Waits for the GPU, and returns a copy of the picture without the overlay, as
 * FLORET_LAYER_PICTURE. This fails unless the view has settled. */
floret_image *floret_live_picture(floret_live *live, floret_error *err);

/* Does the same for a view that is moving, and returns its last frame at the size that it has
 * before it is stretched over the viewport. This fails before the first frame. */
floret_image *floret_live_moving_picture(floret_live *live, floret_error *err);

/* Gives the overlay a second texture, of 8-bit RGBA without gaps between its rows, in place of any
 * earlier one. It is copied. This waits for the GPU. */
bool floret_live_set_atlas(floret_live *live, const floret_image *atlas, floret_error *err);

/* ---- Queries of the distance field ---- */

/* Stores the formula's distance estimate at each of `count` points, and waits for the GPU. The
 * points are offsets from the camera's eye along the world's axes, which keeps them precise in a
 * close view. */
bool floret_evaluate(floret_renderer *renderer, const floret_scene *scene,
                     const float (*offsets)[3], size_t count, float *estimates, floret_error *err);

/* Says how the next two functions treat the field. They work in doubles if both the formula and the
 * device can, and leave out the ground. */
typedef struct floret_query_desc {
    /* The macro below sets this to the size of the struct. */
    size_t size;
    /* This length is the finest detail that counts. A ray hits where the estimate has fallen to it,
     * and a gradient comes from points that lie about this far apart. The default is a
     * ten-thousandth of the distance from the camera's eye to its target. */
    double tolerance;
    /* A ray has missed at this length. The default is the scene's "trace.far". */
    double max_distance;
} floret_query_desc;
#define FLORET_QUERY_DESC(...) ((floret_query_desc){.size = sizeof(floret_query_desc), __VA_ARGS__})

/* The field at one point. */
typedef struct floret_sample {
    /* This is the estimate of the distance to the surface. Where a formula has an inside, it is
     * negative there. */
    double distance;
    /* This is the estimate's gradient, which has unit length for an exact distance. */
    double gradient[3];
    /* This is the nearest object, numbered as in FLORET_LAYER_OBJECT. */
    int32_t object;
} floret_sample;

/* Stores a sample for each of `count` points in world space, and waits for the GPU. `desc` may be
 * NULL. A point that is not finite is refused. */
bool floret_query_points(floret_renderer *renderer, const floret_scene *scene,
                         const floret_query_desc *desc, const double (*points)[3], size_t count,
                         floret_sample *samples, floret_error *err);

/* A ray in world space. Its direction may have any length but zero. */
typedef struct floret_ray {
    double origin[3], direction[3];
} floret_ray;

/* Where a ray meets the surface. A ray that starts inside a solid hits at its origin. */
typedef struct floret_hit {
    /* This is the distance along the ray, to about seven digits, or +infinity for a miss. */
    double distance;
    /* These are the point and its unit normal. Both are zeros for a miss, and the normal also where
     * the field is flat. */
    double point[3], normal[3];
    /* This is the object, numbered as in FLORET_LAYER_OBJECT, and so zero for a miss. */
    int32_t object;
    /* The ray used up "trace.max_steps", and the hit is only where it stopped. */
    bool out_of_steps;
} floret_hit;

/* Stores the first hit of each of `count` rays. The rest is as for floret_query_points. */
bool floret_cast_rays(floret_renderer *renderer, const floret_scene *scene,
                      const floret_query_desc *desc, const floret_ray *rays, size_t count,
                      floret_hit *hits, floret_error *err);

/* Returns whether the scene should go through floret_frame_scene before it is rendered. There are
 * three such cases: it has a formula of the user's, and neither its eye nor its target has been
 * set; "camera.find_target" is on; or it is a Shadertoy shader whose distance function has not been
 * sought yet. */
bool floret_scene_needs_framing(const floret_scene *scene);

/* Searches for the object on the GPU, and moves the scene's camera to show it. With
 * "camera.find_target" it moves only the target, and turns that key off. A Shadertoy shader is run
 * to find its distance, its colours and its own camera, and one warning says what was found. */
bool floret_frame_scene(floret_renderer *renderer, floret_scene *scene, floret_error *err);

/* If the scene is a .frag file whose own camera shows no surface, this frames it and warns of that.
 * It does nothing to any other scene, or once the eye or the target has been set. */
bool floret_frame_if_empty(floret_renderer *renderer, floret_scene *scene, floret_error *err);

/* Returns an 8-bit RGB picture of the field, in the plane through the target that faces the camera.
 * Lines are contours of the estimate, and colour is the length of its gradient. Where that is above
 * one, the estimate is too large and rays can step through the surface. A legend makes the picture
 * larger than `size`. */
floret_image *floret_slice(floret_renderer *renderer, const floret_scene *scene, floret_extent size,
                           floret_error *err);

/* Returns the part of that picture which floret_legend_region gives for `region`. */
floret_image *floret_slice_region(floret_renderer *renderer, const floret_scene *scene,
                                  floret_extent size, floret_rect region, floret_error *err);

/* ---- Meshes ----
 *
 * A mesh is closed and manifold: each edge has exactly two triangles, and no two vertices have the
 * same position. Triangles run anticlockwise when seen from outside. The same input gives the same
 * mesh in every run on one device. The ground is left out. */

/* A box whose sides run along the axes. */
typedef struct floret_box {
    double min[3], max[3];
} floret_box;

/* Which part of space a mesh covers. Where its bounds cut the solid, the mesh gets a flat cap. */
typedef enum floret_bounds {
    /* The mesh covers the whole object, unless the view is a thousand times smaller. It then covers
     * the view, with a warning. */
    FLORET_BOUNDS_AUTO,
    /* This is a tight box round the whole object. An endless one is refused. */
    FLORET_BOUNDS_WHOLE,
    /* This is a cube round the surface in the middle of the picture, as high as the view there. */
    FLORET_BOUNDS_VIEW,
    /* This is floret_mesh_desc.box. */
    FLORET_BOUNDS_BOX,
} floret_bounds;

/* These are the limits of floret_mesh_desc.resolution, and of a mesh that is held in memory. */
enum {
    FLORET_MIN_MESH_RESOLUTION = 8,
    FLORET_MAX_MESH_RESOLUTION = 8192,
    FLORET_MAX_WHOLE_TRIANGLES = 1 << 28
};

/* Says what mesh to make. */
typedef struct floret_mesh_desc {
    /* The macro below sets this to the size of the struct. */
    size_t size;
    /* The longest side of the bounds has this many cells. The default is 256. */
    uint32_t resolution;
    /* This chooses the bounds. */
    floret_bounds bounds;
    /* These are the bounds in world space, for FLORET_BOUNDS_BOX. Giving them also turns
     * FLORET_BOUNDS_AUTO into that. */
    floret_box box;
    /* The mesh lies where the estimate equals this many cells, which may be up to an eighth of the
     * resolution. By default it is zero if the solid has an inside that is about a cell thick, and
     * else 0.55. */
    double offset;
    /* `offset` is taken as it is, even if it is zero. */
    bool has_offset;
    /* Sealed hollows are filled, and loose parts inside them are removed. */
    bool fill_hollows;
    /* A part is removed if it has less than this fraction of the largest part's volume. */
    double dust;
    /* The mesh is scaled so that its longest side has this many millimetres. It is also turned so
     * that "sky.up" is z, and moved so that its coordinates start at zero. */
    double size_mm;
    /* The whole surface grows by half of this, so that nothing is thinner unless the bounds cut it.
     * It needs `size_mm`, and may be up to a tenth of that. */
    double thickness_mm;
    /* The mesh is simplified to at most this many triangles, with a warning if its shape suffers. A
     * build without meshoptimizer refuses it. */
    uint64_t max_triangles;
    /* If this is not NULL, it is called often, with a fraction from 0 to 1. Returning false makes
     * the call fail with FLORET_CANCELLED. */
    bool (*on_progress)(void *user, double done);
    /* This is passed to on_progress. */
    void *user;
} floret_mesh_desc;
#define FLORET_MESH_DESC(...) ((floret_mesh_desc){.size = sizeof(floret_mesh_desc), __VA_ARGS__})

/* A vertex of a mesh. */
typedef struct floret_mesh_vertex {
    /* The normal has unit length. */
    float position[3], normal[3];
    /* This is the surface's colour without any light, as sRGB red, green and blue, and then 255. */
    uint8_t colour[4];
} floret_mesh_vertex;

/* A mesh, with its figures. */
typedef struct floret_mesh {
    /* A triangle is the indices of its vertices. Both are NULL if the mesh went to a file. */
    const floret_mesh_vertex *vertices;
    const uint32_t (*triangles)[3];
    /* The mesh has this many of each. */
    uint64_t vertex_count, triangle_count;
    /* It has this many separate solids, and this many sealed hollows within them. */
    uint64_t parts, hollows;
    /* This many further parts were removed, and this many further hollows filled. */
    uint64_t dropped_parts, filled_hollows;
    /* These are the mesh's volume, its area and the tight box round it. They are in the units of
     * the vertices, which are millimetres if a size was given. */
    double volume, area;
    floret_box extent;
    /* These are the bounds in world space, the side of a cell there, and the offset in cells. */
    floret_box bounds;
    double cell, offset;
    /* Unless a size was given, adding this to a vertex gives its point in world space. It is zero
     * where floats can tell those points apart, and else the middle of the bounds. */
    double origin[3];
} floret_mesh;

/* Makes a mesh in memory, and waits for it. `desc` may be NULL. A scene for which
 * floret_scene_needs_framing is true should go through floret_frame_scene first. A mesh that would
 * be empty is refused. */
floret_mesh *floret_mesh_create(floret_renderer *renderer, const floret_scene *scene,
                                const floret_mesh_desc *desc, floret_error *err);

/* Frees the mesh with its arrays. */
void floret_mesh_destroy(floret_mesh **mesh);

/* A format in which meshes can be written. */
typedef enum floret_mesh_format {
    /* Binary STL has a normal for each triangle, and no colours. */
    FLORET_MESH_STL,
    /* Binary PLY has a normal and a colour for each vertex. */
    FLORET_MESH_PLY,
    /* Wavefront OBJ is text, with a normal and a colour for each vertex. */
    FLORET_MESH_OBJ,
    /* Binary glTF has normals and colours too. The mesh is turned so that "sky.up" is y, and a size
     * becomes metres. */
    FLORET_MESH_GLB,
    /* 3MF has colours, and its unit is always the millimetre. A build without libzip refuses it. */
    FLORET_MESH_3MF,
} floret_mesh_format;

/* Tells a mesh's format from the name's ending, in any letter case. This fails for an unknown
 * ending, and for a format that this build lacks. */
bool floret_mesh_format_of(const char *path, floret_mesh_format *format, floret_error *err);

/* Makes a mesh as floret_mesh_create does, writes it to a stream, and returns only its figures. The
 * stream stays open, and for PLY and glTF it must be able to seek. Error messages call the file
 * `name`. After a failure, discard the stream's contents.
 *
 * The mesh is written in pieces, and so need not fit in memory. The exceptions are 3MF, and a desc
 * with any of fill_hollows, dust, size_mm and max_triangles. */
floret_mesh *floret_mesh_export(floret_renderer *renderer, const floret_scene *scene,
                                const floret_mesh_desc *desc, FILE *stream, const char *name,
                                floret_mesh_format format, floret_error *err);

/* ---- Kernels to time ----
 *
 * These functions run some of the renderer's kernels by themselves, so that they can be timed and
 * checked. The parallel reduction that sums a frame's counts and the histogram behind automatic
 * exposure take your own data. Two kernels that make meshes bring theirs. */

/* How a reduction combines its values. */
typedef enum floret_sum_method {
    /* It sums within each subgroup, and then through shared memory. This needs
     * floret_device.has_ballots. */
    FLORET_SUM_SUBGROUPS,
    /* It sums as a tree in shared memory. */
    FLORET_SUM_SHARED,
    /* It does one atomic addition in global memory per value. */
    FLORET_SUM_ATOMICS,
} floret_sum_method;

/* One call takes from one to this many values. */
enum { FLORET_MAX_SUM_COUNT = 1920 * 1080 };

/* The input of a sum or a histogram. */
typedef struct floret_sum_desc {
    /* The macro below sets this to the size of the struct. */
    size_t size;
    /* For a sum, each value is a uint32_t. For a histogram, it is three floats of linear RGB. */
    const void *values;
    /* This is the number of values. */
    size_t count;
    /* This chooses the kernel. */
    floret_sum_method method;
} floret_sum_desc;
#define FLORET_SUM_DESC(...) ((floret_sum_desc){.size = sizeof(floret_sum_desc), __VA_ARGS__})

/* Sums the values on the GPU, with the settings' reduce_threads and reduce_items. `gpu_ms` receives
 * the time in milliseconds, which leaves out the upload unless the device has no timestamps. */
bool floret_sum(floret_renderer *renderer, const floret_settings *settings,
                const floret_sum_desc *desc, uint64_t *sum, double *gpu_ms, floret_error *err);

/* A histogram of luminance starts at 2^-20, and splits each doubling into four bins of equal width.
 * The first and the last bin also take all that lies beyond them. */
enum { FLORET_HISTOGRAM_BINS = 128 };

/* Returns the bin of a linear RGB value, worked out on the CPU. */
size_t floret_histogram_bin(const float light[3]);

/* Counts the values in each bin on the GPU. The rest is as for floret_sum. */
bool floret_histogram(floret_renderer *renderer, const floret_settings *settings,
                      const floret_sum_desc *desc, uint64_t bins[FLORET_HISTOGRAM_BINS],
                      double *gpu_ms, floret_error *err);

/* One of two kernels that make a mesh. Each can be timed on data of its own. */
typedef enum floret_mesh_kernel {
    /* This is the prefix sum that gives each vertex and triangle its place. */
    FLORET_KERNEL_PREFIX_SUM,
    /* This is the pass that finds the triangles' indices and writes them. */
    FLORET_KERNEL_INDICES,
} floret_mesh_kernel;

/* What one run of such a kernel does. */
typedef struct floret_kernel_figures {
    /* It takes this many values, or makes this many triangles. */
    uint64_t items;
    /* The prefix sum reads and writes this many bytes. For the indices, only the writes count. */
    double bytes;
    /* One store of a subgroup touches this many 32-byte segments of memory, and would fit in this
     * many. Both are calculated from the addresses. */
    double store_segments, min_store_segments;
    /* The sums equal those of the CPU, or the triangles make a closed mesh. */
    bool is_correct;
} floret_kernel_figures;

/* Runs the kernel `runs` times, and stores each run's milliseconds in `gpu_ms`, which has room for
 * that many. With `coalesces`, the data goes through shared memory as it does for a mesh, so that
 * neighbouring lanes store neighbouring words. Without it, each thread stores its own results. */
bool floret_time_mesh_kernel(floret_renderer *renderer, floret_mesh_kernel kernel, bool coalesces,
                             size_t runs, double *gpu_ms, floret_kernel_figures *figures,
                             floret_error *err);

/* ---- Pictures of layers ----
 *
 * These functions run on the CPU. They turn the floats of a layer into colours that a person can
 * read. */

/* These bits choose among the three counts in FLORET_LAYER_STEPS. */
enum {
    /* This is a pixel's share of the evaluations along its block's cone. */
    FLORET_COUNT_CONE = 1 << 0,
    /* These are the evaluations along the ray from the eye. */
    FLORET_COUNT_PRIMARY = 1 << 1,
    /* These are the evaluations for normals, occlusion and shadows. */
    FLORET_COUNT_LIGHTING = 1 << 2,
    /* These are the evaluations that it took to find the surface. */
    FLORET_COUNT_MARCH = FLORET_COUNT_CONE | FLORET_COUNT_PRIMARY,
    /* These are the evaluations of every kind. */
    FLORET_COUNT_ALL = FLORET_COUNT_MARCH | FLORET_COUNT_LIGHTING,
};

/* Returns one channel of floats: the sum of the chosen counts in an image of FLORET_LAYER_STEPS.
 * Anything but three channels of floats is refused. */
floret_image *floret_sum_steps(const floret_image *steps, uint32_t counts, floret_error *err);

/* Says how to draw a heatmap. */
typedef struct floret_heatmap_desc {
    /* The macro below sets this to the size of the struct. */
    size_t size;
    /* This is required, and has one channel of floats. */
    const floret_image *values;
    /* This is NULL, or one channel of floats of the same size. Where it is above zero, the pixel
     * gets a colour that is not on the scale. */
    const floret_image *marks;
    /* The scale runs from zero to this value. The default is what floret_heatmap_max gives. */
    double max;
    /* This is the title of a legend to add below the picture, or NULL for no legend. */
    const char *legend;
    /* The legend explains the marks with these words. The default is "out of steps". */
    const char *marks_legend;
    /* If `values` is a region of a larger image, this is where it lies. With a legend, the result
     * is then the part that floret_legend_region gives. */
    floret_rect region;
    /* This is the size of that larger image. */
    floret_extent full_size;
} floret_heatmap_desc;
#define FLORET_HEATMAP_DESC(...)                                                                   \
    ((floret_heatmap_desc){.size = sizeof(floret_heatmap_desc), __VA_ARGS__})

/* Returns an 8-bit RGB picture of the values in false colour. */
floret_image *floret_heatmap(const floret_heatmap_desc *desc, floret_error *err);

/* Returns a round number, at least 4, that no more than one value in 500 exceeds. The image has one
 * channel of floats. */
double floret_heatmap_max(const floret_image *values);

/* A legend makes a picture of `size` taller, and wider if it is narrow. A region at the bottom or
 * right edge takes its share of what is added, so that regions still join into the whole picture.
 * Returns the region with that share. */
floret_rect floret_legend_region(floret_extent size, floret_rect region);

/* An interval that includes both of its ends. */
typedef struct floret_range {
    double min, max;
} floret_range;

/* Returns the range of the finite values in all channels of an image of floats. If there are none,
 * min is above max. */
floret_range floret_finite_range(const floret_image *image);

/* Says how to draw a layer. */
typedef struct floret_layer_desc {
    /* The macro below sets this to the size of the struct. */
    size_t size;
    /* This is required. It holds the layer's floats, with the channels that a result gives it. */
    const floret_image *values;
    /* This says which layer the values are. */
    floret_layer layer;
    /* These are the values at the ends of the scale, for depth, position and counts; a count's
     * scale always starts at zero. If this is NULL, the scale is fitted to `values`. */
    const floret_range *range;
    /* The picture has floats from 0 to 1 in place of bytes, as a 16-bit PNG needs. */
    bool as_floats;
} floret_layer_desc;
#define FLORET_LAYER_DESC(...) ((floret_layer_desc){.size = sizeof(floret_layer_desc), __VA_ARGS__})

/* Returns an RGB picture of a layer. Values with the wrong number of channels are refused. */
floret_image *floret_layer_visualise(const floret_layer_desc *desc, floret_error *err);

/* Does what floret_layer_visualise does, in 8 bits and with the scale fitted to the image. */
floret_image *floret_layer_picture(const floret_image *image, floret_layer layer,
                                   floret_error *err);

/* Returns a copy of an 8-bit image with each value divided by 255. It does not decode sRGB. An
 * image of floats is refused. */
floret_image *floret_image_to_floats(const floret_image *image, floret_error *err);

/* Frees an image that the library returned as a pointer without const. Do not pass a result's
 * layer, or an image of your own. */
void floret_image_destroy(floret_image **image);

/* ---- Files ---- */

/* A file that appears whole or not at all. It is written to a temporary file, and replaces any file
 * of its name only when it is committed. A device or a pipe is written directly. */
typedef struct floret_file floret_file;

/* Starts a file. A path that cannot be written is refused here, so call this before the work whose
 * result the file will hold. */
floret_file *floret_file_create(const char *path, floret_error *err);

/* Returns the path of the file that writing to `path` would replace or create: `path` itself, or
 * where it leads if it is a symbolic link. Release it with free(). */
char *floret_file_target(const char *path, floret_error *err);

/* Returns the stream to write to. Do not close it. Writes need no checks, because closing the file
 * reports their errors. Unless it is a device or a pipe, what was written can be read back. */
FILE *floret_file_stream(floret_file *file);

/* Ends the writing, and fails if any of it failed. To replace several files together, close them
 * all before committing any. */
bool floret_file_close(floret_file *file, floret_error *err);

/* Closes the file if need be, and gives it its name. On failure, a file that had that name is
 * untouched. */
bool floret_file_commit(floret_file *file, floret_error *err);

/* Frees the object. A file that was not committed leaves no trace. */
void floret_file_destroy(floret_file **file);

/* A format in which images can be written. */
typedef enum floret_format {
    /* This takes 8-bit images, or for 16 bits floats from 0 to 1, such as the developed layer. */
    FLORET_FORMAT_PNG,
    /* This takes 8-bit images, and has no alpha. */
    FLORET_FORMAT_JPEG,
    /* The portable float map takes one or three channels of floats. */
    FLORET_FORMAT_PFM,
    /* OpenEXR takes one or three channels of floats too. A build without that library refuses
     * it. */
    FLORET_FORMAT_EXR,
} floret_format;

/* Tells the format from the name's ending, in any letter case. This fails for an unknown ending,
 * and for a format that this build lacks. */
bool floret_format_of(const char *path, floret_format *format, floret_error *err);

/* Encodes an image that arrives in bands of rows from the top. A PNG is streamed, so it need not
 * fit in memory. */
typedef struct floret_writer floret_writer;

/* Says what image to write, and where. */
typedef struct floret_writer_desc {
    /* The macro below sets this to the size of the struct. */
    size_t size;
    /* The image goes here. The stream stays yours, and must stay open while rows are added. */
    FILE *stream;
    /* This is required. Error messages call the file by it. */
    const char *name;
    /* This is the format to encode in. */
    floret_format format;
    /* This is the image's size, and where it lies in a larger one. */
    floret_rect region;
    /* A PNG keeps the rows' fourth channel as alpha. */
    bool alpha;
    /* A PNG has 16 bits per channel, and then takes rows of floats. */
    bool sixteen_bits;
    /* A PNG carries this text from floret_scene_text, and can then be opened as a scene. It may be
     * NULL. */
    const char *scene;
    /* This is the size of the larger image that `region` lies in, or zeros if the region is all of
     * it. */
    floret_extent full_size;
    /* A PNG carries this ASCII text, which says what went into the picture. It may be NULL. */
    const char *provenance;
} floret_writer_desc;
#define FLORET_WRITER_DESC(...)                                                                    \
    ((floret_writer_desc){.size = sizeof(floret_writer_desc), __VA_ARGS__})

/* These are the keywords of the PNG tEXt chunks that hold `full_size` and `provenance`. The size is
 * written as "1920x1080". */
#define FLORET_PNG_FULL_SIZE "Floret full size"
#define FLORET_PNG_PROVENANCE "Floret provenance"

/* Starts an image. An unknown format is refused here, and so is a size that the format cannot
 * hold. */
floret_writer *floret_writer_create(const floret_writer_desc *desc, floret_error *err);

/* Adds the next rows, and completes the image with its last row. Rows that do not suit the image's
 * size or format are refused. After a failure, discard the stream's contents. */
bool floret_writer_add_rows(floret_writer *writer, const floret_image *rows, floret_error *err);

/* Frees the writer, and leaves the stream open. An image that lacks rows stays incomplete. */
void floret_writer_destroy(floret_writer **writer);

/* Writes a whole image to a stream, which stays open. A PNG gets 8 bits and no alpha. Error
 * messages call the file `name`. */
bool floret_image_write(const floret_image *image, FILE *stream, const char *name,
                        floret_format format, floret_error *err);

/* Writes a whole image to a file, in the format that the ending of `path` names. A PNG gets 8 bits
 * and no alpha. The file appears whole or not at all. */
bool floret_image_save(const floret_image *image, const char *path, floret_error *err);

/* Writes one OpenEXR file with those of these layers that the result holds: linear light as R, G
 * and B, depth as Z, albedo as a layer of R, G and B, and normal, position and mean_normal as
 * layers of X, Y and Z. Alpha is A in a transparent render. In an opaque one A is 1, and alpha is
 * the channel "coverage". A region becomes the data window within the full image's display window.
 * The stream stays open. */
bool floret_result_write_exr(const floret_result *result, FILE *stream, const char *name,
                             floret_error *err);

/* Returns the text of the scene that a PNG carries, and fails if it has none. Release it with
 * free(). */
char *floret_picture_scene_text(const char *path, floret_error *err);

#ifdef __cplusplus
}
#endif

#endif
