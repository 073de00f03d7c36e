#include "kernels.h"

#include "errors.h"
#include "json_output.h"
#include "measure.h"
#include "mesh_kernels.h"
#include "progress.h"
#include "queries.h"
#include "reductions.h"

#include <jansson.h>
#include <math.h>

static const char *const method_names[] = {
    [FLORET_SUM_SUBGROUPS] = "subgroups",
    [FLORET_SUM_SHARED] = "shared",
    [FLORET_SUM_ATOMICS] = "atomics",
};

/* Prints a table, and appends its rows to `list`. Returns whether all were correct. */
static bool print_reductions(const sum_trial *trials, size_t count, json_t *list)
{
    bool all_correct = true;
    printf("%-10s %-10s %8s %6s %9s %9s  %s\n", "kernel", "method", "threads", "items", "GPU ms",
           "spread", "against the CPU");
    for (const sum_trial *t = trials; t < trials + count; t++) {
        const char *kernel = t->is_histogram ? "histogram" : "sum";
        printf("%-10s %-10s %8u %6u %9.4f %9.4f  %s\n", kernel, method_names[t->method], t->threads,
               t->items, t->time.median, t->time.spread, t->correct ? "equal" : "WRONG");
        json_array_append_new(
            list, json_pack("{ss ss si si so so sb}", "kernel", kernel, "method",
                            method_names[t->method], "threads", t->threads, "items", t->items,
                            "gpu_ms", json_real_or_null(t->time.median), "spread_ms",
                            json_real_or_null(t->time.spread), "correct", t->correct));
        all_correct &= t->correct;
    }
    return all_correct;
}

/* With profiling off there are no timestamps, so all three levels are timed by the wall clock.
 * Sixteen samples give the fine level many timestamps to write. */
static bool time_profile_levels(benchmark *b, floret_error *err)
{
    row r = {.settings = settings_for_device(floret_renderer_device(b->renderer)),
             .scene = floret_scene_load("bench/menger", err)};
    bool ok = r.scene && floret_scene_set(r.scene, "samples", "16", err);
    for (const char *const *level = floret_setting_choices("profile"); ok && *level; level++) {
        ok = floret_settings_set(&r.settings, "profile", *level, err);
        if (ok) ok = benchmark_add_row(b, &r, err);
    }
    floret_scene_destroy(&r.scene);
    b->work_total = (double)(b->row_count * b->repeats);
    return ok && time_interleaved(b, (row_span){b->rows, b->rows + b->row_count}, err);
}

static void print_profiles(const benchmark *b, json_t *list)
{
    double unprofiled_ms = NAN;
    for (const row *r = b->rows; r < b->rows + b->row_count; r++)
        if (r->settings.profile == FLORET_PROFILE_OFF) unprofiled_ms = r->stats.wall_ms;
    printf("\n%-10s %9s %9s  (bench/menger, %s, 16 samples)\n", "profile", "wall ms", "over off",
           setting_of(&b->rows->settings, "size").text);
    for (const row *r = b->rows; r < b->rows + b->row_count; r++) {
        value_text level = setting_of(&r->settings, "profile");
        double cost = r->stats.wall_ms - unprofiled_ms;
        printf("%-10s %9.3f %+9.3f\n", level.text, r->stats.wall_ms, cost);
        json_array_append_new(list, json_pack("{ss so so}", "profile", level.text, "wall_ms",
                                              json_real_or_null(r->stats.wall_ms), "cost_ms",
                                              json_real_or_null(cost)));
    }
}

bool bench_kernels(benchmark *b, FILE *json, floret_error *err)
{
    sum_trial trials[MAX_SUM_TRIALS];
    size_t count = try_reductions(b, true, trials, err);
    if (count == 0) return false;
    mesh_trial mesh_trials[MESH_TRIALS];
    if (!try_mesh_kernels(b, mesh_trials, err)) return false;
    if (!time_profile_levels(b, err)) return false;
    progress_end(&b->progress);
    const floret_device *device = floret_renderer_device(b->renderer);
    printf("One value for each pixel of %s, on %s\n\n", setting_of(&b->rows->settings, "size").text,
           device->name);
    json_t *sums = json_array(), *meshes = json_array(), *profiles = json_array();
    bool all_correct = print_reductions(trials, count, sums);
    all_correct &= print_mesh_kernels(mesh_trials, meshes);
    print_profiles(b, profiles);
    for (size_t i = 0; benchmark_note(b, i); i++)
        puts(benchmark_note(b, i));
    json_t *root = json_pack("{so so so so}", "device", json_text(device->name), "results", sums,
                             "mesh_kernels", meshes, "profiles", profiles);
    if (!json)
        json_decref(root);
    else if (!write_json(json, root, err))
        return false;
    if (!all_correct) return FAIL(err, "a kernel disagrees with the CPU");
    return true;
}
