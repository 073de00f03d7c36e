#include "render/oidn_render.h"

#include "image/image.h"
#include "render/redevelop.h"
#include "render/render.h"
#include "render/renderer.h"
#include "render/result.h"

/* The layers and the denoiser's copies take about 90 bytes per pixel, so this is 12 GB. */
enum { MAX_PIXELS = 1 << 27 };

enum {
    DEVELOPED_LAYERS =
        FLORET_LAYER_BIT(FLORET_LAYER_PICTURE) | FLORET_LAYER_BIT(FLORET_LAYER_DEVELOPED),
    DENOISED_LAYERS = DEVELOPED_LAYERS | FLORET_LAYER_BIT(FLORET_LAYER_LINEAR),
    INPUT_LAYERS = FLORET_LAYER_BIT(FLORET_LAYER_LINEAR) | FLORET_LAYER_BIT(FLORET_LAYER_ALPHA) |
                   FLORET_LAYER_BIT(FLORET_LAYER_ALBEDO) |
                   FLORET_LAYER_BIT(FLORET_LAYER_MEAN_NORMAL),
};

/* The progress at which tracing ends, and at which denoising ends and developing starts. Their true
 * shares depend on the samples and on two devices, so these are nominal. */
static const double traced_progress = 0.9, denoised_progress = 0.99;

/* One call of render_with_oidn. */
typedef struct oidn_render {
    floret_renderer *renderer;
    const floret_scene *scene;
    const floret_job *asked;
    full_result *result;
} oidn_render;

static bool scene_uses_oidn(const floret_scene *scene)
{
    return scene_number(scene, KEY_DENOISE) == DENOISE_OIDN &&
           !formula_is_as_written(scene->formula);
}

bool needs_oidn(const floret_scene *scene, const floret_job *job)
{
    return scene_uses_oidn(scene) && (job->layers & DENOISED_LAYERS) && !job->skip_stores;
}

bool floret_renderer_prepare_denoiser(floret_renderer *renderer, const floret_scene *scene,
                                      const floret_settings *settings, floret_error *err)
{
    if (!scene_uses_oidn(scene)) return true;
    render_config config;
    if (!config_from_settings(renderer->runner.info, settings, &renderer->tuned, &config, err))
        return false;
    floret_extent size = {config.settings.region.width, config.settings.region.height};
    if ((uint64_t)size.width * size.height > MAX_PIXELS)
        return REFUSE(err,
                      "film.denoise is oidn, which holds the whole picture in memory, but %ux%u is "
                      "over its limit of %d pixels; --denoise filter works at any size",
                      size.width, size.height, MAX_PIXELS);
    return oidn_reserve(&renderer->oidn, size, err);
}

static bool report_progress(const oidn_render *r, double done)
{
    return !r->asked->on_progress || r->asked->on_progress(r->asked->user, done);
}

static bool on_tracing_progress(void *render, double done)
{
    return report_progress(render, done * traced_progress);
}

static bool on_denoising_progress(void *render, double done)
{
    return report_progress(render, traced_progress + done * (denoised_progress - traced_progress));
}

static bool on_shader(void *render, const char *name, const void *bytes, size_t length,
                      floret_error *err)
{
    const floret_job *asked = ((oidn_render *)render)->asked;
    return asked->on_shader(asked->user, name, bytes, length, err);
}

/* Leaves the noisy light and its guides in the result. They are what a checkpoint holds, too. */
static bool trace(oidn_render *r, const floret_settings *settings, floret_error *err)
{
    floret_job job = *r->asked;
    job.layers = (job.layers & ~(uint32_t)DEVELOPED_LAYERS) | INPUT_LAYERS;
    job.on_rows = NULL;
    job.on_progress = on_tracing_progress;
    if (job.on_shader) job.on_shader = on_shader;
    job.user = r;
    r->result = (full_result *)render_in_bands(r->renderer, r->scene, settings, &job, err);
    return r->result != NULL;
}

/* The denoiser spreads a little light beyond an outline. Premultiplied light where nothing was hit
 * would be added to whatever a compositor puts behind it. */
static void clear_misses(const floret_image *light, const floret_image *alpha)
{
    float(*rgb)[3] = light->pixels;
    const float *coverage = alpha->pixels;
    for (size_t i = 0; i < (size_t)light->width * light->height; i++)
        if (coverage[i] == 0) memset(rgb[i], 0, sizeof rgb[i]);
}

static bool denoise(oidn_render *r, floret_error *err)
{
    floret_image **layers = r->result->layers;
    oidn_job job = {.light = layers[FLORET_LAYER_LINEAR],
                    .albedo = layers[FLORET_LAYER_ALBEDO],
                    .normal = layers[FLORET_LAYER_MEAN_NORMAL],
                    .on_progress = on_denoising_progress,
                    .user = r};
    if (!oidn_denoise(r->renderer->oidn, &job, err)) return false;
    if (r->result->public.is_transparent) clear_misses(job.light, layers[FLORET_LAYER_ALPHA]);
    return true;
}

static bool is_streamed(const oidn_render *r, floret_layer layer)
{
    return r->asked->on_rows && r->asked->rows_layer == layer;
}

static bool on_developed_rows(void *render, floret_layer layer, uint32_t top,
                              const floret_image *rows, floret_error *err)
{
    oidn_render *r = render;
    floret_rect region = r->result->settings.region;
    double done = (double)top / region.height;
    if (!report_progress(r, denoised_progress + done * (1 - denoised_progress)))
        return INTERRUPTED(err);
    if (is_streamed(r, layer)) return r->asked->on_rows(r->asked->user, rows, err);
    floret_image **whole = &r->result->layers[layer];
    if (!*whole)
        *whole = image_create((floret_extent){region.width, region.height}, rows->channels,
                              rows->is_float, err);
    if (*whole) image_put_rows(*whole, top, rows);
    return *whole != NULL;
}

static bool develop(oidn_render *r, floret_error *err)
{
    redevelop_job job = {.scene = r->scene,
                         .traced = &r->result->public,
                         .layers = r->asked->layers & DEVELOPED_LAYERS,
                         .on_rows = on_developed_rows,
                         .user = r};
    return !job.layers || redevelop(&r->renderer->runner, &job, err);
}

/* Streams a traced layer if the caller wants that, and drops all that the result is not to keep. */
static bool hand_over(oidn_render *r, floret_error *err)
{
    for (floret_layer layer = 0; layer < LAYER_COUNT; layer++) {
        floret_image **image = &r->result->layers[layer];
        if (!*image) continue;
        if (is_streamed(r, layer) && !r->asked->on_rows(r->asked->user, *image, err)) return false;
        if (is_streamed(r, layer) || !(r->asked->layers & FLORET_LAYER_BIT(layer)))
            floret_image_destroy(image);
    }
    return report_progress(r, 1) || INTERRUPTED(err);
}

static void warn_of_region(floret_renderer *renderer, const floret_settings *asked)
{
    floret_settings s;
    copy_sized(&s, sizeof s, asked);
    if (!floret_renderer_resolve(renderer, &s, NULL)) return;
    if (s.region.width == s.width && s.region.height == s.height) return;
    warn(&renderer->runner.warnings,
         "Open Image Denoise sees only this region, so the result differs from that part of the "
         "whole picture, and stitched parts may show seams; --denoise filter gives exact parts");
}

floret_result *render_with_oidn(floret_renderer *renderer, const floret_scene *scene,
                                const floret_settings *settings, const floret_job *job,
                                floret_error *err)
{
    if (!floret_renderer_prepare_denoiser(renderer, scene, settings, err)) return NULL;
    warn_of_region(renderer, settings);
    oidn_render r = {.renderer = renderer, .scene = scene, .asked = job};
    if (!trace(&r, settings, err)) return NULL;
    floret_result *result = &r.result->public;
    bool ok = denoise(&r, err);
    if (ok) ok = develop(&r, err);
    if (ok) ok = hand_over(&r, err);
    if (!ok) floret_result_destroy(&result);
    return result;
}
