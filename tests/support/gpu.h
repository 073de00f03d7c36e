/* One renderer under the validation layers, and short ways to render with it. Scenes and results
 * made here are freed when the tests end. */
#ifndef FLORET_TESTS_GPU_H
#define FLORET_TESTS_GPU_H

#include "support.h"

#include <time.h>

#define LAYER(name) FLORET_LAYER_BIT(FLORET_LAYER_##name)

extern floret_renderer *renderer;
/* All warnings since the last render began. */
extern char warnings[4096];

/* A missing device fails the tests; it does not skip them. */
int open_gpu(void **state);
int close_gpu(void **state);
#define RUN_GPU_TESTS(tests) cmocka_run_group_tests(tests, open_gpu, close_gpu)

/* `keys` and `settings` are "name=value name=value", with printf's formats. Scenes start with one
 * sample. */
floret_scene *scene_of(const char *name, const char *keys, ...)
    __attribute__((format(printf, 2, 3)));
floret_scene *scene_of_glsl(const char *source, const char *keys);
/* `members` are those of a scene file, as write_json takes them. */
floret_scene *scene_of_json(const char *members, const char *keys);
void set_keys(floret_scene *scene, const char *keys, ...) __attribute__((format(printf, 2, 3)));
floret_settings settings_of(const char *settings, ...) __attribute__((format(printf, 1, 2)));

/* Also counts, if a layer needs it. */
const floret_result *render(const floret_scene *scene, floret_settings settings, uint32_t layers);

/* Every key that costs nothing when it is off, on. */
#define EVERY_EFFECT                                                                               \
    "camera.aperture=0.02 camera.roll=10 light.headlight=0.3 lamp1.strength=2 lamp1.radius=0.1 "   \
    "ground.enabled=true ground.height=-0.9 ground.reflection=0.3 fog.amount=0.1 fog.shafts=0.3 "  \
    "glow.strength=0.4 colour.source=iterations material.metalness=0.3 material.emission=0.2 "     \
    "backdrop.enabled=true film.auto_exposure=true film.tone_map=agx "

/* Keys for a white sky and nothing else, and for no light at all. */
#define WHITE_SKY "light.sun_strength=0 sky.zenith=#ffffff sky.horizon=#ffffff sky.ground=#ffffff "
#define DARKNESS "light.sun_strength=0 light.sky_strength=0 light.occlusion=false "

/* Writes a Radiance image whose pixels are grey, with `light` at each row's and column's middle,
 * both from 0 to 1. */
void write_panorama(const char *path, size_t rows, double (*light)(double across, double down));

const float *floats_of(const floret_result *result, floret_layer layer);
/* The green of the linear layer. */
double green(const floret_result *result, size_t pixel);
/* That in the middle of an image whose sides are odd, and its mean over any image. */
double middle_green(const floret_result *result);
double mean_green(const floret_result *result);
size_t pixel_count(const floret_result *result);
bool same_layer(const floret_result *a, const floret_result *b, floret_layer layer);
/* A render of a region holds the same bytes in this layer as the whole image does there. */
void check_part_of(const floret_result *whole, const floret_result *part, floret_layer layer);
double psnr(const floret_result *a, const floret_result *b);

/* At most 0.05% of pixels swap hit and miss, and 0.5% move by over four pixel widths. */
void check_depths_agree(const floret_scene *scene, const floret_result *a, const floret_result *b);

/* The unit ray through a pixel's centre, worked out apart from the renderer. */
void pixel_ray(const floret_scene *scene, const floret_result *result, size_t pixel, double eye[3],
               double direction[3]);
/* The hit threshold at distance one. */
double half_pixel(const floret_scene *scene, const floret_result *result);

/* Frames go on for as long as a program compiles, so only a time can bound a wait for the view. No
 * healthy run comes near this one. */
void check_patience(time_t started);
/* Draws until the live view has settled. */
const floret_live_status *settle(floret_live *live, floret_live_frame frame);
/* Does that, and checks that its picture is a fresh render's. */
void check_equals_a_render(floret_live *live, const floret_scene *scene, floret_settings settings);

static inline double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

#endif
