#include "render/frame.h"

#include "passes/bloom.h"
#include "passes/frame_passes.h"
#include "passes/resources.h"
#include "passes/sampling.h"
#include "passes/tables.h"
#include "passes/uniforms.h"

#include <math.h>

_Static_assert(2 * MAX_SAMPLES_PER_SUBMISSION + 8 <= GPU_MAX_TIMESTAMPS,
               "the cones and the rays of every sample can be timed");

static void place_layers(frame_state *frame)
{
    for (floret_layer layer = 0; layer < LAYER_COUNT; layer++)
        uniforms_set_layer_start(&frame->uniforms, layer,
                                 frame->band.layer_offsets[layer] / sizeof(uint32_t));
}

void frame_setup(frame_state *frame, const gpu_info *gpu, const render_config *config,
                 const floret_scene *scene)
{
    uniforms_from_scene(scene, config_size(config), &frame->uniforms);
    pass_list_begin(&frame->list, gpu, config, scene);
    frame->scene = scene;
    frame->full_size = (floret_extent){0};
    add_frame_passes(&frame->list);
    frame->stages = stages_of(&frame->list);
    frame->band = band_layout_of(&frame->list, &frame->stages);
    place_layers(frame);
    frame->skips_stores = false;
    frame->moving = NULL;
    frame->time = scene_number(scene, KEY_TIME);
    frame->shutter_seconds = scene_number(scene, KEY_SHUTTER) / scene_number(scene, KEY_FPS);
}

void frame_refill_uniforms(frame_state *frame, const floret_scene *scene)
{
    floret_extent full = frame->full_size;
    uniforms_from_scene(scene, full.width ? full : config_size(frame_config(frame)),
                        &frame->uniforms);
    if (full.width) uniforms_coarsen(&frame->uniforms, (floret_rect){0}, bloom_cell_side(full));
    place_layers(frame);
}

/* Returns the least common multiple of `step` and `unit`, or `step` if that would be too large. No
 * tile is smaller than the grid, so a coarse grid would make submissions long. */
static uint32_t common_multiple(uint32_t step, uint32_t unit)
{
    enum { MAX_GRID = 256 };
    for (uint32_t multiple = step; multiple <= MAX_GRID; multiple += step)
        if (multiple % unit == 0) return multiple;
    return step;
}

/* Returns the spacing of the grid on which tiles are cut, along one axis. Where the cuts fall
 * depends on timing. So for counts to repeat, a counted frame must also keep whole the workgroups
 * of the cone pass, and the rasteriser's tiles. */
static uint32_t grid_step(const frame_state *frame, uint32_t layout_side)
{
    enum { RASTER_TILE = 64 }; /* a multiple of any rasteriser's */
    const render_config *config = frame_config(frame);
    uint32_t block = config->settings.block;
    /* Only the alignment can change pixels. The other multiples keep workgroups whole. */
    uint32_t step = frame->stages.stages[0].alignment;
    step = common_multiple(step, layout_side ? layout_side : FL_PIXEL_GROUP_SIDE);
    step = common_multiple(step, block);
    if (!config->is_counting) return step;
    step = common_multiple(step, FL_PIXEL_GROUP_SIDE * block);
    return config->path->is_fragment ? common_multiple(step, RASTER_TILE) : step;
}

schedule frame_schedule(const frame_state *frame)
{
    const render_config *config = frame_config(frame);
    const floret_settings *s = &config->settings;
    /* Persistent threads take a pixel's samples one after another, so only more pixels can fill the
     * GPU. A large GPU holds a tenth of PERSISTENT_PIXELS at once, and is partly idle while the
     * last ones end. */
    enum { PERSISTENT_SAMPLES = 2, PERSISTENT_PIXELS = 1920 * 1088 };
    /* With film.noise the samples are a cap, which may be far above what any band takes. */
    enum { LIKELY_SAMPLES = 256 };
    bool is_persistent = config->path->is_persistent;
    return (schedule){
        .image = config_size(config),
        .region = s->region,
        .samples = config->stops_at_noise ? MIN(config->samples, LIKELY_SAMPLES) : config->samples,
        .samples_together = is_persistent ? PERSISTENT_SAMPLES : SAMPLES_TOGETHER,
        .min_samples = config->is_counting && config_groups_samples(config) ? SAMPLES_TOGETHER : 1,
        .min_band_pixels = is_persistent ? PERSISTENT_PIXELS : 0,
        .stages = &frame->stages,
        .fixed_tile = round_up(s->tile, frame->stages.stages[0].alignment),
        .max_tile = frame->band.max_tile,
        .grid = {grid_step(frame, s->layout.width), grid_step(frame, s->layout.height)},
    };
}

bool frame_has_run(const frame_state *frame)
{
    const stage *tracing = &frame->stages.stages[0];
    for (uint32_t i = tracing->first_pass; i < tracing->end_pass; i++)
        if (!gpu_pipeline_has_run(frame->list.passes[i].pipeline)) return false;
    return true;
}

/* The state of recording one job into a command buffer. */
typedef struct recorder {
    frame_state *frame;
    workspace *space;
    const tile_job *job;
    const stage *stage;
    pass_context context;
} recorder;

static void record_passes(recorder *r)
{
    const pass_list *list = &r->frame->list;
    pass_context *context = &r->context;
    for (uint32_t i = r->stage->first_pass; i < r->stage->end_pass; i++) {
        const pass *p = &list->passes[i];
        if (p->domain == PASS_ON_DEMAND) continue;
        context->pass = p;
        context->call = workspace_call(r->space, p);
        context->attachment =
            p->attachment.name ? workspace_entry_of(r->space, p->attachment)->image : NULL;
        if (p->record)
            p->record(context);
        else
            pass_record_per_pixel(context);
        if (list->config.settings.profile == FLORET_PROFILE_FINE && !p->is_unreported)
            gpu_timestamp(context->commands, i);
    }
}

/* Uploads the uniforms, with the tables for the samples from `first` up to `end`. */
static void upload_uniforms(recorder *r, uint32_t first, uint32_t end)
{
    frame_state *frame = r->frame;
    if (frame->moving) {
        /* A stage without samples always sees the time of the frame's last sample, so that its
         * result does not depend on how the frame was cut. */
        uint32_t sample = first < end ? first : frame_config(frame)->samples - 1;
        animation_seek(frame->moving,
                       frame->time + sample_shutter_offset(sample) * frame->shutter_seconds);
        float point_chance = frame->uniforms.frame.point_chance; /* not from the scene */
        frame_refill_uniforms(frame, frame->moving);
        frame->uniforms.frame.point_chance = point_chance;
    }
    uniforms_set_samples(&frame->uniforms, first, end);
    record_uniforms(r->context.commands, r->space, &frame->uniforms);
    /* Only passes that take samples read the tables. */
    if (first < end)
        record_tables(r->context.commands, r->space, &frame->list,
                      frame->moving ? frame->moving : frame->scene);
}

/* Runs the stage's passes for each dispatch's worth of the samples from `first` up to `end`. */
static void record_samples(recorder *r, uint32_t first, uint32_t end)
{
    uint32_t max_log2_samples = 0, max_cone_samples = end - first;
    for (uint32_t i = r->stage->first_pass; i < r->stage->end_pass; i++) {
        const pass *p = &r->frame->list.passes[i];
        max_log2_samples = MAX(max_log2_samples, p->max_log2_samples);
        for (uint32_t k = 0; k < pass_binding_count(p); k++)
            if (p->bindings[k].resource.bytes_per_block)
                max_cone_samples = r->frame->band.cone_samples;
    }
    pass_context *context = &r->context;
    for (uint32_t cones_first = first, cones_end; cones_first < end; cones_first = cones_end) {
        cones_end = MIN(cones_first + max_cone_samples, end);
        cones_end = MIN(cones_end, config_next_noise_test(context->config, cones_first));
        for (uint32_t sample = cones_first, log2_samples; sample < cones_end;
             sample += 1U << log2_samples) {
            log2_samples = max_log2_samples;
            while (log2_samples > 0 && sample + (1U << log2_samples) > cones_end)
                log2_samples--;
            context->push.first_sample = (int32_t)sample;
            context->push.log2_samples = (int32_t)log2_samples;
            context->push.block_layer = (int32_t)(sample - cones_first);
            context->cone_samples = sample == cones_first ? cones_end - cones_first : 0;
            context->starts_tile = sample == r->stage->first_sample;
            context->ends_submission =
                sample + (1U << log2_samples) == r->job->first_sample + r->job->samples;
            record_passes(r);
        }
    }
}

static struct fl_tile_constants describe_tile(const frame_state *frame, const tile_job *job)
{
    const render_config *config = frame_config(frame);
    floret_rect tile = job->tile, with_apron = job->band_with_apron;
    struct fl_tile_constants push = {
        .first_pixel = {(int32_t)tile.x, (int32_t)tile.y},
        .size = {(int32_t)tile.width, (int32_t)tile.height},
        .band_first_pixel = {(int32_t)with_apron.x, (int32_t)with_apron.y},
        .own_first_pixel = {(int32_t)job->band.x, (int32_t)job->band.y},
        .own_size = {(int32_t)job->band.width, (int32_t)job->band.height},
        .band_pitch = (int32_t)frame->band.pitch,
        .layer_mask = config_held_layers(config),
        .stores_enabled = !frame->skips_stores,
        .total_samples = (int32_t)config->samples,
    };
    tile_blocks(tile, config->settings.block, config_shares_shadows(config), push.first_block,
                push.block_count);
    return push;
}

/* Returns the pass that is given the rest of a job's time, so that the passes' times add up to the
 * frame's. */
static uint32_t last_reported_pass(const pass_list *list, const stage *s)
{
    uint32_t index = s->end_pass - 1;
    while (list->passes[index].is_unreported)
        index--;
    return index;
}

void frame_record(frame_state *frame, gpu_commands *commands, workspace *space, const tile_job *job)
{
    const render_config *config = frame_config(frame);
    recorder r = {.frame = frame,
                  .space = space,
                  .job = job,
                  .stage = &frame->stages.stages[job->stage],
                  .context = {.commands = commands,
                              .config = config,
                              .tile = job->tile,
                              .push = describe_tile(frame, job)}};
    bool is_timed = config->settings.profile != FLORET_PROFILE_OFF;
    /* With motion blur, each sample sees the scene at a moment of its own. */
    uint32_t samples_per_upload = frame->moving ? MIN(job->samples, 1) : job->samples;
    uint32_t first = job->first_sample, end = first + job->samples;
    upload_uniforms(&r, first, first + samples_per_upload);
    if (is_timed) gpu_timestamp(commands, TIMER_OTHER);
    if (!stage_takes_samples(r.stage)) record_passes(&r);
    for (uint32_t sample = first; sample < end; sample += samples_per_upload) {
        if (sample > first) upload_uniforms(&r, sample, sample + samples_per_upload);
        record_samples(&r, sample, sample + samples_per_upload);
    }
    if (is_timed) gpu_timestamp(commands, last_reported_pass(&frame->list, r.stage));
}
