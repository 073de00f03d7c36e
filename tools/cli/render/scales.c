#include "scales.h"

#include "queries.h"
#include "sys_signals.h"
#include "targets.h"

#include <math.h>

/* A larger frame's proxy is scaled down to about this many pixels. */
enum { MAX_PROXY_PIXELS = 512 * 288 };
/* Counts are means over the samples, and a few samples come near enough to them. */
enum { MAX_COUNTED_SAMPLES = 4 };
/* The share of a range that is added at each end, for extremes between a small proxy's pixels. */
static const double range_margin = 1.0 / 32;

static bool needs_proxy(const targets *all, const target *t)
{
    if (target_holds_floats(t)) return false;
    switch (t->layer) {
    case FLORET_LAYER_DEPTH:
    case FLORET_LAYER_POSITION: return true;
    case FLORET_LAYER_STEPS:
    case FLORET_LAYER_WASTE: return all->heatmap_max == 0;
    default: return false;
    }
}

static floret_settings proxy_settings(floret_settings settings)
{
    double width = settings.width, height = settings.height;
    double factor = sqrt(MAX_PROXY_PIXELS / (width * height));
    if (factor < 1) {
        settings.height = (uint32_t)fmax(1, round(height * factor));
        settings.width = (uint32_t)fmax(1, round(width * settings.height / height));
    }
    settings.region = (floret_rect){0};
    settings.tile = 0;
    return settings;
}

static bool keep_going(void *user, double done)
{
    (void)user, (void)done;
    return !sys_was_interrupted();
}

static floret_result *render_proxy(frame_output *out, uint32_t layers, bool is_counted,
                                   floret_error *err)
{
    floret_scene *scene = floret_scene_copy(out->scene, err);
    if (!scene) return NULL;
    double samples = is_counted ? fmin(scene_number(scene, "samples"), MAX_COUNTED_SAMPLES) : 1;
    /* Rays must stop as near the surface as they do at the full size. */
    double height = scene_number(scene, "trace.lock_height");
    if (height == 0) height = out->settings.height;
    bool ok = floret_scene_set_numbers(scene, "samples", &samples, 1, err);
    if (ok) ok = floret_scene_set_numbers(scene, "trace.lock_height", &height, 1, err);
    /* Setting a key that has keyframes would otherwise decide whether the proxy has motion blur. */
    if (ok) ok = floret_scene_set(scene, "film.shutter", "0", err);
    floret_settings settings = proxy_settings(out->settings);
    floret_job job = FLORET_JOB(.layers = layers, .on_progress = keep_going);
    /* The picture's own render gives the warnings that matter. */
    out->session->warnings.is_muted = true;
    floret_result *proxy =
        ok ? floret_render(out->session->renderer, scene, &settings, &job, err) : NULL;
    out->session->warnings.is_muted = false;
    floret_scene_destroy(&scene);
    return proxy;
}

static bool read_scale(const frame_output *out, const target *t, const floret_result *proxy,
                       floret_range *scale, floret_error *err)
{
    const floret_image *values = floret_result_layer(proxy, t->layer);
    if (t->layer == FLORET_LAYER_STEPS) {
        floret_image *sum = floret_sum_steps(values, out->session->targets.counts, err);
        if (!sum) return false;
        scale->max = floret_heatmap_max(sum);
        floret_image_destroy(&sum);
    } else if (t->layer == FLORET_LAYER_WASTE) {
        scale->max = floret_heatmap_max(values);
    } else {
        *scale = floret_finite_range(values);
        bool is_smaller = values->height < out->settings.height;
        double margin = is_smaller ? range_margin * fmax(scale->max - scale->min, 0) : 0;
        scale->min -= margin;
        scale->max += margin;
    }
    return true;
}

/* With `is_counted`, measures the scales of the counted targets, and without it those of the
 * others. */
static bool measure_with_proxy(frame_output *out, bool is_counted, floret_error *err)
{
    const targets *all = &out->session->targets;
    uint32_t layers = 0;
    for (const target *t = all->list; t < all->list + all->count; t++)
        if (needs_proxy(all, t) && target_is_counted(t) == is_counted)
            layers |= FLORET_LAYER_BIT(t->layer);
    if (!layers) return true;
    floret_result *proxy = render_proxy(out, layers, is_counted, err);
    bool ok = proxy != NULL;
    for (size_t i = 0; ok && i < all->count; i++)
        if (layers & FLORET_LAYER_BIT(all->list[i].layer))
            ok = read_scale(out, &all->list[i], proxy, &out->scales[i], err);
    floret_result_destroy(&proxy);
    return ok;
}

/* Returns the top of a heatmap's scale for a pixel that got all of the scene's samples. */
static double samples_scale_max(const floret_scene *scene)
{
    float samples = (float)scene_number(scene, "samples");
    floret_image pixel = {.width = 1,
                          .height = 1,
                          .channels = 1,
                          .is_float = true,
                          .row_bytes = sizeof samples,
                          .pixels = &samples};
    return floret_heatmap_max(&pixel);
}

bool measure_scales(frame_output *out, floret_error *err)
{
    const targets *all = &out->session->targets;
    for (size_t i = 0; i < all->count; i++) {
        bool is_samples = all->list[i].layer == FLORET_LAYER_SAMPLES;
        out->scales[i].max = is_samples ? samples_scale_max(out->scene) : all->heatmap_max;
    }
    if (!measure_with_proxy(out, false, err)) return false;
    return measure_with_proxy(out, true, err);
}
