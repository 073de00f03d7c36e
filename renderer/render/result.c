#include "render/result.h"

#include "image/image.h"
#include "passes/uniforms.h"
#include "render/occupancy.h"

#include <math.h>
#include <stdlib.h>

/* The report's entry for a pass, or NULL if it has none. */
static floret_pass *find_report(full_result *r, const pass *p)
{
    for (size_t i = 0; i < r->pass_count; i++)
        if (strcmp(r->passes[i].name, p->name) == 0) return &r->passes[i];
    return NULL;
}

static void list_passes(full_result *r, const pass_list *list)
{
    uint32_t lanes =
        r->settings.subgroup_size ? r->settings.subgroup_size : list->gpu->device.subgroup_size;
    for (const pass *p = list->passes; p < list->passes + list->count; p++) {
        if (p->is_unreported || find_report(r, p)) continue;
        gpu_statistics statistics = gpu_pipeline_statistics(p->pipeline);
        r->passes[r->pass_count++] = (floret_pass){
            .name = p->name,
            .gpu_ms = r->settings.profile == FLORET_PROFILE_FINE ? 0 : NAN,
            .registers = statistics.registers,
            .shared_bytes = statistics.shared_bytes,
            .spill_bytes = statistics.spill_bytes,
            .occupancy = estimate_occupancy(&list->gpu->core, lanes, statistics),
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
    tile_blocks(region, config->settings.block, config_shares_shadows(config), first, blocks);
    double per_block = (config_shares_shadows(config) ? 2.0 : 1.0) * sizeof(float2);
    return bytes + per_block * blocks[0] * blocks[1] * config->samples;
}

/* Returns a hash of all that the GPU is given. Frames with equal hashes do the same work. */
static uint64_t hash_work(const frame_state *frame, const floret_scene *scene)
{
    const render_config *config = frame_config(frame);
    const floret_settings *s = &config->settings;
    cache_key key = {0};
    for (const pass *p = frame->list.passes; p < frame->list.passes + frame->list.count; p++) {
        cache_key pipeline = gpu_pipeline_key(p->pipeline);
        cache_key_add(&key, &pipeline, sizeof pipeline);
    }
    cache_key_add(&key, &frame->uniforms, uniforms_bytes(&frame->uniforms));
    cache_key_add(&key, &frame->shutter_seconds, sizeof frame->shutter_seconds);
    cache_key_add(&key, &s->region, sizeof s->region);
    uint64_t rest[] = {config->samples, s->tile, frame->band.pitch, s->profile,
                       floret_scene_image_hash(scene)};
    cache_key_add(&key, rest, sizeof rest);
    return key.low;
}

full_result *result_create(const frame_state *frame, const floret_scene *scene,
                           uint32_t kept_layers, floret_error *err)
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
                                .work_hash = hash_work(frame, scene),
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

const floret_image *floret_result_layer(const floret_result *result, floret_layer layer)
{
    return layer < LAYER_COUNT ? ((const full_result *)result)->layers[layer] : NULL;
}

const floret_pass *floret_result_pass(const floret_result *result, size_t index)
{
    const full_result *r = (const full_result *)result;
    return index < r->pass_count ? &r->passes[index] : NULL;
}

const floret_work *floret_result_work(const floret_result *result, size_t index)
{
    const lane_counts *counts = &((const full_result *)result)->lanes;
    return index < FL_WORKS && counts->work[index].name ? &counts->work[index] : NULL;
}

const floret_branch *floret_result_branch(const floret_result *result, size_t index)
{
    const lane_counts *counts = &((const full_result *)result)->lanes;
    return index < counts->branches.count ? &counts->branches.items[index] : NULL;
}

void floret_result_destroy(floret_result **result)
{
    full_result *r = (full_result *)*result;
    if (!r) return;
    for (size_t i = 0; i < LAYER_COUNT; i++)
        floret_image_destroy(&r->layers[i]);
    lane_counts_free(&r->lanes);
    free(r->ceiling.points);
    free(r);
    *result = NULL;
}
