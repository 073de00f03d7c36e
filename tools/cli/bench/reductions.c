#include "reductions.h"

#include "errors.h"
#include "progress.h"

#include <stdlib.h>
#include <string.h>

static sum_trial make_trial(bool is_histogram, floret_sum_method method, uint32_t threads,
                            uint32_t items)
{
    return (sum_trial){.is_histogram = is_histogram,
                       .method = method,
                       .threads = threads,
                       .items = items,
                       .correct = true};
}

/* Lists a sum by one method at each number of threads and items. Returns the number of trials. */
static size_t list_sums(const floret_device *device, floret_sum_method method, sum_trial *trials)
{
    size_t count = 0;
    for (uint32_t threads = 64; threads <= 1024 && threads <= device->max_group_threads;
         threads *= 2)
        for (uint32_t items = 1; items <= 64; items *= 4)
            trials[count++] = make_trial(false, method, threads, items);
    return count;
}

static size_t list_trials(const floret_device *device, bool all_methods, sum_trial *trials)
{
    size_t count = 0;
    if (device->has_ballots) count += list_sums(device, FLORET_SUM_SUBGROUPS, trials);
    if (!device->has_ballots || all_methods)
        count += list_sums(device, FLORET_SUM_SHARED, trials + count);
    if (!all_methods) return count;
    trials[count++] = make_trial(false, FLORET_SUM_ATOMICS, 128, 1);
    trials[count++] = make_trial(true, FLORET_SUM_SHARED, 128, 8);
    trials[count++] = make_trial(true, FLORET_SUM_ATOMICS, 128, 8);
    return count;
}

/* Fills in random values of every magnitude, so that a lost carry shows. Returns their sum. */
static uint64_t fill_values(uint32_t *values, size_t count)
{
    uint64_t state = 1, sum = 0;
    for (size_t i = 0; i < count; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U; /* Knuth's MMIX generator */
        values[i] = (uint32_t)(state >> 32) >> ((state >> 27) & 31);
        sum += values[i];
    }
    return sum;
}

typedef struct inputs {
    size_t count;
    uint32_t *values;
    uint64_t sum;
    floret_result *frame; /* a real picture's light, whose pixels crowd into a few bins */
    uint64_t bins[FLORET_HISTOGRAM_BINS];
} inputs;

static bool fill_light(benchmark *b, const floret_settings *size, inputs *in, floret_error *err)
{
    floret_scene *scene = floret_scene_load("bench/bulb", err);
    if (scene)
        in->frame =
            floret_render(b->renderer, scene, size,
                          &FLORET_JOB(.layers = FLORET_LAYER_BIT(FLORET_LAYER_LINEAR)), err);
    floret_scene_destroy(&scene);
    if (!in->frame) return false;
    const float *light = floret_result_layer(in->frame, FLORET_LAYER_LINEAR)->pixels;
    for (size_t i = 0; i < in->count; i++)
        in->bins[floret_histogram_bin(light + 3 * i)]++;
    return true;
}

static bool run_trial(benchmark *b, sum_trial *trial, const inputs *in, double *ms,
                      floret_error *err)
{
    floret_sum_desc desc =
        FLORET_SUM_DESC(.values = in->values, .count = in->count, .method = trial->method);
    floret_settings settings =
        FLORET_SETTINGS(.reduce_threads = trial->threads, .reduce_items = trial->items);
    if (trial->is_histogram) {
        uint64_t bins[FLORET_HISTOGRAM_BINS];
        desc.values = floret_result_layer(in->frame, FLORET_LAYER_LINEAR)->pixels;
        if (!floret_histogram(b->renderer, &settings, &desc, bins, ms, err)) return false;
        if (memcmp(bins, in->bins, sizeof bins) != 0) trial->correct = false;
    } else {
        uint64_t sum;
        if (!floret_sum(b->renderer, &settings, &desc, &sum, ms, err)) return false;
        if (sum != in->sum) trial->correct = false;
    }
    return true;
}

size_t try_reductions(benchmark *b, bool all_methods, sum_trial trials[MAX_SUM_TRIALS],
                      floret_error *err)
{
    const floret_device *device = floret_renderer_device(b->renderer);
    floret_settings frame = settings_for_device(device);
    size_t count = list_trials(device, all_methods, trials);
    size_t rounds = b->repeats + 1;
    inputs in = {.count = (size_t)frame.width * frame.height};
    in.values = calloc(in.count, sizeof *in.values);
    double *times = calloc(MAX_SUM_TRIALS * rounds, sizeof *times);
    bool ok = in.values && times;
    if (!ok) (void)FAIL(err, "out of memory");
    if (ok && all_methods) ok = fill_light(b, &frame, &in, err);
    if (ok) in.sum = fill_values(in.values, in.count);
    for (size_t i = 0; ok && i < count * rounds; i++) {
        size_t trial = i % count;
        ok = run_trial(b, &trials[trial], &in, &times[trial * rounds + i / count], err);
        double done = (double)i / (double)(count * rounds);
        if (ok && !progress_show(&b->progress, done)) ok = INTERRUPTED(err);
    }
    for (size_t i = 0; ok && i < count; i++)
        trials[i].time = summarise(&times[i * rounds + 1], b->repeats); /* the first warms up */
    floret_result_destroy(&in.frame);
    free(in.values);
    free(times);
    return ok ? count : 0;
}
