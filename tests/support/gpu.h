/* One renderer under the validation layers, and short ways to render with it. Scenes and results
 * made here are freed when the tests end.
 *
 * The time of these tests goes into compiling. Each formula, path, layout and set of features is a
 * shader of its own, and so is each value of a formula's parameter on a path that has the shortcut
 * "constants", as auto does. A test that sweeps a parameter therefore uses path=single, or lets the
 * time choose the case. */
#ifndef FLORET_TESTS_GPU_H
#define FLORET_TESTS_GPU_H

#include "scenes.h"

#include <time.h>

#define LAYER(name) FLORET_LAYER_BIT(FLORET_LAYER_##name)

/* ---- The renderer ---- */

extern floret_renderer *renderer;
/* The warnings since the last render began, one on each line. */
extern char warnings[4096];

/* A missing device fails the tests; it does not skip them. So does any message of the validation
 * layers. */
int open_gpu(void **state);
int close_gpu(void **state);
#define RUN_GPU_TESTS(tests) cmocka_run_group_tests(tests, open_gpu, close_gpu)

/* Returns the number of lanes in a subgroup of the device. */
uint32_t lanes(void);

/* ---- Scenes and settings ---- */

/* `keys` and `settings` are "name=value name=value", with printf's formats. Scenes start with one
 * sample. */
floret_scene *plain_scene(const char *name);
floret_scene *scene_of(const char *name, const char *keys, ...)
    __attribute__((format(printf, 2, 3)));
floret_scene *scene_of_glsl(const char *source, const char *keys);
/* `members` are those of a scene file of version 2, as write_json takes them. */
floret_scene *scene_of_json(const char *members, const char *keys);
void set_keys(floret_scene *scene, const char *keys, ...) __attribute__((format(printf, 2, 3)));
floret_settings settings_of(const char *settings, ...) __attribute__((format(printf, 1, 2)));

/* Gives an integer key the bits of a float. No key may be NaN or infinite, but a formula can make
 * such a value from the bits, and the compiler cannot fold it away. */
void set_float_bits(floret_scene *scene, const char *key, float value);

/* The values of light.mode, and the views that the benchmark uses. */
extern const char *const light_modes[2];
extern const char *const bench_views[4];

/* These keys turn on the optional effects that a scene of version 1 can have. */
#define EVERY_EFFECT                                                                               \
    "camera.aperture=0.02 camera.roll=10 light.headlight=0.3 lamp1.strength=2 lamp1.radius=0.1 "   \
    "ground.enabled=true ground.height=-0.9 ground.reflection=0.3 fog.amount=0.1 fog.shafts=0.3 "  \
    "glow.strength=0.4 colour.source=iterations material.metalness=0.3 material.emission=0.2 "     \
    "backdrop.enabled=true film.auto_exposure=true film.tone_map=agx "

/* Keys for a white sky and nothing else, and for no light at all. */
#define WHITE_SKY "light.sun_strength=0 sky.zenith=#ffffff sky.horizon=#ffffff sky.ground=#ffffff "
#define DARKNESS "light.sun_strength=0 light.sky_strength=0 light.occlusion=false "

/* The eye is at the origin and looks along y. Where the estimate is always one, every ray takes 100
 * steps and hits nothing. */
#define EMPTY_VIEW "camera.eye=0,0,0 camera.target=0,1,0 trace.far=99.5 trace.detail=1000 "

/* Writes a grey Radiance image that is twice as wide as it is high. `light` gives the radiance at
 * the centre of each pixel, whose coordinates run from 0 to 1. */
void write_panorama(const char *path, size_t rows, double (*light)(double across, double down));

/* ---- The field ---- */

/* These return the distance estimate at a point in the scene's coordinates, and at the eye. */
double estimate_at(const floret_scene *scene, double x, double y, double z);
double estimate_at_eye(const floret_scene *scene);

/* ---- Renders ---- */

/* A layer that holds counts, such as STEPS, also turns on the counting of the result's figures. */
const floret_result *render(const floret_scene *scene, floret_settings settings, uint32_t layers);
const floret_result *render_job(const floret_scene *scene, floret_settings settings,
                                const floret_job *job);
/* Renders the linear layer on the path single. `size` is as in "64x48". */
const floret_result *render_light(const floret_scene *scene, const char *size);

size_t pixel_count(const floret_result *result);
const float *floats_of(const floret_result *result, floret_layer layer);
/* Returns the picture, which has four bytes for each pixel. */
const uint8_t *picture_of(const floret_result *result);

/* These return the green of the linear layer: in one pixel, in the middle of an image whose sides
 * are odd, and as the mean of all pixels. */
double green(const floret_result *result, size_t pixel);
double middle_green(const floret_result *result);
double mean_green(const floret_result *result);

/* Returns whether two renders have the same bytes in a layer. */
bool same_layer(const floret_result *a, const floret_result *b, floret_layer layer);
/* Checks that a render of a region has the same bytes in a layer as the whole image has there. */
void check_part_of(const floret_result *whole, const floret_result *part, floret_layer layer);
/* Returns the peak signal-to-noise ratio of two pictures in decibels, which is infinite if they are
 * the same. */
double psnr(const floret_result *a, const floret_result *b);

/* Checks that at most 0.05% of the pixels swap hit and miss, and that at most 0.5% move by over
 * four pixel widths. Two empty images would agree, so some ray must hit. */
void check_depths_agree(const floret_scene *scene, const floret_result *a, const floret_result *b);

/* ---- Answers that are worked out apart from the renderer ---- */

/* Stores the origin and the unit direction of a perspective camera's ray through a pixel's centre.
 */
void pixel_ray(const floret_scene *scene, const floret_result *result, size_t pixel, double eye[3],
               double direction[3]);
/* Returns half the height of a pixel at distance one, which is the default hit threshold there. */
double half_pixel(const floret_scene *scene, const floret_result *result);

/* Applies the sRGB transfer function to linear light, without clamping it. */
double encode_srgb(double light);

static inline double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* ---- The live view ---- */

/* Returns a live view without a window, for the caller to destroy. */
floret_live *create_live(void);
/* Draws one frame of a wait that began at `started`, and fails the test if that has lasted far
 * longer than any healthy run. A count of frames could not bound the wait, because frames go on for
 * as long as a shader compiles. */
void draw_patiently(floret_live *live, const floret_live_frame *frame, time_t started);
/* Draws until the view has been settled for three frames, and returns its status. */
const floret_live_status *settle(floret_live *live, floret_live_frame frame);
/* Lets the view settle, and checks that its picture has the bytes of a fresh render. */
void check_equals_a_render(floret_live *live, const floret_scene *scene, floret_settings settings);

#endif
