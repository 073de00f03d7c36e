#include "render/meter.h"

#include <math.h>

_Static_assert(FL_BINS == FLORET_HISTOGRAM_BINS && FL_HISTOGRAM_THREADS == FL_BINS,
               "a thread for each bin");

enum { PROXY_PIXELS = 96 * 54, PROXY_DETAIL = 16, PROXY_PATHS = 16 };

size_t floret_histogram_bin(const float light[3])
{
    const int bins_a_stop = 1 << FL_BIN_BITS;
    float red = 0.2126F * light[0], green = 0.7152F * light[1], blue = 0.0722F * light[2];
    float luminance = (red + green) + blue; /* apart, so that no multiply fuses with an add */
    if (!(luminance > 0)) return 0;
    int exponent;
    double fraction = frexp(fmin(luminance, 1e30), &exponent); /* from 0.5 to 1 */
    int bin =
        (exponent - 1 - FL_DARKEST_STOP) * bins_a_stop + (int)((2 * fraction - 1) * bins_a_stop);
    return (size_t)MIN(MAX(bin, 0), FL_BINS - 1);
}

void meter_aim(tracer *proxy, const tracer *t, const gpu_device *gpu, const floret_scene *scene)
{
    *proxy = *t;
    floret_settings *s = &proxy->plan.settings;
    double aspect = fmin(fmax((double)s->width / s->height, 1 / 64.0), 64);
    s->width = (uint32_t)lround(sqrt(PROXY_PIXELS * aspect));
    s->height = (uint32_t)lround(sqrt(PROXY_PIXELS / aspect));
    s->region = (floret_rect){0, 0, s->width, s->height};
    s->tile = 0;
    s->pitch = 1;
    s->profile = FLORET_PROFILE_OFF;
    /* The mean logarithm of one noisy path a pixel would be too dark. */
    proxy->total_samples = scene_number(scene, KEY_LIGHT_MODE) == FL_LIGHT_PATH ? PROXY_PATHS : 1;
    proxy->plan.first_look = 0;
    proxy->skip_stores = false;
    proxy->moving = NULL;
    tracer_aim(proxy, gpu, scene,
               (band_needs){.layers = FLORET_LAYER_BIT(FLORET_LAYER_LINEAR),
                            .sums = true,
                            .counts = t->band.needs.counts,
                            .whole_region = true});
    /* The surface is to be as fine as in a picture of an ordinary size. */
    if (scene_number(scene, KEY_TRACE_LOCK_HEIGHT) == 0)
        proxy->frame.marching.hit_slope /= PROXY_DETAIL;
}

void record_histogram(const program *passes, const floret_settings *settings, gpu_batch *batch,
                      const workspace *w, struct fl_histogram_constants pixels)
{
    uint32_t groups = divide_up((uint32_t)pixels.pixel_count, 8 * FL_HISTOGRAM_THREADS);
    groups = MIN(groups, MAX_HISTOGRAM_GROUPS);
    gpu_batch_clear(batch, &w->buffers[FL_BINDING_COUNTERS],
                    offsetof(struct fl_render_counters, totals[FL_COUNTS]),
                    sizeof(uint64_t[FL_BINS]));
    gpu_batch_run(batch, &passes->passes[PASS_HISTOGRAM], &pixels, sizeof pixels,
                  (VkExtent3D){groups, 1, 1});
    if (passes->passes[PASS_REDUCE].handle)
        record_reduction(batch, &passes->passes[PASS_REDUCE], settings, FL_BINS,
                         (struct fl_reduce_constants){groups, FL_COUNTS});
}

void meter_record(const tracer *proxy, gpu_batch *batch, const workspace *w,
                  struct fl_meter_constants reading)
{
    floret_rect all = proxy->plan.settings.region;
    record_histogram(
        &proxy->program, &proxy->plan.settings, batch, w,
        (struct fl_histogram_constants){(int32_t)proxy->band.layer_start[FLORET_LAYER_LINEAR],
                                        (int32_t)(all.width * all.height)});
    gpu_batch_run(batch, &proxy->program.passes[PASS_METER], &reading, sizeof reading,
                  (VkExtent3D){1, 1, 1});
}
