#include "render/redevelop.h"

#include "image/image.h"
#include "passes/counters.h"
#include "passes/frame_passes.h"
#include "passes/resources.h"
#include "render/frame.h"

/* About this many pixels go into a submission. Developing them is quick even without a GPU. */
enum { PIXELS_PER_SUBMISSION = 1 << 20 };

/* Sets up a frame of the traced region, whose only pass is the one that develops. */
static bool set_up_frame(pass_runner *runner, const redevelop_job *job, frame_state *frame,
                         floret_error *err)
{
    render_config config;
    if (!config_from_settings(runner->info, job->traced->settings, &FLORET_SETTINGS(.width = 0),
                              &config, err))
        return false;
    config.settings.profile = FLORET_PROFILE_OFF;
    config.layers = job->layers;
    config.is_progressive = true; /* so that developing is not fused with tracing */
    frame_setup(frame, runner->info, &config, job->scene);
    frame->list.count = 0;
    add_develop_passes(&frame->list);
    frame->stages = stages_of(&frame->list);
    return pass_runner_prepare(runner, &frame->list, &frame->band, err);
}

/* Fills the staging buffer with `rows` rows from `top`, as the radiance buffer holds them. */
static bool stage_radiance(pass_runner *runner, const floret_result *traced, uint32_t top,
                           uint32_t rows, size_t pitch, floret_error *err)
{
    if (!pass_runner_reserve_staging(runner, sizeof(float4) * pitch * rows, err)) return false;
    const floret_image *light = floret_result_layer(traced, FLORET_LAYER_LINEAR);
    const floret_image *alpha = floret_result_layer(traced, FLORET_LAYER_ALPHA);
    for (uint32_t y = 0; y < rows; y++) {
        const float *rgb = image_row(light, top + y), *coverage = image_row(alpha, top + y);
        float4 *radiance = (float4 *)gpu_buffer_mapped(runner->staging) + y * pitch;
        for (size_t x = 0; x < light->width; x++) {
            memcpy(radiance[x], rgb + 3 * x, sizeof(float[3]));
            radiance[x][3] = coverage[x];
        }
    }
    return true;
}

static void record_upload(pass_runner *runner, const frame_state *frame, size_t pixels,
                          double metered_stops)
{
    gpu_copy_buffer(runner->commands,
                    (gpu_copy){.from = runner->staging,
                               .to = workspace_buffer(&runner->workspace, frame->list.radiance),
                               .bytes = sizeof(float4) * pixels});
    struct fl_render_counters counters = {.metered_stops = (float)metered_stops};
    gpu_update_buffer(runner->commands, workspace_buffer(&runner->workspace, counters_resource()),
                      0, &counters, sizeof counters);
}

/* The readback buffer is laid out as the buffer of layers is. */
static void record_readback(pass_runner *runner, const frame_state *frame, size_t pixels)
{
    const render_config *config = frame_config(frame);
    gpu_buffer *layers = workspace_buffer(&runner->workspace, layers_resource(config));
    for (floret_layer layer = 0; layer < LAYER_COUNT; layer++) {
        if (!(config->layers & FLORET_LAYER_BIT(layer))) continue;
        size_t offset = frame->band.layer_offsets[layer];
        gpu_copy_buffer(runner->commands, (gpu_copy){.from = layers,
                                                     .from_offset = offset,
                                                     .to = runner->readback,
                                                     .to_offset = offset,
                                                     .bytes = layer_pixel_bytes(layer) * pixels});
    }
}

static bool deliver_band(const pass_runner *runner, const redevelop_job *job,
                         const frame_state *frame, floret_rect band, floret_error *err)
{
    uint32_t top = band.y - frame_config(frame)->settings.region.y;
    for (floret_layer layer = 0; layer < LAYER_COUNT; layer++) {
        if (!(job->layers & FLORET_LAYER_BIT(layer))) continue;
        const floret_layer_info *info = floret_layer_describe(layer);
        floret_image rows = {.width = band.width,
                             .height = band.height,
                             .channels = info->channels,
                             .is_float = info->is_float,
                             .row_bytes = layer_pixel_bytes(layer) * frame->band.pitch,
                             .pixels = (char *)gpu_buffer_mapped(runner->readback) +
                                       frame->band.layer_offsets[layer]};
        if (!job->on_rows(job->user, layer, top, &rows, err)) return false;
    }
    return true;
}

static bool develop_tile(pass_runner *runner, const redevelop_job *job, frame_state *frame,
                         const tile_job *tile, floret_error *err)
{
    floret_rect band = tile->band;
    uint32_t top = band.y - frame_config(frame)->settings.region.y;
    size_t pitch = frame->band.pitch, pixels = pitch * band.height;
    bool starts_band = tile->tile.x == band.x;
    if (starts_band && !stage_radiance(runner, job->traced, top, band.height, pitch, err))
        return false;
    if (!gpu_commands_begin(runner->commands, err)) return false;
    if (starts_band) record_upload(runner, frame, pixels, job->traced->metered_stops);
    frame_record(frame, runner->commands, &runner->workspace, tile);
    if (tile->ends_band) record_readback(runner, frame, pixels);
    if (!gpu_commands_run(runner->commands, NULL, err)) return false;
    return !tile->ends_band || deliver_band(runner, job, frame, band, err);
}

bool redevelop(pass_runner *runner, const redevelop_job *job, floret_error *err)
{
    frame_state frame;
    if (!set_up_frame(runner, job, &frame, err)) return false;
    resource layers = layers_resource(frame_config(&frame));
    if (!pass_runner_reserve_readback(runner, band_resource_bytes(&frame.band, &layers), err))
        return false;
    schedule tiling = frame_schedule(&frame);
    for (tile_job tile; schedule_next(&tiling, PIXELS_PER_SUBMISSION, &tile);)
        if (!develop_tile(runner, job, &frame, &tile, err)) return false;
    return gpu_check_validation(runner->gpu, err);
}
