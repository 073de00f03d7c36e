/* floret bench --kernels: the reductions, the histograms, and what each level of profiling costs.
 */
#include "bench.h"

#include <stdlib.h>

static const char *const method_names[] = {"subgroups", "shared", "atomics"};

static size_t list_trials(const floret_device *device, bool all_methods, sum_trial *trials)
{
    size_t count = 0;
    floret_sum_method usual = device->has_ballots ? FLORET_SUM_SUBGROUPS : FLORET_SUM_SHARED;
    for (floret_sum_method method = usual; method <= (all_methods ? FLORET_SUM_SHARED : usual);
         method++)
        for (uint32_t threads = 64; threads <= 1024 && threads <= device->max_group_threads;
             threads *= 2)
            for (uint32_t items = 1; items <= 64; items *= 4)
                trials[count++] = (sum_trial){false, method, threads, items, {0, 0}, true};
    if (!all_methods) return count;
    trials[count++] = (sum_trial){false, FLORET_SUM_ATOMICS, 128, 1, {0, 0}, true};
    trials[count++] = (sum_trial){true, FLORET_SUM_SHARED, 128, 8, {0, 0}, true};
    trials[count++] = (sum_trial){true, FLORET_SUM_ATOMICS, 128, 8, {0, 0}, true};
    return count;
}

/* Values of every magnitude, so that a lost carry shows. Returns their sum. */
static uint64_t fill_values(uint32_t *values, size_t count)
{
    uint64_t state = 1, sum = 0;
    for (size_t i = 0; i < count; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U; /* Knuth's MMIX generator */
        values[i] = (uint32_t)(state >> 32) >> (state >> 27 & 31);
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

static bool fill_light(bench *b, const floret_settings *size, inputs *in, floret_error *err)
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

static bool run_trial(bench *b, sum_trial *trial, const inputs *in, double *ms, floret_error *err)
{
    uint64_t found[FLORET_HISTOGRAM_BINS];
    floret_sum_desc desc =
        FLORET_SUM_DESC(.values = in->values, .count = in->count, .method = trial->method);
    floret_settings settings =
        FLORET_SETTINGS(.reduce_threads = trial->threads, .reduce_items = trial->items);
    if (trial->is_histogram)
        desc.values = floret_result_layer(in->frame, FLORET_LAYER_LINEAR)->pixels;
    if (!(trial->is_histogram ? floret_histogram : floret_sum)(b->renderer, &settings, &desc, found,
                                                               ms, err))
        return false;
    trial->correct &=
        trial->is_histogram ? memcmp(found, in->bins, sizeof found) == 0 : found[0] == in->sum;
    return true;
}

size_t try_reductions(bench *b, bool all_methods, sum_trial trials[MAX_SUM_TRIALS],
                      floret_error *err)
{
    const floret_device *device = floret_renderer_device(b->renderer);
    floret_settings frame = settings_for_device(device);
    size_t count = list_trials(device, all_methods, trials);
    size_t rounds = b->repeats + 1;
    inputs in = {.count = (size_t)frame.width * frame.height};
    in.values = calloc(in.count, sizeof *in.values);
    double *times = calloc(MAX_SUM_TRIALS * rounds, sizeof *times);
    bool ok = ((in.values && times) || FAIL(err, "out of memory")) &&
              (!all_methods || fill_light(b, &frame, &in, err));
    if (ok) in.sum = fill_values(in.values, in.count);
    for (size_t i = 0; ok && i < count * rounds; i++) {
        size_t trial = i % count;
        ok = run_trial(b, &trials[trial], &in, &times[trial * rounds + i / count], err) &&
             (progress_show(&b->progress, (double)i / (double)(count * rounds)) ||
              SET_ERROR(err, FLORET_CANCELLED, "interrupted"));
    }
    for (size_t i = 0; ok && i < count; i++)
        trials[i].time = summarise(&times[i * rounds + 1], b->repeats); /* the first warms up */
    floret_result_destroy(&in.frame);
    free(in.values);
    free(times);
    return ok ? count : 0;
}

static bool print_reductions(const sum_trial *trials, size_t count, json_t *list)
{
    bool all_correct = true;
    printf("%-10s %-10s %8s %6s %9s %9s  %s\n", "kernel", "method", "threads", "items", "GPU ms",
           "spread", "against the CPU");
    for (const sum_trial *t = trials; t < trials + count; t++) {
        const char *kernel = t->is_histogram ? "histogram" : "sum";
        printf("%-10s %-10s %8u %6u %9.4f %9.4f  %s\n", kernel, method_names[t->method], t->threads,
               t->items, t->time.median, t->time.spread, t->correct ? "equal" : "WRONG");
        json_array_append_new(list, json_pack("{ss ss si si so so sb}", "kernel", kernel, "method",
                                              method_names[t->method], "threads", t->threads,
                                              "items", t->items, "gpu_ms",
                                              json_figure(t->time.median), "spread_ms",
                                              json_figure(t->time.spread), "correct", t->correct));
        all_correct &= t->correct;
    }
    return all_correct;
}

/* With profiling off there are no timestamps, so the wall clock judges all three. Sixteen samples
 * give the fine level its many stamps. */
static bool time_profiles(bench *b, floret_error *err)
{
    row r = {.settings = settings_for_device(floret_renderer_device(b->renderer)),
             .scene = floret_scene_load("bench/menger", err)};
    bool ok = r.scene && floret_scene_set(r.scene, "samples", "16", err);
    for (const char *const *level = floret_setting_choices("profile"); ok && *level; level++)
        ok = floret_settings_set(&r.settings, "profile", *level, err) && rows_add(b, &r, err);
    floret_scene_destroy(&r.scene);
    b->work_total = (double)(b->row_count * b->repeats);
    return ok && time_rivals(b, b->rows, b->row_count, false, err);
}

static void print_profiles(const bench *b, json_t *list)
{
    printf("\n%-10s %9s %9s  (bench/menger, %s, 16 samples)\n", "profile", "wall ms", "over off",
           setting_of(&b->rows->settings, "size").text);
    for (const row *r = b->rows; r < b->rows + b->row_count; r++) {
        setting_text level = setting_of(&r->settings, "profile");
        double cost = r->figures.wall_ms - b->rows[FLORET_PROFILE_OFF].figures.wall_ms;
        printf("%-10s %9.3f %+9.3f\n", level.text, r->figures.wall_ms, cost);
        json_array_append_new(list, json_pack("{ss so so}", "profile", level.text, "wall_ms",
                                              json_figure(r->figures.wall_ms), "cost_ms",
                                              json_figure(cost)));
    }
}

bool bench_kernels(bench *b, FILE *json, floret_error *err)
{
    sum_trial trials[MAX_SUM_TRIALS];
    size_t count = try_reductions(b, true, trials, err);
    if (count == 0 || !time_profiles(b, err)) return false;
    progress_end(&b->progress);
    const floret_device *device = floret_renderer_device(b->renderer);
    printf("One value for each pixel of %s, on %s\n\n", setting_of(&b->rows->settings, "size").text,
           device->name);
    json_t *sums = json_array(), *profiles = json_array();
    bool all_correct = print_reductions(trials, count, sums);
    print_profiles(b, profiles);
    for (size_t i = 0; bench_note(b, i); i++)
        puts(bench_note(b, i));
    json_t *root = json_pack("{so so so}", "device", json_text(device->name), "results", sums,
                             "profiles", profiles);
    if (!json) json_decref(root);
    return (!json || write_json(json, root, err)) &&
           (all_correct || FAIL(err, "a kernel disagrees with the CPU"));
}
