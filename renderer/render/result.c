#include "render/result.h"

#include "image/image.h"

#include <math.h>
#include <stdlib.h>

/* Occupancy is the share of a core's places for subgroups that a pipeline can fill. This is
 * NVIDIA's rule, from its CUDA programming guide: a core has four banks of 16384 registers, hands
 * them out in eights per thread, and holds at most half as many workgroups as subgroups. */
static double estimate_occupancy(const gpu_info *gpu, double registers, uint32_t threads)
{
    double places = gpu->subgroups_per_core, lanes = gpu->device.subgroup_size;
    if (places == 0 || isnan(registers) || threads == 0) return NAN;
    double with_registers = 4 * floor(16384 / (ceil(registers / 8) * 8 * lanes));
    double per_workgroup = ceil(threads / lanes);
    double workgroups = fmin(floor(fmin(places, with_registers) / per_workgroup), places / 2);
    return workgroups * per_workgroup / places;
}

/* The report's entry for a pass, or NULL if it has none. */
static floret_pass *find_report(full_result *r, const pass *p)
{
    for (size_t i = 0; i < r->pass_count; i++)
        if (strcmp(r->passes[i].name, p->name) == 0) return &r->passes[i];
    return NULL;
}

static void list_passes(full_result *r, const pass_list *list)
{
    for (const pass *p = list->passes; p < list->passes + list->count; p++) {
        if (p->is_unreported || find_report(r, p)) continue;
        gpu_statistics statistics = gpu_pipeline_statistics(p->pipeline);
        r->passes[r->pass_count++] = (floret_pass){
            .name = p->name,
            .gpu_ms = r->settings.profile == FLORET_PROFILE_FINE ? 0 : NAN,
            .registers = statistics.registers,
            .shared_bytes = statistics.shared_bytes,
            .spill_bytes = statistics.spill_bytes,
            .occupancy = estimate_occupancy(list->gpu, statistics.registers, p->workgroup_threads),
        };
    }
}

/* An estimate of what the cone and trace passes write: the layers once, the running sum after every
 * dispatch but the last, and for each block a span and perhaps a shadow, of two floats each. */
static double bytes_written(const frame_state *frame)
{
    const render_config *config = frame_config(frame);
    floret_rect region = config->settings.region;
    uint32_t dispatches = divide_up(config->samples, config->aa == AA_LDS ? SAMPLES_TOGETHER : 1);
    double per_pixel = (double)layers_pixel_bytes(config_held_layers(config)) +
                       (dispatches - 1.0) * sizeof(float4);
    double bytes = frame->skips_stores ? 0 : per_pixel * region.width * region.height;
    if (!config_has_cone_pass(config)) return bytes;
    int32_t first[2], blocks[2];
    tile_blocks(region, config_shares_shadows(config), first, blocks);
    double per_block = (config_shares_shadows(config) ? 2.0 : 1.0) * sizeof(float2);
    return bytes + per_block * blocks[0] * blocks[1] * config->samples;
}

full_result *result_create(const frame_state *frame, uint32_t kept_layers, floret_error *err)
{
    const render_config *config = frame_config(frame);
    full_result *r = allocate(1, sizeof *r, err);
    if (!r) return NULL;
    r->settings = config->settings;
    r->public = (floret_result){.settings = &r->settings,
                                .aa = scene_keys[KEY_AA].choices[config->aa],
                                .samples = config->samples,
                                .path = config->path->id,
                                .bytes_written = bytes_written(frame),
                                .ceiling = NAN,
                                .is_transparent = frame->uniforms.frame.is_transparent};
    list_passes(r, &frame->list);
    floret_extent size = {r->settings.region.width, r->settings.region.height};
    for (floret_layer layer = 0; layer < LAYER_COUNT; layer++) {
        if (!(kept_layers & FLORET_LAYER_BIT(layer))) continue;
        const floret_layer_info *info = floret_layer_describe(layer);
        r->layers[layer] = image_create(size, info->channels, info->is_float, err);
        if (r->layers[layer]) continue;
        floret_result_destroy(&(floret_result *){&r->public});
        return NULL;
    }
    return r;
}

void result_add_times(full_result *result, const frame_state *frame, const gpu_times *times)
{
    floret_result *stats = &result->public;
    stats->gpu_ms += times->total_ms;
    for (uint32_t i = 0; i < frame->list.count; i++) {
        const pass *p = &frame->list.passes[i];
        if (!p->is_unreported) find_report(result, p)->gpu_ms += times->timer_ms[i];
    }
    if (isnan(times->total_ms)) {
        stats->idle_ms = stats->longest_submit_ms = NAN;
    } else {
        stats->longest_submit_ms = fmax(stats->longest_submit_ms, times->total_ms);
        if (stats->submissions > 0) stats->idle_ms += times->idle_ms;
    }
    stats->submissions++;
}

double stats_samples_taken(const floret_result *stats)
{
    return isnan(stats->noisy_fraction) ? stats->samples : stats->mean_samples;
}

void stats_from_counters(floret_result *stats, const struct fl_render_counters *counters,
                         double rays, bool is_counted)
{
    double n[FL_COUNTS], pixels = rays / stats->samples;
    for (size_t i = 0; i < FL_COUNTS; i++)
        n[i] = is_counted ? (double)counters->totals[i] : NAN;
    stats->hit_fraction = n[FL_COUNT_HITS] / n[FL_COUNT_RAYS];
    stats->mean_samples = n[FL_COUNT_RAYS] / pixels;
    stats->noisy_fraction = NAN;
    if (counters->finished_pixels) {
        stats->mean_samples =
            (double)counters->finished_samples / (double)counters->finished_pixels;
        stats->noisy_fraction = (double)counters->noisy_pixels / (double)counters->finished_pixels;
    }
    stats->out_of_steps_fraction =
        (double)counters->out_of_steps / (pixels * stats_samples_taken(stats));
    stats->cone_evaluations = n[FL_COUNT_CONE] / FL_COUNT_SCALE / pixels;
    stats->primary_evaluations = n[FL_COUNT_PRIMARY] / pixels;
    stats->lighting_evaluations = n[FL_COUNT_LIGHTING] / FL_COUNT_SCALE / pixels;
    stats->barrier_wait = n[FL_COUNT_BARRIER_WAIT] / pixels;
    /* Without ballots, or without a loop, these are 0/0: NaN. */
    stats->lane_use = n[FL_COUNT_MARCH_BUSY] / n[FL_COUNT_MARCH_SLOTS];
    stats->lane_use_all = n[FL_COUNT_ALL_BUSY] / n[FL_COUNT_ALL_SLOTS];
    stats->loop_lane_use = n[FL_COUNT_LOOP_BUSY] / n[FL_COUNT_LOOP_SLOTS];
    stats->store_segments = n[FL_COUNT_SEGMENTS] / n[FL_COUNT_SUBGROUPS];
}

const floret_image *floret_result_layer(const floret_result *result, floret_layer layer)
{
    return layer < LAYER_COUNT ? ((const full_result *)result)->layers[layer] : NULL;
}

const floret_pass *floret_result_pass(const floret_result *result, size_t index)
{
    const full_result *r = (const full_result *)result;
    return index < r->pass_count ? &r->passes[index] : NULL;
}

void floret_result_destroy(floret_result **result)
{
    full_result *r = (full_result *)*result;
    if (!r) return;
    for (size_t i = 0; i < LAYER_COUNT; i++)
        floret_image_destroy(&r->layers[i]);
    free(r);
    *result = NULL;
}
