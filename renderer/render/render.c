/* floret_render: runs a frame's submissions two at a time, and hands over each band as it ends. */
#include "image/image.h"
#include "platform/os.h"
#include "render/checkpoint.h"
#include "render/renderer.h"
#include "render/result.h"
#include "schema/layers.h"

#include <math.h>

typedef struct run {
    floret_renderer *renderer;
    floret_job job;
    tracer tracer;
    eye_probe eye;
    full_result *result;
    checkpoint checkpoint;
    uint32_t rows_done;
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
    if (!choose_plan(renderer, scene, settings, &t->plan, &r->eye, err)) return false;
    if (r->job.layers >> FL_LAYERS) return REFUSE(err, "this version does not know that layer");
    if (r->job.layers & ballot_layers() && !t->plan.has_ballots)
        return REFUSE(err, "lane and waste maps need subgroup ballots, which %s lacks on this path",
                      gpu->adapter->public.name);

    program_variant variant = {
        .counting = r->job.count || r->job.ceiling || r->job.layers & counted_layers(),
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
    if (variant.ceiling)
        t->frame.frame.point_chance = (float)fmin(1, FL_MAX_POINTS / (512 * r->rays));

    recipe shaders;
    bool ok = recipe_make(gpu->adapter, scene, &t->frame, &t->plan, variant, &shaders, err) &&
              pool_get_program(&renderer->pipelines, gpu, shaders.passes, &t->program, err);
    recipe_free(&shaders);
    if (!ok || !workspace_reserve(gpu, &renderer->workspace, &t->band, err) ||
        !workspace_upload(&renderer->workspace, &renderer->slots[0].batch, scene->environment, err))
        return false;
    uint32_t streamed = r->job.on_rows ? FLORET_LAYER_BIT(r->job.rows_layer) : 0;
    r->result = result_create(gpu->adapter, t, r->job.layers & ~streamed, err);
    r->checkpoint = (checkpoint){.path = r->job.checkpoint,
                                 .warnings = &gpu->instance.warnings,
                                 .scene = scene,
                                 .settings = &t->plan.settings,
                                 .layers = r->job.layers};
    return r->result != NULL;
}

static bool open_shutter(tracer *t, const floret_scene *scene, floret_error *err)
{
    t->time = scene_number(scene, KEY_TIME);
    t->shutter_seconds = scene_number(scene, KEY_SHUTTER) / scene_number(scene, KEY_FPS);
    if (t->shutter_seconds == 0 || t->total_samples == 1 || !scene_moves(scene)) return true;
    t->moving = floret_scene_copy(scene, err);
    return t->moving != NULL;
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

static band_images empty_band(const run *r)
{
    band_images images = {0};
    for (floret_layer layer = 0; layer < FL_LAYERS; layer++) {
        bool is_picture = layer == FLORET_LAYER_PICTURE;
        if (r->job.layers & FLORET_LAYER_BIT(layer))
            images.layers[layer] = (floret_image){.width = r->result->settings.region.width,
                                                  .channels = is_picture ? 4 : layer_words(layer),
                                                  .is_float = !is_picture};
    }
    return images;
}

static bool deliver(run *r, const band_images *images, floret_error *err)
{
    for (floret_layer layer = 0; layer < FL_LAYERS; layer++) {
        const floret_image *rows = &images->layers[layer];
        if (r->result->layers[layer])
            image_put_rows(r->result->layers[layer], r->rows_done, rows);
        else if (rows->width && !r->job.on_rows(r->job.user, rows, err))
            return false;
    }
    r->rows_done += images->rows;
    return true;
}

static bool finish_band(run *r, const slot *s, floret_error *err)
{
    const work *w = &s->work;
    band_images images = empty_band(r);
    images.rows = w->band.height;
    for (floret_layer layer = 0; layer < FL_LAYERS; layer++) {
        floret_image *rows = &images.layers[layer];
        if (!rows->width) continue;
        size_t pixel_bytes = layer_words(layer) * sizeof(uint32_t);
        rows->height = images.rows;
        rows->row_bytes = pixel_bytes * r->tracer.band.pitch;
        rows->pixels = (char *)s->readback.mapped + readback_offset(r, w, layer) +
                       rows->row_bytes * (w->band.y - w->held.y) +
                       pixel_bytes * (w->band.x - w->held.x);
    }
    if (r->rows_done + images.rows < r->result->settings.region.height)
        checkpoint_write(&r->checkpoint, &images);
    return deliver(r, &images, err);
}

static bool report_progress(const run *r, floret_error *err)
{
    if (!r->job.on_progress || r->job.on_progress(r->job.user, fmin(r->rays_done / r->rays, 1)))
        return true;
    error_set(err, FLORET_CANCELLED, "interrupted");
    return false;
}

static bool replay_checkpoint(run *r, floret_error *err)
{
    if (!checkpoint_resume(&r->checkpoint, err)) return false;
    uint32_t height = r->result->settings.region.height;
    band_images images = empty_band(r);
    while (checkpoint_read(&r->checkpoint, height - 1 - r->rows_done, &images)) {
        if (!deliver(r, &images, err)) return false;
        r->rays_done = r->rays * r->rows_done / height;
        if (!report_progress(r, err)) return false;
    }
    r->result->public.resumed_rows = r->rows_done;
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
    if (s->work.ends_band && !finish_band(r, s, err)) return false;
    return report_progress(r, err);
}

static bool trace_frame(run *r, floret_error *err)
{
    schedule cuts = tracer_schedule(&r->tracer);
    cuts.region.y += r->rows_done;
    cuts.region.height -= r->rows_done;
    slot *slots = r->renderer->slots;
    for (size_t turn = 0;; turn++) {
        slot *s = &slots[turn % SLOT_COUNT];
        if (!finish(r, s, err)) return false;
        /* A cheap tile may be followed by a dear one, so never count on less than the mean. */
        double budget = SUBMISSION_MS / fmax(r->mean_ms_a_ray, r->recent_ms_a_ray);
        if (!schedule_next(&cuts, budget, &s->work))
            return finish(r, &slots[(turn + 1) % SLOT_COUNT], err);
        if (!submit(r, s, turn == 0, err)) return false;
    }
}

static bool conclude(run *r, floret_error *err)
{
    gpu_device *gpu = &r->renderer->gpu;
    const struct fl_render_counters *tally = r->renderer->tally_readback.mapped;
    floret_result *figures = &r->result->public;
    figures_from_tally(figures, tally, r->rays, r->tracer.band.needs.counts);
    figures->metered_stops = r->tracer.frame.film.is_metered ? tally->metered_stops : 0;
    figures->gpu_memory_bytes = (double)gpu->allocated_bytes;
    figures->non_finite_samples = tally->non_finite_samples;
    diagnose_render(&gpu->instance.warnings, &r->tracer.frame, r->eye, figures, tally);
    if (r->job.ceiling && tally->point_count &&
        !measure_ceiling(r->renderer, &r->tracer, tally->point_count, &figures->ceiling, err))
        return false;
    return gpu_check_validation(gpu, err);
}

floret_result *floret_render(floret_renderer *renderer, const floret_scene *scene,
                             const floret_settings *settings, const floret_job *job,
                             floret_error *err)
{
    run r = {.renderer = renderer};
    copy_sized(&r.job, sizeof r.job, job);
    if (!job || r.job.on_rows) r.job.layers |= FLORET_LAYER_BIT(MIN(r.job.rows_layer, FL_LAYERS));
    bool ok =
        prepare(&r, scene, settings, err) && open_shutter(&r.tracer, scene, err) &&
        (!r.job.resume || replay_checkpoint(&r, err)) &&
        (!r.tracer.frame.film.is_metered || measure_exposure(renderer, &r.tracer, scene, err)) &&
        probe_cost(renderer, &r.tracer, &r.mean_ms_a_ray, err) && trace_frame(&r, err) &&
        conclude(&r, err);
    checkpoint_destroy(&r.checkpoint);
    floret_scene_destroy(&r.tracer.moving);
    if (ok) return &r.result->public;
    for (size_t i = 0; i < SLOT_COUNT; i++)
        gpu_batch_wait(&renderer->slots[i].batch, NULL, NULL);
    if (r.result) floret_result_destroy(&(floret_result *){&r.result->public});
    return NULL;
}
