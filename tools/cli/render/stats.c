#include "stats.h"

#include "console.h"
#include "json_output.h"
#include "queries.h"
#include "targets.h"

#include <floret.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

json_t *stats_json(const frame_output *out)
{
    const floret_result *timed = out->beauty, *counted = out->counted;
    const floret_settings *settings = timed->settings;
    json_t *pass_list = json_array();
    for (size_t i = 0; floret_result_pass(timed, i); i++) {
        const floret_pass *pass = floret_result_pass(timed, i);
        json_array_append_new(pass_list, json_pack("{ss so}", "name", pass->name, "gpu_ms",
                                                   json_real_or_null(pass->gpu_ms)));
    }
    // clang-format off
    return json_pack(
        "{so so si si si so so ss ss so so so ss ss ss ss so so so so si so s{so so so} so so so so so so sI sI}",
        "device", json_text(floret_renderer_device(out->session->renderer)->name),
        "scene", json_text(floret_scene_name(out->scene)),
        "width", settings->region.width, "height", settings->region.height, "samples", timed->samples,
        "mean_samples", json_real_or_null(counted->mean_samples),
        "noisy_fraction", json_real_or_null(timed->noisy_fraction),
        "aa", timed->aa,
        "denoise", scene_value(out->scene, "film.denoise").text,
        "path", json_text(path_name(settings)),
        "path_run", json_text(path_run_name(timed)),
        "march", json_text(march_name(settings)),
        "layout", setting_of(settings, "layout").text,
        "order", setting_of(settings, "order").text,
        "shortcuts", setting_of(settings, "shortcuts").text,
        "precision", setting_of(settings, "precision").text,
        "gpu_ms", json_real_or_null(timed->gpu_ms),
        "passes", pass_list,
        "idle_ms", json_real_or_null(timed->idle_ms),
        "longest_submit_ms", json_real_or_null(timed->longest_submit_ms),
        "submissions", timed->submissions,
        "evaluations_per_pixel", json_real_or_null(total_evaluations(counted)),
        "evaluations",
            "cone", json_real_or_null(counted->cone_evaluations),
            "primary", json_real_or_null(counted->primary_evaluations),
            "lighting", json_real_or_null(counted->lighting_evaluations),
        "hit_fraction", json_real_or_null(counted->hit_fraction),
        "out_of_steps_fraction", json_real_or_null(timed->out_of_steps_fraction),
        "lane_use", json_real_or_null(counted->lane_use),
        "lane_use_all", json_real_or_null(counted->lane_use_all),
        "branch_coherence", json_real_or_null(counted->branch_coherence),
        "work", work_json(counted),
        "non_finite_samples", (json_int_t)timed->non_finite_samples,
        "gpu_memory_bytes", (json_int_t)timed->gpu_memory_bytes);
    // clang-format on
}

/* A region's heatmap has at most a piece of the legend, so its scale is also printed. */
static void report_heatmap_scale(const frame_output *out)
{
    const targets *all = &out->session->targets;
    for (size_t i = 0; i < all->count; i++) {
        const target *t = &all->list[i];
        if (t->kind != TARGET_HEATMAP || target_holds_floats(t)) continue;
        if (target_placement(t, &out->settings).full_size.width)
            fprintf(stderr, "the heatmap's scale runs from 0 to %g steps per pixel\n",
                    out->scales[i].max);
    }
}

void report_frame(const frame_output *out)
{
    const floret_result *result = out->beauty;
    if (out->was_done) {
        print_escaped(stderr, "%s is finished already\n", out->files.paths[0]);
        return;
    }
    report_heatmap_scale(out);
    if (result->resumed_rows) fprintf(stderr, "resumed after %u rows\n", result->resumed_rows);
    const floret_settings *settings = result->settings;
    print_escaped(stderr, "wrote %s: %ux%u, %u sample%s, path %s", out->files.paths[0],
                  settings->region.width, settings->region.height, result->samples,
                  result->samples == 1 ? "" : "s", path_name(settings));
    if (settings->march) print_escaped(stderr, ", march %s", march_name(settings));
    if (result->path == FLORET_PATH_PERSISTENT && settings->path != result->path)
        fputs(" (persistent)", stderr);
    if (!isnan(result->noisy_fraction))
        fprintf(stderr, ", %.1f samples in the mean", result->mean_samples);
    if (strcmp(scene_value(out->scene, "film.denoise").text, "off") != 0)
        fprintf(stderr, ", denoiser %s", scene_value(out->scene, "film.denoise").text);
    if (settings->precision == FLORET_PRECISION_DOUBLE) fputs(", in doubles", stderr);
    if (!isnan(result->gpu_ms)) fprintf(stderr, ", GPU %.2f ms", result->gpu_ms);
    for (size_t i = 0; floret_result_pass(result, i); i++) {
        const floret_pass *pass = floret_result_pass(result, i);
        if (!isnan(pass->gpu_ms)) fprintf(stderr, ", %s %.2f ms", pass->name, pass->gpu_ms);
    }
    fputc('\n', stderr);
}
