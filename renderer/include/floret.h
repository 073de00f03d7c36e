/* Floret: a GPU sphere tracer for fractals and other distance fields.
 *
 * Load a scene, create a renderer, call floret_render. The library never prints, never exits and
 * holds no global state. One object belongs to one thread at a time; separate objects are
 * independent.
 *
 * Errors. A function that can fail returns false or NULL and fills in `err`, which may be NULL.
 * Growth. Structs that you fill in start with `size`: use their macro, as in
 *   FLORET_SETTINGS(.width = 640, .height = 360). A member left at zero takes its default.
 *   Structs that the library allocates may gain members at their end, and enums may gain values.
 * Ownership. A *_destroy function takes the address of the pointer, accepts NULL in it, and clears
 *   it. A const pointer that comes back lives as long as the object that it came from. */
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

typedef enum floret_status {
    FLORET_OK,
    FLORET_FAILED,    /* the device, the memory or the disk gave out */
    FLORET_BAD_INPUT, /* a scene, formula, setting or file name is wrong */
    FLORET_CANCELLED,
} floret_status;

typedef struct floret_error {
    floret_status status;
    char message[2044];
} floret_error;

const char *floret_version(void);

/* Finds `name` in a NULL-terminated list. If it is absent, returns -1 with an error that calls it
 * an unknown `what` and offers the nearest name. */
int floret_find_name(const char *name, const char *const *names, const char *what,
                     floret_error *err);

/* ---- Scenes ---- */

typedef struct floret_scene floret_scene;

typedef enum floret_type {
    FLORET_TYPE_NUMBER, /* one to four of them */
    FLORET_TYPE_INTEGER,
    FLORET_TYPE_BOOL,
    FLORET_TYPE_COLOUR,   /* three sRGB numbers */
    FLORET_TYPE_CHOICE,   /* one of `choices`; its number is the index */
    FLORET_TYPE_GRADIENT, /* one of `choices`, or a list of #rrggbb colours */
    FLORET_TYPE_FILE,     /* a path, or empty */
} floret_type;

/* A scene key, such as "camera.fov", or a formula's parameter, such as "params.power". */
typedef struct floret_key {
    const char *name;
    const char *help;
    floret_type type;
    uint32_t components;
    double slider_min, slider_max; /* a hint; equal where there is none */
    double least, most;            /* values beyond these are refused */
    const char *const *choices;    /* NULL-terminated, or NULL */
    const char *group;             /* of a parameter's slider; NULL for other keys */
} floret_key;

enum { FLORET_VALUE_TEXT_SIZE = 512 };

/* The built-in scenes' names in turn, then NULL. */
const char *floret_builtin_scene(size_t index);

/* A scene may read only files beneath its own folder, unless this allows more. */
typedef struct floret_open_desc {
    size_t size;
    const char *const *include_paths; /* NULL-terminated folders, searched after its own */
    bool anywhere;                    /* for a scene that you wrote yourself */
} floret_open_desc;
#define FLORET_OPEN_DESC(...) ((floret_open_desc){.size = sizeof(floret_open_desc), __VA_ARGS__})

/* Opens a built-in scene, a .json scene, a .glsl formula, a .frag file or a PNG that Floret wrote.
 * `desc` may be NULL. */
floret_scene *floret_scene_open(const char *name, const floret_open_desc *desc, floret_error *err);
floret_scene *floret_scene_load(const char *name, floret_error *err);
floret_scene *floret_scene_copy(const floret_scene *scene, floret_error *err);
void floret_scene_destroy(floret_scene **scene);

const char *floret_scene_name(const floret_scene *scene);
const char *floret_scene_description(const floret_scene *scene);
const char *floret_scene_formula(const floret_scene *scene);
/* What could not be taken over from the file, as a list in words; else NULL. */
const char *floret_scene_left_out(const floret_scene *scene);
/* The files that it was made from in turn, then NULL. */
const char *floret_scene_file(const floret_scene *scene, size_t index);

/* The formula's parameters and then the other keys in turn, then NULL. Setting "formula" ends the
 * life of the keys. */
const floret_key *floret_scene_key(const floret_scene *scene, size_t index);

/* Values are text as `--set` takes it: "6", "2,0,1", "true", "#ffe0c0". A refused value leaves the
 * scene as it was. Text that was got sets the same value again, bit for bit. */
bool floret_scene_set(floret_scene *scene, const char *key, const char *value, floret_error *err);
bool floret_scene_get(const floret_scene *scene, const char *key,
                      char value[FLORET_VALUE_TEXT_SIZE], floret_error *err);
bool floret_scene_set_numbers(floret_scene *scene, const char *key, const double *numbers,
                              size_t count, floret_error *err);
bool floret_scene_get_numbers(const floret_scene *scene, const char *key, double numbers[4],
                              floret_error *err);

/* The presets' names in turn, then NULL. */
const char *floret_scene_preset(const floret_scene *scene, size_t index);
bool floret_scene_apply_preset(floret_scene *scene, const char *name, floret_error *err);

/* Refuses keys that are wrong together, such as an eye on its target. Rendering checks this too. */
bool floret_scene_check(const floret_scene *scene, floret_error *err);

/* The camera's frame in world space, after roll and the turntable. The vectors have unit length. */
typedef struct floret_camera {
    double eye[3], forward[3], right[3], up[3];
    double target_distance;
    double tan_half_fov;
} floret_camera;

bool floret_scene_camera(const floret_scene *scene, floret_camera *result, floret_error *err);

/* ---- Hybrids. An edit ends the life of the scene's keys; values follow their step. ---- */

/* The built-in steps' names in turn, then NULL. */
const char *floret_builtin_step(size_t index);
/* The scene's steps in turn, then NULL. Step i's parameters start with "params.step<i + 1>_". */
const char *floret_scene_step(const floret_scene *scene, size_t index);
/* `step` is a built-in name or a .glsl path. */
bool floret_scene_insert_step(floret_scene *scene, size_t index, const char *step,
                              floret_error *err);
bool floret_scene_remove_step(floret_scene *scene, size_t index, floret_error *err);
bool floret_scene_move_step(floret_scene *scene, size_t from, size_t to, floret_error *err);

/* ---- Animation. Setting the key "time" gives each keyed key its value at that time. Setting a
 * keyed key holds it against its keyframes until the time is set. ---- */

/* In seconds; zero for a still. */
double floret_scene_duration(const floret_scene *scene);
bool floret_scene_is_keyed(const floret_scene *scene, const char *key);
/* The keyframes' times in order, then false. */
bool floret_scene_keyframe(const floret_scene *scene, size_t index, double *time);
/* Keys the camera and all that is keyed already. It also keys each number that differs from
 * `before`, which may be NULL, and gives the other keyframes the value in `before`. */
bool floret_scene_add_keyframe(floret_scene *scene, double time, const floret_scene *before,
                               floret_error *err);
bool floret_scene_move_keyframe(floret_scene *scene, size_t index, double time, floret_error *err);
bool floret_scene_remove_keyframe(floret_scene *scene, size_t index, floret_error *err);

/* ---- Gradients ---- */

enum { FLORET_MAX_GRADIENT_COLOURS = 16 };

/* Evenly spaced sRGB colours. */
typedef struct floret_gradient {
    double colours[FLORET_MAX_GRADIENT_COLOURS][3];
    uint32_t count;
} floret_gradient;

/* Takes a gradient's name, or colours such as "#102030,#ffeedd". */
bool floret_gradient_parse(const char *string, floret_gradient *result, floret_error *err);

/* ---- Settings: how a scene is traced ---- */

typedef enum floret_path {
    FLORET_PATH_AUTO,
    FLORET_PATH_SINGLE,
    FLORET_PATH_LDS,
    FLORET_PATH_TWO_PASS,
    FLORET_PATH_FRAGMENT,
    FLORET_PATH_FRAGMENT_TWO_PASS,
} floret_path;

typedef enum floret_order {
    FLORET_ORDER_DEFAULT,
    FLORET_ORDER_NATIVE,
    FLORET_ORDER_ROWS,
    FLORET_ORDER_COLUMNS,
    FLORET_ORDER_MORTON,
} floret_order;

typedef enum floret_profile {
    FLORET_PROFILE_COARSE, /* a pair of timestamps a submission */
    FLORET_PROFILE_FINE,   /* and one after each pass */
    FLORET_PROFILE_OFF,
} floret_profile;

/* Bits of floret_settings.shortcuts. Zero leaves the choice to the path. */
enum {
    FLORET_SHORTCUTS_NONE = 1 << 0, /* names no shortcut, but is not zero */
    FLORET_SHORTCUT_BOUNDS = 1 << 1,
    FLORET_SHORTCUT_CONSTANTS = 1 << 2,
    FLORET_SHORTCUT_INTEGER_POWERS = 1 << 3,
    FLORET_SHORTCUT_SHARED_SHADOWS = 1 << 4,
    FLORET_SHORTCUT_SHADOW_STRIDES = 1 << 5,
    FLORET_SHORTCUT_RELAXATION = 1 << 6,
    FLORET_SHORTCUTS_ALL = 0x7fffffff,
};

typedef enum floret_precision {
    FLORET_PRECISION_AUTO,
    FLORET_PRECISION_SINGLE,
    FLORET_PRECISION_DOUBLE,
} floret_precision;

enum { FLORET_MAX_SIDE = 100000 };

typedef struct floret_extent {
    uint32_t width, height;
} floret_extent;

typedef struct floret_rect {
    uint32_t x, y, width, height;
} floret_rect;

typedef struct floret_settings {
    size_t size;
    uint32_t width, height; /* of the full image; 1920x1080 */
    floret_path path;
    floret_extent layout; /* pixels of one workgroup */
    floret_order order;
    uint32_t shortcuts;
    floret_profile profile;
    uint32_t tile;      /* edge in pixels; by default, what keeps submissions short */
    floret_rect region; /* a part of the full image */
    uint32_t pitch;     /* rows in GPU memory are padded to a multiple of this many pixels */
    /* How counts are summed. Changes speed, never the sums. */
    uint32_t reduce_threads, reduce_items;
    floret_precision precision;
} floret_settings;
#define FLORET_SETTINGS(...) ((floret_settings){.size = sizeof(floret_settings), __VA_ARGS__})

/* The names that the next two functions take, NULL-terminated: "size", "path", "layout"... */
const char *const *floret_setting_names(void);

/* Values are text as on the command line: "1280x720", "two-pass", "bounds,constants". */
bool floret_settings_set(floret_settings *settings, const char *name, const char *value,
                         floret_error *err);
bool floret_settings_get(const floret_settings *settings, const char *name,
                         char value[FLORET_VALUE_TEXT_SIZE], floret_error *err);

/* The words that a setting such as "path" takes, NULL-terminated; else NULL. */
const char *const *floret_setting_choices(const char *name);

/* ---- Saving scenes ---- */

/* A formula's file is referred to if it lies beneath the folder of `path`, and otherwise copied
 * in; an image that lies elsewhere is copied beside the new file. With `anywhere`, files are always
 * referred to, and the scene must be opened with that too. Of `settings`, those that can change a
 * pixel are kept; NULL, or a size of zero, keeps the scene's own. A scene that would not open
 * again is refused. */
bool floret_scene_save(const floret_scene *scene, const floret_settings *settings, const char *path,
                       bool anywhere, floret_error *err);

/* The scene as a picture carries it: every key, the formula's text, and no absolute path. free()
 * it. */
char *floret_scene_text(const floret_scene *scene, const floret_settings *settings,
                        floret_error *err);

/* The same for one frame of a film. Of a very long animation it holds only the keyframes that bear
 * on the scene's present time, so that a film's files grow linearly with its length. free() it. */
char *floret_scene_frame_text(const floret_scene *scene, const floret_settings *settings,
                              floret_error *err);

/* A hash of the contents of the images that the scene reads, which its text only names. It is zero
 * if there are none, and the same in every release. */
uint64_t floret_scene_image_hash(const floret_scene *scene);

/* Hashes what floret_scene_text or floret_scene_frame_text gave, in this release or an earlier one.
 * The text's layout, the region and keys that have their default do not count, so a release that
 * knows more keys gives the same scene the same hash. */
bool floret_scene_text_hash(const char *scene_text, uint64_t *hash, floret_error *err);

/* The settings that were saved with it, or zeros. */
const floret_settings *floret_scene_settings(const floret_scene *scene);

/* ---- Devices and renderers ---- */

typedef struct floret_device {
    const char *name;
    const char *kind; /* "discrete", "integrated", "virtual", "software" or "other" */
    const char *driver;
    const char *unusable; /* why Floret cannot run on it, or NULL */
    uint32_t index;
    bool is_default;
    bool has_timestamps;
    bool has_ballots, has_fragment_ballots; /* in compute and in fragment shaders */
    uint32_t subgroup_size;
    uint32_t max_group_threads;
    uint64_t memory_bytes;
    bool has_doubles;
} floret_device;

typedef struct floret_device_list floret_device_list;

floret_device_list *floret_device_list_create(floret_error *err);
/* The devices in turn, then NULL. */
const floret_device *floret_device_list_get(const floret_device_list *list, size_t index);
void floret_device_list_destroy(floret_device_list **list);

typedef struct floret_renderer floret_renderer;

typedef struct floret_renderer_desc {
    size_t size;
    const char *device; /* an index or a part of a name; by default the best */
    bool validate; /* run under the validation layers: each of their messages fails the render */
    void (*on_warning)(void *user, const char *message);
    void *user;
    /* For a live view in a window: the Vulkan instance extensions that its surface needs. */
    const char *const *window_extensions; /* NULL-terminated */
} floret_renderer_desc;
#define FLORET_RENDERER_DESC(...)                                                                  \
    ((floret_renderer_desc){.size = sizeof(floret_renderer_desc), __VA_ARGS__})

/* `desc` may be NULL. */
floret_renderer *floret_renderer_create(const floret_renderer_desc *desc, floret_error *err);
void floret_renderer_destroy(floret_renderer **renderer);
const floret_device *floret_renderer_device(const floret_renderer *renderer);

/* Replaces each default in `settings` by what this renderer would use, or refuses them. */
bool floret_renderer_resolve(floret_renderer *renderer, floret_settings *settings,
                             floret_error *err);

/* The same, and also settles the precision and the shortcuts that suit this scene. */
bool floret_renderer_choose(floret_renderer *renderer, const floret_scene *scene,
                            floret_settings *settings, floret_error *err);

/* Stores the layout, order and reduction in `settings` as this device's and driver's best. From
 * then on, `auto` uses them where none are given. */
bool floret_renderer_remember(floret_renderer *renderer, const floret_settings *settings,
                              floret_error *err);

/* ---- Rendering ---- */

/* What a render can give for each pixel. All but the picture are floats. */
typedef enum floret_layer {
    FLORET_LAYER_PICTURE, /* 8-bit sRGB and alpha */
    FLORET_LAYER_LINEAR,  /* light before exposure and tone mapping */
    FLORET_LAYER_ALPHA,   /* the share of samples that hit */
    /* These three are taken through the pixel's centre. */
    FLORET_LAYER_DEPTH,     /* from the eye; +infinity for a miss */
    FLORET_LAYER_NORMAL,    /* world space; zero for a miss */
    FLORET_LAYER_POSITION,  /* world space; zero for a miss */
    FLORET_LAYER_DEVELOPED, /* the picture before it is cut to eight bits */
    FLORET_LAYER_SAMPLES,   /* how many the pixel got */
    /* These need the counting shaders, and are means over the samples. */
    FLORET_LAYER_STEPS,        /* three counts of evaluations: cone, primary, lighting */
    FLORET_LAYER_OUT_OF_STEPS, /* the share of samples that ran out of steps */
    FLORET_LAYER_LANES,        /* a number that the pixels of one subgroup have in common */
    FLORET_LAYER_WASTE,        /* steps that the lane idled, at a barrier or in the primary march */
} floret_layer;
#define FLORET_LAYER_BIT(layer) (1U << (layer))

/* What a layer holds, and what it takes to render. Ask this rather than comparing layers' numbers.
 */
typedef struct floret_layer_info {
    const char *name; /* such as "depth" */
    uint32_t channels;
    bool is_float;      /* else each channel is one byte */
    bool is_geometry;   /* it comes from the first sample alone, through the pixel's centre */
    bool is_counted;    /* it needs the counting shaders, which are slower */
    bool needs_ballots; /* see floret_device.has_ballots */
} floret_layer_info;

/* Returns NULL for a layer that this version does not know. The result is never freed. */
const floret_layer_info *floret_layer_describe(floret_layer layer);

/* Rows run from the top, and channels are interleaved. */
typedef struct floret_image {
    uint32_t width, height;
    uint32_t channels;
    bool is_float; /* else one byte a channel */
    size_t row_bytes;
    void *pixels;
} floret_image;

typedef struct floret_job {
    size_t size;
    uint32_t layers;  /* FLORET_LAYER_BITs to bring back; with none, the frame is only timed */
    bool count;       /* fill in the result's counts; this makes its times meaningless */
    bool ceiling;     /* count, and then measure the estimator alone */
    bool resources;   /* ask the driver for registers and memory */
    bool skip_stores; /* do all the work but write no pixel, to show what memory costs */
    /* Takes the picture in bands from the top, so that it need not fit in memory. `rows` lives
     * until the call returns. Return false, with `err` filled in, to stop. */
    bool (*on_rows)(void *user, const floret_image *rows, floret_error *err);
    /* Called after each submission, with 0 to 1. Return false to cancel. */
    bool (*on_progress)(void *user, double done);
    void *user;
    floret_layer rows_layer; /* what on_rows takes; the picture by default */
    /* A file that gets each finished band but the last; remove it once the picture is safe. With
     * `resume`, the bands that it holds are not rendered again. If the file is there and is no
     * checkpoint, or another render is using it, it is left alone and there is a warning. */
    const char *checkpoint;
    bool resume;
} floret_job;
#define FLORET_JOB(...) ((floret_job){.size = sizeof(floret_job), __VA_ARGS__})

/* In the next two structs, a figure that was not measured or not reported is NaN. */
typedef struct floret_pass {
    const char *name; /* "cone" or "trace" */
    double gpu_ms;
    double registers; /* a thread */
    double shared_bytes;
    double spill_bytes;
    double occupancy; /* 0 to 1; an estimate from the registers and the group's size */
} floret_pass;

typedef struct floret_result {
    const floret_settings *settings; /* with defaults resolved */
    const char *aa;                  /* the kind of anti-aliasing that ran */
    uint32_t samples;
    uint32_t submissions;
    double gpu_ms;  /* without the readback, and without idle_ms */
    double idle_ms; /* between submissions */
    double longest_submit_ms;
    double bytes_written;
    double gpu_memory_bytes;
    double out_of_steps_fraction;
    double metered_stops; /* what film.auto_exposure added */
    /* Counts. Evaluations are per pixel, over all its samples. */
    double mean_samples;
    double hit_fraction;
    double cone_evaluations, primary_evaluations, lighting_evaluations;
    double lane_use;       /* 0 to 1, in the primary march */
    double loop_lane_use;  /* the same, inside the formula's loops */
    double barrier_wait;   /* idle lane-steps a pixel */
    double store_segments; /* 32-byte segments that a subgroup's store of the picture touches */
    double ceiling;        /* evaluations a second, with every lane on the estimator alone */
    uint32_t resumed_rows; /* that came from a checkpoint */
    bool is_transparent;   /* the background was left out, so the light is premultiplied */
    /* Samples whose light was NaN or infinite, and so counted as black. */
    uint64_t non_finite_samples;
} floret_result;

/* Renders a frame and waits for it. `settings` may be NULL; a NULL `job` asks for the picture. */
floret_result *floret_render(floret_renderer *renderer, const floret_scene *scene,
                             const floret_settings *settings, const floret_job *job,
                             floret_error *err);
/* NULL if the layer was not asked for, or went to on_rows. */
const floret_image *floret_result_layer(const floret_result *result, floret_layer layer);
/* The passes in the order that they ran, then NULL. */
const floret_pass *floret_result_pass(const floret_result *result, size_t index);
void floret_result_destroy(floret_result **result);

/* Whether the file is a checkpoint that no render is using. */
bool floret_checkpoint_exists(const char *path);
/* Removes the file only if it is such a checkpoint. */
void floret_checkpoint_remove(const char *path);

/* ---- A live view: one call a frame, which waits for no compiler and no readback ---- */

typedef struct floret_live floret_live;

typedef struct floret_live_desc {
    size_t size;
    /* Stores a VkSurfaceKHR of the VkInstance, which the view then owns. NULL draws off screen. */
    bool (*create_surface)(void *user, void *instance, void *surface);
    void *user;
    /* The overlay's one texture, a byte of coverage a pixel; may be NULL. It is copied. */
    const floret_image *font;
} floret_live_desc;
#define FLORET_LIVE_DESC(...) ((floret_live_desc){.size = sizeof(floret_live_desc), __VA_ARGS__})

/* Triangles to draw over the picture, as an immediate-mode GUI gives them. */
typedef struct floret_vertex {
    float x, y; /* pixels */
    float u, v; /* 0 to 1 in the font */
    uint8_t rgba[4];
} floret_vertex;

typedef struct floret_triangles {
    const floret_vertex *vertices;
    const uint16_t *indices;
    uint32_t index_count;
    floret_rect clip;
} floret_triangles;

typedef struct floret_live_frame {
    size_t size;
    const floret_scene *scene;
    const floret_settings *settings; /* the size is the window's, in pixels */
    floret_layer layer;              /* the picture, depth, normal, steps, lanes or waste */
    double heatmap_max;              /* 100 by default */
    double frame_rate;               /* that the resolution adapts to hold; 60 by default */
    bool full_resolution;            /* whatever the frame rate */
    bool count;                      /* keep the status's counts up to date */
    double pointer[2];               /* the pixel whose point the status gives */
    /* With a rival, the two take turns at one sample of the whole frame at the rival's size. The
     * rival shows to the right of `wipe`, which is from 0 to 1. */
    const floret_settings *rival;
    double wipe;
    const floret_triangles *overlay;
    size_t overlay_count;
} floret_live_frame;
#define FLORET_LIVE_FRAME(...) ((floret_live_frame){.size = sizeof(floret_live_frame), __VA_ARGS__})

/* What the GPU reports comes a frame or two late. A figure that is not known yet is NaN. */
typedef struct floret_live_status {
    bool was_drawn;  /* by the last call; if not, the GPU was busy or the window has no size */
    bool is_settled; /* further calls would add nothing to the picture */
    bool is_compiling;
    const floret_error *problem; /* why the last good picture is still shown, or NULL */
    floret_extent resolution;
    uint32_t samples;
    double waited_ms; /* of the last call, for the GPU to make room or for the display */
    double cone_ms, trace_ms, present_ms;
    /* Of the settings, and of their rival. */
    double gpu_ms[2], evaluations_per_pixel[2], lane_use[2];
    double eye[3], clearance; /* a recent place of the eye, and the estimate there */
    double centre_depth;
    double pointed_at[3];
    floret_precision precision;
    double decades_left; /* tenfold approaches to the surface until precision runs out */
    double metered_stops;
    float histogram[128]; /* of the meter, as FLORET_HISTOGRAM_BINS */
    /* The GPU's time for the longest submission so far. A pipeline's first is left out, because
     * some drivers finish compiling in it. */
    double longest_submit_ms;
} floret_live_status;

/* The renderer must outlive the view. */
floret_live *floret_live_create(floret_renderer *renderer, const floret_live_desc *desc,
                                floret_error *err);
void floret_live_destroy(floret_live **live);

/* While the scene or the settings change, each call draws a new picture as large as the frame rate
 * allows. At rest, each adds to one of full size, until it has the scene's samples. A call waits
 * for the display, except on Wayland, where the caller must pace its calls. */
bool floret_live_draw(floret_live *live, const floret_live_frame *frame, floret_error *err);
const floret_live_status *floret_live_get_status(const floret_live *live);

/* Waits for the GPU, and copies the picture of a view that has settled. */
floret_image *floret_live_picture(floret_live *live, floret_error *err);

/* ---- Looking at the distance field itself ---- */

/* The estimate at each of `count` points, which are offsets from the camera's eye. */
bool floret_evaluate(floret_renderer *renderer, const floret_scene *scene,
                     const float (*offsets)[3], size_t count, float *estimates, floret_error *err);

/* Whether the scene has a formula of the user's and no camera yet. */
bool floret_scene_needs_framing(const floret_scene *scene);
/* Finds the object, and aims the camera at it. */
bool floret_frame_scene(floret_renderer *renderer, floret_scene *scene, floret_error *err);

/* A picture of the field in the plane through the target that faces the camera: contours, and the
 * gradient's length as colour, with a legend below. Above one, the estimator overshoots. */
floret_image *floret_slice(floret_renderer *renderer, const floret_scene *scene, floret_extent size,
                           floret_error *err);
/* The part of that picture which floret_legend_region gives for `region`. */
floret_image *floret_slice_region(floret_renderer *renderer, const floret_scene *scene,
                                  floret_extent size, floret_rect region, floret_error *err);

/* ---- The reduction that sums a frame's counts, and the meter's histogram, on their own ---- */

typedef enum floret_sum_method {
    FLORET_SUM_SUBGROUPS, /* within subgroups, then through shared memory */
    FLORET_SUM_SHARED,    /* a tree in shared memory */
    FLORET_SUM_ATOMICS,   /* one global atomic a value */
} floret_sum_method;

enum { FLORET_MAX_SUM_COUNT = 1920 * 1080 };

typedef struct floret_sum_desc {
    size_t size;
    const void *values; /* a uint32_t each; for a histogram, three floats of linear light */
    size_t count;
    floret_sum_method method;
} floret_sum_desc;
#define FLORET_SUM_DESC(...) ((floret_sum_desc){.size = sizeof(floret_sum_desc), __VA_ARGS__})

/* Uses the settings' reduce_threads and reduce_items. The time leaves out the upload, unless the
 * device has no timestamps. */
bool floret_sum(floret_renderer *renderer, const floret_settings *settings,
                const floret_sum_desc *desc, uint64_t *sum, double *gpu_ms, floret_error *err);

/* Each stop of luminance from 2^-20 has four bins of equal width. The two ends take all beyond. */
enum { FLORET_HISTOGRAM_BINS = 128 };

/* The bin of one pixel, worked out on the CPU. */
size_t floret_histogram_bin(const float light[3]);

bool floret_histogram(floret_renderer *renderer, const floret_settings *settings,
                      const floret_sum_desc *desc, uint64_t bins[FLORET_HISTOGRAM_BINS],
                      double *gpu_ms, floret_error *err);

/* ---- Pictures of layers ---- */

/* Bits that choose which evaluations are steps. */
enum {
    FLORET_COUNT_CONE = 1 << 0,
    FLORET_COUNT_PRIMARY = 1 << 1,
    FLORET_COUNT_LIGHTING = 1 << 2,
    FLORET_COUNT_MARCH = FLORET_COUNT_CONE | FLORET_COUNT_PRIMARY,
    FLORET_COUNT_ALL = FLORET_COUNT_MARCH | FLORET_COUNT_LIGHTING,
};

/* One channel: the sum of the chosen counts in a FLORET_LAYER_STEPS image. */
floret_image *floret_sum_steps(const floret_image *steps, uint32_t counts, floret_error *err);

typedef struct floret_heatmap_desc {
    size_t size;
    const floret_image *values; /* one float channel */
    const floret_image *marks;  /* where this is above zero, a ray ran out of steps; may be NULL */
    double max;                 /* the top of the scale; by default floret_heatmap_max */
    const char *legend;         /* the title of a legend to add below the picture, or NULL */
    const char *marks_legend;   /* "out of steps" by default */
    /* If `values` is a region of a larger image, where it lies and that image's size. With a
     * legend, the result is then the part that floret_legend_region gives. */
    floret_rect region;
    floret_extent full_size;
} floret_heatmap_desc;
#define FLORET_HEATMAP_DESC(...)                                                                   \
    ((floret_heatmap_desc){.size = sizeof(floret_heatmap_desc), __VA_ARGS__})

floret_image *floret_heatmap(const floret_heatmap_desc *desc, floret_error *err);
/* A round number that all but one value in 500 stay under. */
double floret_heatmap_max(const floret_image *values);

/* A legend makes a picture of `size` taller, and wider if it is narrow. A region at the bottom or
 * right edge takes its share of what is added, so that regions still join into the whole picture.
 * Returns the region with that share. */
floret_rect floret_legend_region(floret_extent size, floret_rect region);

typedef struct floret_range {
    double min, max;
} floret_range;

/* The range of the finite values in an image of floats; min is above max if there are none. */
floret_range floret_finite_range(const floret_image *image);

typedef struct floret_layer_desc {
    size_t size;
    const floret_image *values; /* floats, as a result holds them */
    floret_layer layer;
    /* The values at the ends of the scale, for depth, position and counts; a count's scale starts
     * at zero. By default it is fitted to `values`. */
    const floret_range *range;
    bool as_floats; /* give floats from 0 to 1, for a 16-bit PNG, in place of bytes */
} floret_layer_desc;
#define FLORET_LAYER_DESC(...) ((floret_layer_desc){.size = sizeof(floret_layer_desc), __VA_ARGS__})

/* A three-channel picture of a layer. */
floret_image *floret_layer_visualise(const floret_layer_desc *desc, floret_error *err);
/* The same in 8 bits, with the scale fitted to the image. */
floret_image *floret_layer_picture(const floret_image *image, floret_layer layer,
                                   floret_error *err);
/* A copy of an 8-bit image as floats from 0 to 1. */
floret_image *floret_image_to_floats(const floret_image *image, floret_error *err);
void floret_image_destroy(floret_image **image);

/* ---- Files that appear whole or not at all ---- */

typedef struct floret_file floret_file;

/* Starts a file beside `path`. A path that cannot be written is refused here. */
floret_file *floret_file_create(const char *path, floret_error *err);
/* The path of the file that writing to `path` would replace or create: `path` itself, or where it
 * leads if it is a link. free() it. */
char *floret_file_target(const char *path, floret_error *err);
/* Write to this, and leave it open. Errors need no check: closing reports them. Unless it is a
 * device or a pipe, what was written can be read back. */
FILE *floret_file_stream(floret_file *file);
/* Ends the writing. To replace several files together, close them all before committing any. */
bool floret_file_close(floret_file *file, floret_error *err);
/* Closes the file if need be, and gives it its name. */
bool floret_file_commit(floret_file *file, floret_error *err);
/* Leaves no trace of a file that was not committed. */
void floret_file_destroy(floret_file **file);

typedef enum floret_format {
    FLORET_FORMAT_PNG,  /* takes 8-bit images, or for 16 bits the developed layer */
    FLORET_FORMAT_JPEG, /* takes 8-bit images */
    FLORET_FORMAT_PFM,  /* takes one or three channels of floats */
    FLORET_FORMAT_EXR,  /* likewise */
} floret_format;

/* Tells the format from the name's ending. */
bool floret_format_of(const char *path, floret_format *format, floret_error *err);

typedef struct floret_writer floret_writer;

typedef struct floret_writer_desc {
    size_t size;
    FILE *stream;     /* stays yours */
    const char *name; /* for messages */
    floret_format format;
    floret_rect region; /* the image's size, and where it lies in a larger one */
    /* These three are for PNG. */
    bool alpha;
    bool sixteen_bits;
    const char *scene; /* from floret_scene_text, or NULL */
    /* The size of the larger image that `region` lies in; zeros if the region is all of it. */
    floret_extent full_size;
    /* For PNG: ASCII text that says what went into the picture, or NULL. */
    const char *provenance;
} floret_writer_desc;
/* The keywords of the PNG tEXt chunks that hold those two. The size is written as "1920x1080". */
#define FLORET_PNG_FULL_SIZE "Floret full size"
#define FLORET_PNG_PROVENANCE "Floret provenance"
#define FLORET_WRITER_DESC(...)                                                                    \
    ((floret_writer_desc){.size = sizeof(floret_writer_desc), __VA_ARGS__})

/* Encodes an image that arrives in bands from the top, and ends it at the last row. A size that the
 * format cannot hold is refused here. */
floret_writer *floret_writer_create(const floret_writer_desc *desc, floret_error *err);
bool floret_writer_add_rows(floret_writer *writer, const floret_image *rows, floret_error *err);
void floret_writer_destroy(floret_writer **writer);

/* The same for a whole image, to a stream or to a file in the format that `path` names. */
bool floret_image_write(const floret_image *image, FILE *stream, const char *name,
                        floret_format format, floret_error *err);
bool floret_image_save(const floret_image *image, const char *path, floret_error *err);

/* One OpenEXR file with those of these layers that the result holds: linear light as R, G and B,
 * depth as Z, and normal and position as layers of X, Y and Z. Alpha is A in a transparent render;
 * in an opaque one A is 1, and alpha is the channel "coverage". A region is the data window within
 * the full image's display window. */
bool floret_result_write_exr(const floret_result *result, FILE *stream, const char *name,
                             floret_error *err);

/* The text of the scene that a PNG carries. free() it. */
char *floret_picture_scene_text(const char *path, floret_error *err);

#ifdef __cplusplus
}
#endif

#endif
