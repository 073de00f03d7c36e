#include "render/result.h"

#include "image/image.h"

#include <math.h>
#include <stdlib.h>

/* NVIDIA's rule, from its CUDA programming guide: a core has four banks of 16384 registers, hands
 * them to a subgroup in eights a thread, and holds at most half as many groups as subgroups. */
static double estimate_occupancy(const gpu_adapter *adapter, double registers, uint32_t threads)
{
    double most = adapter->subgroups_per_core, lanes = adapter->public.subgroup_size;
    if (most == 0 || isnan(registers) || threads == 0) return NAN;
    double by_registers = 4 * floor(16384 / (ceil(registers / 8) * 8 * lanes));
    double in_group = ceil(threads / lanes);
    return fmin(floor(fmin(most, by_registers) / in_group), most / 2) * in_group / most;
}

static floret_pass describe_pass(const gpu_adapter *adapter, const tracer *t, pass_id id)
{
    const gpu_pipeline *pipeline = &t->program.passes[id];
    if (!pipeline->handle) return (floret_pass){0};
    uint32_t threads = t->plan.threads.width * t->plan.threads.height;
    if (t->plan.aa == AA_LDS) threads = FL_SAMPLE_THREADS;
    if (id == PASS_CONE && !t->plan.draws) threads = CONE_GROUP_SIDE * CONE_GROUP_SIDE;
    return (floret_pass){
        .name = id == PASS_CONE ? "cone" : "trace",
        .gpu_ms = t->plan.settings.profile == FLORET_PROFILE_FINE ? 0 : NAN,
        .registers = pipeline->registers,
        .shared_bytes = pipeline->shared_bytes,
        .spill_bytes = pipeline->spill_bytes,
        .occupancy = estimate_occupancy(adapter, pipeline->registers, threads),
    };
}

static double bytes_written(const tracer *t)
{
    floret_rect region = t->plan.settings.region;
    double pixels = (double)region.width * region.height;
    double a_pixel =
        (double)t->band.layer_words * sizeof(uint32_t) / t->band.pitch / t->band.rows +
        (divide_up(t->total_samples, t->plan.aa == AA_LDS ? SAMPLES_TOGETHER : 1) - 1.0) *
            sizeof(float4);
    int32_t first[2], blocks[2];
    band_blocks(region, t->plan.shares_shadows, first, blocks);
    double in_blocks = (double)blocks[0] * blocks[1] * t->total_samples * sizeof(float) *
                       (t->plan.shares_shadows ? 4 : 2);
    return (t->skip_stores ? 0 : pixels * a_pixel) + (t->plan.has_cone_pass ? in_blocks : 0);
}

full_result *result_create(const gpu_adapter *adapter, const tracer *t, uint32_t kept_layers,
                           floret_error *err)
{
    full_result *r = allocate(1, sizeof *r, err);
    if (!r) return NULL;
    r->settings = t->plan.settings;
    r->public = (floret_result){.settings = &r->settings,
                                .aa = scene_keys[KEY_AA].choices[t->plan.aa],
                                .samples = t->total_samples,
                                .bytes_written = bytes_written(t),
                                .ceiling = NAN,
                                .is_transparent = t->frame.frame.is_transparent};
    r->passes[PASS_CONE] = describe_pass(adapter, t, PASS_CONE);
    r->passes[PASS_TRACE] = describe_pass(adapter, t, PASS_TRACE);
    floret_extent size = {r->settings.region.width, r->settings.region.height};
    for (floret_layer layer = 0; layer < FL_LAYERS; layer++) {
        if (!(kept_layers & FLORET_LAYER_BIT(layer))) continue;
        bool is_picture = layer == FLORET_LAYER_PICTURE;
        r->layers[layer] =
            image_create(size, is_picture ? 4 : layer_words(layer), !is_picture, err);
        if (r->layers[layer]) continue;
        floret_result_destroy(&(floret_result *){&r->public});
        return NULL;
    }
    return r;
}

void result_add_times(full_result *r, const gpu_device *gpu, const gpu_times *times)
{
    floret_result *figures = &r->public;
    figures->gpu_ms += times->total_ms;
    for (size_t i = 0; i < COUNT_OF(r->passes); i++)
        r->passes[i].gpu_ms += times->label_ms[i];
    if (isnan(times->total_ms)) {
        figures->idle_ms = figures->longest_submit_ms = NAN;
    } else {
        figures->longest_submit_ms = fmax(figures->longest_submit_ms, times->total_ms);
        if (figures->submissions > 0)
            figures->idle_ms += gpu_ticks_to_ms(gpu, r->last_tick, times->first_tick);
    }
    r->last_tick = times->last_tick;
    figures->submissions++;
}

void figures_from_tally(floret_result *figures, const struct fl_render_counters *tally, double rays,
                        bool counted)
{
    double n[FL_COUNTS], pixels = rays / figures->samples;
    for (size_t i = 0; i < FL_COUNTS; i++)
        n[i] = counted ? (double)tally->totals[i] : NAN;
    figures->out_of_steps_fraction = (double)tally->out_of_steps / rays;
    figures->hit_fraction = n[FL_COUNT_HITS] / n[FL_COUNT_RAYS];
    figures->mean_samples = n[FL_COUNT_RAYS] / pixels;
    figures->cone_evaluations = n[FL_COUNT_CONE] / FL_COUNT_SCALE / pixels;
    figures->primary_evaluations = n[FL_COUNT_PRIMARY] / pixels;
    figures->lighting_evaluations = n[FL_COUNT_LIGHTING] / FL_COUNT_SCALE / pixels;
    figures->barrier_wait = n[FL_COUNT_BARRIER_WAIT] / pixels;
    /* Without ballots, or without a loop, these are 0/0: NaN. */
    figures->lane_use = n[FL_COUNT_MARCH_BUSY] / n[FL_COUNT_MARCH_SLOTS];
    figures->loop_lane_use = n[FL_COUNT_LOOP_BUSY] / n[FL_COUNT_LOOP_SLOTS];
    figures->store_segments = n[FL_COUNT_SEGMENTS] / n[FL_COUNT_SUBGROUPS];
}

const floret_image *floret_result_layer(const floret_result *result, floret_layer layer)
{
    return layer < FL_LAYERS ? ((const full_result *)result)->layers[layer] : NULL;
}

const floret_pass *floret_result_pass(const floret_result *result, size_t index)
{
    const full_result *r = (const full_result *)result;
    for (size_t i = 0; i < COUNT_OF(r->passes); i++)
        if (r->passes[i].name && index-- == 0) return &r->passes[i];
    return NULL;
}

void floret_result_destroy(floret_result **result)
{
    full_result *r = (full_result *)*result;
    if (!r) return;
    for (size_t i = 0; i < FL_LAYERS; i++)
        floret_image_destroy(&r->layers[i]);
    free(r);
    *result = NULL;
}
