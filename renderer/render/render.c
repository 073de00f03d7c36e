/* floret_render: a frame from start to finish. Two submissions are in flight at a time, so the GPU
 * works on one while the host takes in the other. Each band is handed over as soon as it ends. */
#include "render/render.h"

#include "image/image.h"
#include "passes/counters.h"
#include "passes/dump.h"
#include "passes/environment_textures.h"
#include "passes/resources.h"
#include "passes/textures.h"
#include "platform/os.h"
#include "render/auto_config.h"
#include "render/checkpoint.h"
#include "render/cost.h"
#include "render/exposure.h"
#include "render/oidn_render.h"
#include "render/proxy.h"
#include "render/renderer.h"
#include "render/result.h"
#include "schema/settings.h"

#include <math.h>

/* One call of floret_render. */
typedef struct render_job {
    floret_renderer *renderer;
    floret_job asked;
    frame_state frame;
    eye_probe eye;
    full_result *result;
    checkpoint checkpoint;
    uint32_t rows_done; /* of the region */
    double rays, rays_done;
    /* With film.noise, the part of the region that has had its last sample. Rays say little of the
     * progress then, since most may never be traced. */
    double finished_part;
    double mean_ms_per_ray, recent_ms_per_ray;
    double skipped_pixels; /* that a user's schedule never rendered */
    double last_finish_ms; /* on the host's clock */
} render_job;

static floret_rect region_of(const render_job *job)
{
    return frame_config(&job->frame)->settings.region;
}

/* Decides how the frame is rendered, and refuses what cannot be. */
static bool set_up_frame(render_job *job, const floret_scene *scene,
                         const floret_settings *settings, floret_error *err)
{
    const floret_job *asked = &job->asked;
    const gpu_info *gpu = job->renderer->runner.info;
    render_config config;
    if (!auto_config(job->renderer, scene, settings, asked, &config, &job->eye, err)) return false;
    if (!config_suit_job(&config, gpu, asked, err)) return false;

    frame_state *frame = &job->frame;
    frame_setup(frame, gpu, &config, scene);
    frame->skips_stores = asked->skip_stores;
    job->rays = (double)region_of(job).width * region_of(job).height * config.samples;
    /* Each evaluation's point is kept with this probability. The points are a fair sample only if
     * they all fit, which they do up to this many evaluations per ray. */
    const double evaluations_per_ray = 512;
    if (config.keeps_points)
        frame->uniforms.frame.point_chance =
            (float)fmin(1, FL_MAX_POINTS / (evaluations_per_ray * job->rays));
    if (frame->shutter_seconds == 0 || config.samples == 1 || !scene_moves(scene)) return true;
    frame->moving = floret_scene_copy(scene, err);
    return frame->moving != NULL;
}

/* Gets the pipelines, the GPU's memory and the host's. */
static bool acquire_resources(render_job *job, const floret_scene *scene, floret_error *err)
{
    pass_runner *runner = &job->renderer->runner;
    frame_state *frame = &job->frame;
    if (!pass_runner_prepare(runner, &frame->list, &frame->band, err)) return false;
    if (job->asked.on_shader && !dump_passes(&frame->list, &job->asked, err)) return false;
    gpu_buffer_desc counters = {.name = "counter readback",
                                .kind = GPU_BUFFER_READBACK,
                                .bytes = sizeof(struct fl_render_counters)};
    for (size_t i = 0; i < SLOT_COUNT; i++)
        if (!gpu_buffer_reserve(runner->gpu, &job->renderer->slots[i].counters, &counters, err))
            return false;
    if (!upload_environment(&runner->workspace, runner->commands, scene->environment, err))
        return false;
    if (!upload_textures(&runner->workspace, runner->commands, scene, err)) return false;
    job->checkpoint = (checkpoint){.path = job->asked.checkpoint,
                                   .warnings = &runner->warnings,
                                   .scene = scene,
                                   .settings = &frame_config(frame)->settings,
                                   .layers = job->asked.layers};
    uint32_t streamed = job->asked.on_rows ? FLORET_LAYER_BIT(job->asked.rows_layer) : 0;
    job->result = result_create(frame, scene, job->asked.layers & ~streamed, err);
    return job->result != NULL;
}

/* ---- Handing bands over ---- */

/* Returns the formats of the layers that were asked for, with no rows yet. */
static band_images empty_band(const render_job *job)
{
    band_images images = {0};
    for (floret_layer layer = 0; layer < LAYER_COUNT; layer++) {
        const floret_layer_info *info = floret_layer_describe(layer);
        if (job->asked.layers & FLORET_LAYER_BIT(layer))
            images.layers[layer] = (floret_image){.width = region_of(job).width,
                                                  .channels = info->channels,
                                                  .is_float = info->is_float};
    }
    return images;
}

static bool deliver_band(render_job *job, const band_images *images, floret_error *err)
{
    for (floret_layer layer = 0; layer < LAYER_COUNT; layer++) {
        const floret_image *rows = &images->layers[layer];
        if (job->result->layers[layer])
            image_put_rows(job->result->layers[layer], job->rows_done, rows);
        else if (rows->width && !job->asked.on_rows(job->asked.user, rows, err))
            return false;
    }
    job->rows_done += images->rows;
    return true;
}

static bool report_progress(const render_job *job, floret_error *err)
{
    const floret_job *asked = &job->asked;
    double done = fmin(fmax(job->rays_done / job->rays, job->finished_part), 1);
    return !asked->on_progress || asked->on_progress(asked->user, done) || INTERRUPTED(err);
}

static bool replay_checkpoint(render_job *job, floret_error *err)
{
    if (!checkpoint_resume(&job->checkpoint, err)) return false;
    uint32_t height = region_of(job).height;
    band_images images = empty_band(job);
    /* The last band is never in the file, so at least one row is left to render. */
    while (checkpoint_read(&job->checkpoint, height - 1 - job->rows_done, &images)) {
        if (!deliver_band(job, &images, err)) return false;
        job->rays_done = job->rays * job->rows_done / height;
        if (!report_progress(job, err)) return false;
    }
    job->result->public.resumed_rows = job->rows_done;
    return true;
}

/* ---- Submissions ---- */

/* In a slot's readback buffer, the layers that were asked for lie one after another, with their
 * apron and padding. For LAYER_COUNT, this gives the size of all. */
static size_t readback_offset(const render_job *job, const tile_job *tile, floret_layer layer)
{
    uint32_t earlier = job->asked.layers & (FLORET_LAYER_BIT(layer) - 1);
    return layers_pixel_bytes(earlier) * job->frame.band.pitch * tile->band_with_apron.height;
}

static void record_readback(render_job *job, const submission_slot *slot)
{
    pass_runner *runner = &job->renderer->runner;
    gpu_buffer *layers =
        workspace_buffer(&runner->workspace, layers_resource(frame_config(&job->frame)));
    for (floret_layer layer = 0; layer < LAYER_COUNT; layer++) {
        if (!(job->asked.layers & FLORET_LAYER_BIT(layer))) continue;
        size_t offset = readback_offset(job, &slot->job, layer);
        gpu_copy_buffer(slot->commands,
                        (gpu_copy){.from = layers,
                                   .from_offset = job->frame.band.layer_offsets[layer],
                                   .to = slot->readback,
                                   .to_offset = offset,
                                   .bytes = readback_offset(job, &slot->job, layer + 1) - offset});
    }
}

/* A user's schedule may leave pixels out, so the band is cleared to keep an earlier frame from
 * showing there. A frame that is only timed skips this. */
static void record_band_clear(render_job *job, gpu_commands *commands)
{
    const pass *trace = pass_list_find(&job->frame.list, "trace");
    if (!trace->schedule || !job->asked.layers) return;
    for (uint32_t i = 0; i < pass_binding_count(trace); i++) {
        const resource *r = &trace->bindings[i].resource;
        if (r->bytes_per_pixel)
            gpu_clear_buffer(commands, workspace_buffer(&job->renderer->runner.workspace, *r), 0,
                             band_resource_bytes(&job->frame.band, r));
    }
}

static bool submit_job(render_job *job, submission_slot *slot, bool is_first, floret_error *err)
{
    pass_runner *runner = &job->renderer->runner;
    gpu_buffer_desc readback = {.name = "band readback",
                                .kind = GPU_BUFFER_READBACK,
                                .bytes = readback_offset(job, &slot->job, LAYER_COUNT)};
    if (slot->job.ends_band && !gpu_buffer_reserve(runner->gpu, &slot->readback, &readback, err))
        return false;
    if (!gpu_commands_begin(slot->commands, err)) return false;
    if (is_first) record_counters_reset(slot->commands, &runner->workspace);
    if (is_first && job->asked.capture) gpu_mark_capture(slot->commands, true);
    if (job_starts_band(&slot->job)) record_band_clear(job, slot->commands);
    frame_record(&job->frame, slot->commands, &runner->workspace, &slot->job);
    if (slot->job.ends_band) record_readback(job, slot);
    if (slot->job.ends_band || frame_config(&job->frame)->stops_at_noise)
        record_counters_copy(slot->commands, &runner->workspace, slot->counters);
    floret_rect band = slot->job.band, region = region_of(job);
    bool is_last = slot->job.ends_band && band.y + band.height == region.y + region.height;
    if (is_last && job->asked.capture) gpu_mark_capture(slot->commands, false);
    return gpu_commands_submit(slot->commands, err);
}

/* An opaque picture has an alpha of zero only where record_band_clear's zeros are left. */
static void count_skipped_pixels(render_job *job, const floret_image *picture)
{
    if (!frame_config(&job->frame)->settings.schedule || job->frame.uniforms.frame.is_transparent)
        return;
    for (uint32_t y = 0; y < picture->height; y++) {
        const uint8_t(*rgba)[4] = image_row(picture, y);
        for (uint32_t x = 0; x < picture->width; x++)
            job->skipped_pixels += rgba[x][3] == 0;
    }
}

/* The band's images point into the readback buffer, past the apron, so nothing is copied here. */
static bool finish_band(render_job *job, const submission_slot *slot, floret_error *err)
{
    floret_rect band = slot->job.band, with_apron = slot->job.band_with_apron;
    band_images images = empty_band(job);
    images.rows = band.height;
    for (floret_layer layer = 0; layer < LAYER_COUNT; layer++) {
        floret_image *rows = &images.layers[layer];
        if (!rows->width) continue;
        rows->height = band.height;
        rows->row_bytes = layer_pixel_bytes(layer) * job->frame.band.pitch;
        rows->pixels = (char *)gpu_buffer_mapped(slot->readback) +
                       readback_offset(job, &slot->job, layer) +
                       rows->row_bytes * (band.y - with_apron.y) +
                       layer_pixel_bytes(layer) * (band.x - with_apron.x);
    }
    count_skipped_pixels(job, &images.layers[FLORET_LAYER_PICTURE]);
    if (job->rows_done + band.height < region_of(job).height)
        checkpoint_write(&job->checkpoint, &images);
    return deliver_band(job, &images, err);
}

/* Waits for the slot if it is in flight, and takes in its times and its band. */
static bool finish_job(render_job *job, const submission_slot *slot, floret_error *err)
{
    if (!gpu_commands_in_flight(slot->commands)) return true;
    gpu_times times;
    if (!gpu_commands_wait(slot->commands, &times, err)) return false;
    result_add_times(job->result, &job->frame, &times);

    /* Without timestamps, the job ran from when it was submitted or the one before it ended. */
    double now = os_now_ms(), rays = job_rays(&slot->job);
    double ms =
        isnan(times.total_ms) ? fmin(times.host_ms, now - job->last_finish_ms) : times.total_ms;
    job->last_finish_ms = now;
    if (rays > 0) job->recent_ms_per_ray = ms / rays;
    job->rays_done += rays;
    if (frame_config(&job->frame)->stops_at_noise) {
        const struct fl_render_counters *counters = gpu_buffer_mapped(slot->counters);
        floret_rect region = region_of(job);
        double rows =
            job->result->public.resumed_rows + (double)counters->finished_pixels / region.width;
        job->finished_part = rows / region.height;
    }
    if (slot->job.ends_band && !finish_band(job, slot, err)) return false;
    return report_progress(job, err);
}

/* Whether all the blocks of a finished job's tile have passed a noise test. */
static bool is_tile_finished(const render_job *job, const submission_slot *slot)
{
    const struct fl_render_counters *counters = gpu_buffer_mapped(slot->counters);
    uint32_t next_test =
        config_next_noise_test(frame_config(&job->frame), counters->last_failed_test);
    return next_test <= slot->job.first_sample + slot->job.samples;
}

/* Returns the rays for the next job. `finished` is the slot whose job ended last, or NULL. */
static double plan_next_job(render_job *job, schedule *tiling, const submission_slot *finished)
{
    /* A cheap tile may be followed by an expensive one, so this never counts on less than the
     * mean. */
    double ms_per_ray = fmax(job->mean_ms_per_ray, job->recent_ms_per_ray);
    bool continues_tile = frame_config(&job->frame)->stops_at_noise && finished &&
                          schedule_is_within(tiling, &finished->job);
    /* With film.noise a tile only gets cheaper, until all its blocks have converged. The host
     * learns of that one job late, and skipping the remaining samples changes no pixel. */
    if (continues_tile && is_tile_finished(job, finished))
        job->rays_done += schedule_skip_tile(tiling);
    else if (continues_tile)
        ms_per_ray = job->recent_ms_per_ray;
    return submission_rays(job->renderer->runner.info, ms_per_ray);
}

/* Returns the slot of the last job, which has the final counters, or NULL with the error set. */
/* The two slots take turns: each is waited for, and then gets the next job. */
static const submission_slot *run_schedule(render_job *job, floret_error *err)
{
    schedule tiling = frame_schedule(&job->frame);
    tiling.region.y += job->rows_done;
    tiling.region.height -= job->rows_done;
    submission_slot *slots = job->renderer->slots;
    for (size_t count = 0;; count++) {
        submission_slot *slot = &slots[count % SLOT_COUNT];
        if (!finish_job(job, slot, err)) return NULL;
        double budget = plan_next_job(job, &tiling, count >= SLOT_COUNT ? slot : NULL);
        if (!schedule_next(&tiling, budget, &slot->job)) {
            const submission_slot *last = &slots[(count + 1) % SLOT_COUNT];
            return finish_job(job, last, err) ? last : NULL;
        }
        if (!submit_job(job, slot, count == 0, err)) return NULL;
    }
}

/* Fills in the figures that come from the GPU's counters, and warns of what they show. */
static bool read_counters(render_job *job, const submission_slot *last, floret_error *err)
{
    pass_runner *runner = &job->renderer->runner;
    const frame_state *frame = &job->frame;
    const struct fl_render_counters *counters = gpu_buffer_mapped(last->counters);
    floret_result *stats = &job->result->public;
    const render_config *config = frame_config(frame);
    count_level level = count_level_of(config);
    stats_from_counters(stats, counters, job->rays, level);
    if (!lane_counts_read(&job->result->lanes, counters, job->rays / config->samples, level,
                          frame->list.formula.formula, err))
        return false;
    stats->metered_stops = frame->uniforms.film.is_metered ? counters->metered_stops : 0;
    stats->gpu_memory_bytes = (double)gpu_allocated_bytes(runner->gpu);
    stats->non_finite_samples = counters->non_finite_samples;
    if (job->skipped_pixels > 0)
        warn(&runner->warnings,
             "your schedule left %.0f pixels black; each workgroup must call floret_render_pixel "
             "for every pixel of its layout",
             job->skipped_pixels);
    else if (formula_is_as_written(frame->list.formula.formula))
        diagnose_shader_picture(&runner->warnings, frame->list.formula.formula, &frame->uniforms,
                                stats, counters);
    else
        diagnose_render(&runner->warnings, &frame->uniforms, job->eye, stats, counters);
    if (!job->asked.ceiling || !counters->point_count) return true;
    return ceiling_measure(&job->result->ceiling, runner, &frame->list, counters->point_count,
                           &stats->ceiling, err);
}

static bool render_frame(render_job *job, const floret_scene *scene,
                         const floret_settings *settings, floret_error *err)
{
    pass_runner *runner = &job->renderer->runner;
    if (!set_up_frame(job, scene, settings, err)) return false;
    if (!acquire_resources(job, scene, err)) return false;
    if (job->asked.resume && !replay_checkpoint(job, err)) return false;
    if (job->frame.uniforms.film.is_metered &&
        !measure_exposure(runner, frame_config(&job->frame), scene, err))
        return false;
    if (!render_wide_bloom(runner, &job->frame, err)) return false;
    if (!measure_ray_cost(runner, &job->frame, &job->mean_ms_per_ray, err)) return false;
    const submission_slot *last = run_schedule(job, err);
    if (!last || !read_counters(job, last, err)) return false;
    return gpu_check_validation(runner->gpu, err);
}

floret_result *render_in_bands(floret_renderer *renderer, const floret_scene *scene,
                               const floret_settings *settings, const floret_job *asked,
                               floret_error *err)
{
    render_job job = {.renderer = renderer, .asked = *asked};
    bool ok = render_frame(&job, scene, settings, err);
    checkpoint_destroy(&job.checkpoint);
    floret_scene_destroy(&job.frame.moving);
    if (ok) {
        job.result->settings.size =
            settings ? MIN(settings->size, sizeof *settings) : SETTINGS_SIZE_0_1;
        return &job.result->public;
    }
    /* The renderer is left idle, and so ready for the next frame. */
    for (size_t i = 0; i < SLOT_COUNT; i++)
        gpu_commands_wait(renderer->slots[i].commands, NULL, NULL);
    if (job.result) floret_result_destroy(&(floret_result *){&job.result->public});
    return NULL;
}

floret_result *floret_render(floret_renderer *renderer, const floret_scene *scene,
                             const floret_settings *settings, const floret_job *asked,
                             floret_error *err)
{
    floret_job job;
    copy_sized(&job, sizeof job, asked);
    /* A NULL job means the picture alone. An unknown layer keeps a bit that is then refused. */
    if (!asked || job.on_rows)
        job.layers |= FLORET_LAYER_BIT(MIN((uint32_t)job.rows_layer, (uint32_t)LAYER_COUNT));
    if (needs_oidn(scene, &job)) return render_with_oidn(renderer, scene, settings, &job, err);
    return render_in_bands(renderer, scene, settings, &job, err);
}
