#include "preview.h"

#include "queries.h"

#include <math.h>

/* The settings compile no parameter in, so that all variations share one program. They also march
 * no cones, which would cut holes in a variation whose estimator overshoots. */
static floret_result *render_small(floret_renderer *renderer, const floret_scene *scene,
                                   floret_extent size, double samples, floret_error *err)
{
    floret_scene *copy = floret_scene_copy(scene, err);
    if (!copy) return NULL;
    bool is_path_traced = scene_number(scene, "light.mode") != 0;
    samples = fmin(samples * (is_path_traced ? 2 : 1), scene_number(scene, "samples"));
    floret_scene_set_numbers(copy, "samples", &samples, 1, NULL);
    floret_scene_set(copy, "film.denoise", is_path_traced ? "filter" : "off", NULL);
    floret_scene_set(copy, "film.aa", "accumulate", NULL);
    floret_scene_set(copy, "film.noise", "0", NULL);
    floret_scene_set(copy, "film.shutter", "0", NULL);
    floret_settings settings =
        FLORET_SETTINGS(.width = size.width, .height = size.height, .path = FLORET_PATH_SINGLE,
                        .shortcuts = FLORET_SHORTCUT_BOUNDS | FLORET_SHORTCUT_SHADOW_STRIDES);
    uint32_t layers = FLORET_LAYER_BIT(FLORET_LAYER_PICTURE) |
                      FLORET_LAYER_BIT(FLORET_LAYER_DEPTH) | FLORET_LAYER_BIT(FLORET_LAYER_NORMAL) |
                      FLORET_LAYER_BIT(FLORET_LAYER_OBJECT);
    floret_result *result =
        floret_render(renderer, copy, &settings, &FLORET_JOB(.layers = layers), err);
    floret_scene_destroy(&copy);
    return result;
}

floret_result *render_preview(floret_renderer *renderer, const floret_scene *scene,
                              floret_extent size, floret_error *err)
{
    double samples = is_software_device(floret_renderer_device(renderer)) ? 2 : 16;
    return render_small(renderer, scene, size, samples, err);
}

floret_result *render_tiny(floret_renderer *renderer, const floret_scene *scene, floret_extent size,
                           floret_error *err)
{
    const double pixels = 80 * 45;
    double scale = sqrt(pixels / size.width / size.height);
    size = (floret_extent){(uint32_t)ceil(scale * size.width), (uint32_t)ceil(scale * size.height)};
    return render_small(renderer, scene, size, 1, err);
}

static const float *texel(const floret_result *result, floret_layer layer, uint32_t x, uint32_t y)
{
    return float_pixel(floret_result_layer(result, layer), x, y);
}

static bool normals_differ(const float *a, const float *b)
{
    return fabsf(a[0] - b[0]) + fabsf(a[1] - b[1]) + fabsf(a[2] - b[2]) > 0.5F;
}

/* Sums over the pixels that show an object. The ground does not count as one. */
typedef struct shape_measures {
    double pixels;
    double log_depths;
    double creases; /* pixels that face another way than the one to their left */
    double changed; /* any pixels, the sky too, that face another way than in a second image */
} shape_measures;

static shape_measures measure_shape(const floret_result *result, const floret_result *other)
{
    shape_measures sum = {0};
    for (uint32_t y = 0; y < result->settings->height; y++) {
        for (uint32_t x = 1; x < result->settings->width; x++) {
            const float *normal = texel(result, FLORET_LAYER_NORMAL, x, y);
            sum.changed += normals_differ(normal, texel(other, FLORET_LAYER_NORMAL, x, y));
            if (*texel(result, FLORET_LAYER_OBJECT, x, y) < 1) continue;
            sum.pixels++;
            sum.log_depths += log(fmax(*texel(result, FLORET_LAYER_DEPTH, x, y), 1e-30));
            sum.creases += normals_differ(normal, texel(result, FLORET_LAYER_NORMAL, x - 1, y));
        }
    }
    return sum;
}

bool is_worth_showing(const floret_result *varied, const floret_result *original)
{
    /* These are ratios to the original's measures, chosen by looking at contact sheets. */
    const double min_area = 0.2, min_depth = 0.05, min_detail = 0.3, min_change = 0.01;
    /* A shape fills the view if its share of the pixels grows from under open_view to over
     * full_view. */
    const double open_view = 0.5, full_view = 0.98;

    shape_measures now = measure_shape(varied, original);
    shape_measures before = measure_shape(original, original);
    if (now.pixels == 0 || now.pixels < min_area * before.pixels) return false;
    if (before.pixels == 0) return now.creases > 0;
    bool is_at_the_eye =
        now.log_depths / now.pixels < before.log_depths / before.pixels + log(min_depth);
    bool is_bare = now.creases / now.pixels < min_detail * before.creases / before.pixels;
    double all = (varied->settings->width - 1.0) * varied->settings->height;
    bool fills_the_view = now.pixels > full_view * all && before.pixels < open_view * all;
    if (is_at_the_eye || fills_the_view || is_bare) return false;
    return now.changed > min_change * before.pixels;
}
