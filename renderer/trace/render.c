/* floret_render: runs a frame's submissions two at a time, and hands over each band as it ends. */
#include "base/os.h"
#include "image/image.h"
#include "trace/meter.h"
#include "trace/renderer.h"
#include "trace/result.h"

#include <math.h>

/* Well under any watchdog, with room for a tile that costs several times the frame's mean. */
static const double submission_ms = 40;

static const uint32_t ballot_layers =
    FLORET_LAYER_BIT(FLORET_LAYER_LANES) | FLORET_LAYER_BIT(FLORET_LAYER_WASTE);
static const uint32_t counted_layers =
    FLORET_LAYER_BIT(FLORET_LAYER_STEPS) | FLORET_LAYER_BIT(FLORET_LAYER_OUT_OF_STEPS) |
    FLORET_LAYER_BIT(FLORET_LAYER_LANES) | FLORET_LAYER_BIT(FLORET_LAYER_WASTE);

typedef struct run {
    floret_renderer *renderer;
    floret_job job;
    tracer tracer;
    full_result *result;
    double rays, rays_done;
    double mean_ms_a_ray, recent_ms_a_ray;
    double last_finish_ms; /* on the host's clock */
} run;

static bool prepare(run *r, const floret_scene *scene, const floret_settings *settings,
                    floret_error *err)
{
    floret_renderer *renderer = r->renderer;
    gpu_device *gpu = &renderer->gpu;
    tracer *t = &r->tracer;
    if (!floret_scene_check(scene, err) ||
        !plan_make(gpu->adapter, settings, &renderer->tuned, &t->plan, err))
        return false;
    if (!plan_suit_scene(&t->plan, scene))
        warn(&gpu->instance.warnings,
             "the lds kind of anti-aliasing needs the path auto, single or "
             "two-pass; using accumulate, which gives the same picture");
    if (r->job.layers >> FL_LAYERS) return REFUSE(err, "this version does not know that layer");
    if (r->job.layers & ballot_layers && !t->plan.has_ballots)
        return REFUSE(err, "lane and waste maps need subgroup ballots, which %s lacks on this path",
                      gpu->adapter->public.name);

    program_variant variant = {
        .counting = r->job.count || r->job.ceiling || r->job.layers & counted_layers,
        .ceiling = r->job.ceiling,
        .statistics = r->job.resources,
    };
    t->total_samples = (uint32_t)scene_number(scene, KEY_SAMPLES);
    t->skip_stores = r->job.skip_stores;
    tracer_aim(t, gpu, scene,
               (band_needs){r->job.layers, t->total_samples > 1, variant.counting, variant.ceiling,
                            false});
    floret_rect region = t->plan.settings.region;
    r->rays = (double)region.width * region.height * t->total_samples;
    /* Room for every point up to 512 evaluations a ray. */
    if (variant.ceiling) t->frame.point_chance = (float)fmin(1, FL_MAX_POINTS / (512 * r->rays));

    recipe shaders;
    bool ok = recipe_make(gpu->adapter, scene, &t->frame, &t->plan, variant, &shaders, err) &&
              pool_get_program(&renderer->pipelines, gpu, shaders.passes, &t->program, err);
    recipe_free(&shaders);
    if (!ok || !workspace_reserve(gpu, &renderer->workspace, &t->band, err) ||
        !workspace_upload(&renderer->workspace, &renderer->slots[0].batch, scene->environment, err))
        return false;
    uint32_t streamed = r->job.on_rows ? FLORET_LAYER_BIT(FLORET_LAYER_PICTURE) : 0;
    r->result = result_create(gpu->adapter, t, r->job.layers & ~streamed, err);
    return r->result != NULL;
}

/* In a slot's readback buffer, the band's layers lie one after another. */
static size_t readback_offset(const run *r, const work *w, floret_layer layer)
{
    size_t words = 0;
    for (floret_layer before = 0; before < layer; before++)
        if (r->job.layers & FLORET_LAYER_BIT(before)) words += layer_words(before);
    return words * sizeof(uint32_t) * r->tracer.band.pitch * w->held.height;
}

static bool record_readback(run *r, slot *s, floret_error *err)
{
    floret_renderer *renderer = r->renderer;
    if (!gpu_buffer_reserve(&renderer->gpu, &s->readback, readback_offset(r, &s->work, FL_LAYERS),
                            GPU_MEMORY_HOST, err))
        return false;
    for (floret_layer layer = 0; layer < FL_LAYERS; layer++) {
        size_t offset = readback_offset(r, &s->work, layer);
        VkBufferCopy span = {r->tracer.band.layer_start[layer] * sizeof(uint32_t), offset,
                             readback_offset(r, &s->work, layer + 1) - offset};
        if (span.size)
            gpu_batch_copy(&s->batch, &renderer->workspace.buffers[FL_BINDING_LAYERS], &s->readback,
                           span);
    }
    floret_rect region = r->tracer.plan.settings.region;
    if (s->work.band.y + s->work.band.height == region.y + region.height)
        record_tally_copy(&s->batch, &renderer->workspace, &renderer->tally_readback);
    return true;
}

static bool submit(run *r, slot *s, bool is_first, floret_error *err)
{
    const workspace *space = &r->renderer->workspace;
    if (!gpu_batch_begin(&s->batch, space->buffers, err)) return false;
    if (is_first) record_tally_reset(&s->batch, space);
    return tracer_record(&r->tracer, &s->batch, space, &s->work, err) &&
           (!s->work.ends_band || record_readback(r, s, err)) && gpu_batch_submit(&s->batch, err);
}

static bool deliver_band(run *r, const slot *s, floret_error *err)
{
    for (floret_layer layer = 0; layer < FL_LAYERS; layer++) {
        if (!(r->job.layers & FLORET_LAYER_BIT(layer))) continue;
        bool is_picture = layer == FLORET_LAYER_PICTURE;
        floret_image rows = {
            .width = s->work.band.width,
            .height = s->work.band.height,
            .channels = is_picture ? 4 : layer_words(layer),
            .is_float = !is_picture,
            .row_bytes = layer_words(layer) * sizeof(uint32_t) * r->tracer.band.pitch,
            .pixels = (char *)s->readback.mapped + readback_offset(r, &s->work, layer),
        };
        rows.pixels = (char *)image_row(&rows, s->work.band.y - s->work.held.y) +
                      sizeof(uint32_t) * layer_words(layer) * (s->work.band.x - s->work.held.x);
        if (r->result->layers[layer])
            image_put_rows(r->result->layers[layer], s->work.band.y - r->result->settings.region.y,
                           &rows);
        else if (!r->job.on_rows(r->job.user, &rows, err))
            return false;
    }
    return true;
}

static bool finish(run *r, slot *s, floret_error *err)
{
    if (!s->batch.in_flight) return true;
    gpu_times times;
    if (!gpu_batch_wait(&s->batch, &times, err)) return false;
    result_add_times(r->result, &r->renderer->gpu, &times);
    double now = os_now_ms(), host_ms = now - fmax(r->last_finish_ms, s->batch.submitted_at_ms);
    r->last_finish_ms = now;
    r->recent_ms_a_ray = (isnan(times.total_ms) ? host_ms : times.total_ms) / work_rays(&s->work);
    r->rays_done += work_rays(&s->work);
    if (s->work.ends_band && !deliver_band(r, s, err)) return false;
    if (!r->job.on_progress || r->job.on_progress(r->job.user, fmin(r->rays_done / r->rays, 1)))
        return true;
    error_set(err, FLORET_CANCELLED, "interrupted");
    return false;
}

static bool meter(run *r, const floret_scene *scene, floret_error *err)
{
    if (!r->tracer.frame.is_metered) return true;
    floret_renderer *renderer = r->renderer;
    gpu_batch *batch = &renderer->slots[0].batch;
    tracer proxy;
    meter_aim(&proxy, &r->tracer, &renderer->gpu, scene);
    return workspace_reserve(&renderer->gpu, &renderer->workspace, &proxy.band, err) &&
           gpu_batch_begin(batch, renderer->workspace.buffers, err) &&
           meter_record(&proxy, batch, &renderer->workspace, (struct fl_meter_data){0, 1, 1},
                        err) &&
           gpu_batch_submit(batch, err) && gpu_batch_wait(batch, NULL, err);
}

static bool trace_frame(run *r, floret_error *err)
{
    schedule cuts = tracer_schedule(&r->tracer);
    slot *slots = r->renderer->slots;
    for (size_t turn = 0;; turn++) {
        slot *s = &slots[turn % SLOT_COUNT];
        if (!finish(r, s, err)) return false;
        /* A cheap tile may be followed by a dear one, so never count on less than the mean. */
        double budget = submission_ms / fmax(r->mean_ms_a_ray, r->recent_ms_a_ray);
        if (!schedule_next(&cuts, budget, &s->work))
            return finish(r, &slots[(turn + 1) % SLOT_COUNT], err);
        if (!submit(r, s, turn == 0, err)) return false;
    }
}

static bool conclude(run *r, floret_error *err)
{
    gpu_device *gpu = &r->renderer->gpu;
    const struct fl_tally_data *tally = r->renderer->tally_readback.mapped;
    floret_result *figures = &r->result->public;
    figures_from_tally(figures, tally, r->rays, r->tracer.band.needs.counts);
    figures->metered_stops = r->tracer.frame.is_metered ? tally->stops : 0;
    figures->gpu_memory_bytes = (double)gpu->allocated_bytes;
    if (tally->cut_short)
        warn(&gpu->instance.warnings,
             "the picture is wrong in places: lavapipe's loop limit of 65535 passes cut rays "
             "short; lower trace.max_steps or the formula's iterations, or render on a GPU");
    if (figures->out_of_steps_fraction > 0.005 && r->tracer.frame.steps_end_in_hit)
        warn(&gpu->instance.warnings,
             "%.0f%% of rays ran out of steps and count as hits; raise trace.max_steps (now %d) or "
             "lower trace.detail",
             ceil(100 * figures->out_of_steps_fraction), r->tracer.frame.max_steps);
    if (r->job.ceiling && tally->points &&
        !measure_ceiling(r->renderer, &r->tracer, tally->points, &figures->ceiling, err))
        return false;
    return gpu_check_validation(gpu, err);
}

floret_result *floret_render(floret_renderer *renderer, const floret_scene *scene,
                             const floret_settings *settings, const floret_job *job,
                             floret_error *err)
{
    run r = {.renderer = renderer};
    copy_sized(&r.job, sizeof r.job, job);
    if (!job || r.job.on_rows) r.job.layers |= FLORET_LAYER_BIT(FLORET_LAYER_PICTURE);
    if (prepare(&r, scene, settings, err) && meter(&r, scene, err) &&
        probe_cost(renderer, &r.tracer, &r.mean_ms_a_ray, err) && trace_frame(&r, err) &&
        conclude(&r, err))
        return &r.result->public;
    for (size_t i = 0; i < SLOT_COUNT; i++)
        gpu_batch_wait(&renderer->slots[i].batch, NULL, NULL);
    if (r.result) floret_result_destroy(&(floret_result *){&r.result->public});
    return NULL;
}
