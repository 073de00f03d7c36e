/* What `floret render` says of a picture that it made. */
#include "shot.h"

#include <math.h>

json_t *stats_json(const shot *r)
{
    const floret_result *timed = r->plain, *counted = r->counted;
    const floret_settings *s = timed->settings;
    json_t *pass_list = json_array();
    for (size_t i = 0; floret_result_pass(timed, i); i++) {
        const floret_pass *pass = floret_result_pass(timed, i);
        json_array_append_new(pass_list, json_pack("{ss so}", "name", pass->name, "gpu_ms",
                                                   json_figure(pass->gpu_ms)));
    }
    // clang-format off
    return json_pack(
        "{so so si si si so ss ss ss ss ss ss so so so so si so s{so so so} so so so sI sI}",
        "device", json_text(floret_renderer_device(r->shoot->renderer)->name),
        "scene", json_text(floret_scene_name(r->scene)),
        "width", s->region.width, "height", s->region.height, "samples", timed->samples,
        "mean_samples", json_figure(counted->mean_samples),
        "aa", timed->aa,
        "path", setting_of(s, "path").text,
        "layout", setting_of(s, "layout").text,
        "order", setting_of(s, "order").text,
        "shortcuts", setting_of(s, "shortcuts").text,
        "precision", setting_of(s, "precision").text,
        "gpu_ms", json_figure(timed->gpu_ms),
        "passes", pass_list,
        "idle_ms", json_figure(timed->idle_ms),
        "longest_submit_ms", json_figure(timed->longest_submit_ms),
        "submissions", timed->submissions,
        "evaluations_per_pixel", json_figure(total_evaluations(counted)),
        "evaluations",
            "cone", json_figure(counted->cone_evaluations),
            "primary", json_figure(counted->primary_evaluations),
            "lighting", json_figure(counted->lighting_evaluations),
        "hit_fraction", json_figure(counted->hit_fraction),
        "out_of_steps_fraction", json_figure(timed->out_of_steps_fraction),
        "lane_use", json_figure(counted->lane_use),
        "non_finite_samples", (json_int_t)timed->non_finite_samples,
        "gpu_memory_bytes", (json_int_t)timed->gpu_memory_bytes);
    // clang-format on
}

/* A region's heatmap has at most a piece of the legend. */
static void report_heatmap_scale(const shot *r)
{
    const targets *all = &r->shoot->targets;
    for (size_t i = 0; i < all->count; i++) {
        const target *t = &all->list[i];
        if (t->kind != TARGET_HEATMAP || target_holds_floats(t)) continue;
        if (target_placement(t, &r->settings).full_size.width)
            fprintf(stderr, "the heatmap's scale runs from 0 to %g steps per pixel\n",
                    r->scales[i].max);
    }
}

void report_shot(const shot *r)
{
    const floret_result *result = r->plain;
    if (r->was_done) {
        print_escaped(stderr, "%s is finished already\n", r->files.paths[0]);
        return;
    }
    report_heatmap_scale(r);
    if (result->resumed_rows) fprintf(stderr, "resumed after %u rows\n", result->resumed_rows);
    const floret_settings *s = result->settings;
    print_escaped(stderr, "wrote %s: %ux%u, %u sample%s, path %s", r->files.paths[0],
                  s->region.width, s->region.height, result->samples,
                  result->samples == 1 ? "" : "s", setting_of(s, "path").text);
    if (s->precision == FLORET_PRECISION_DOUBLE) fputs(", in doubles", stderr);
    if (!isnan(result->gpu_ms)) fprintf(stderr, ", GPU %.2f ms", result->gpu_ms);
    for (size_t i = 0; floret_result_pass(result, i); i++) {
        const floret_pass *pass = floret_result_pass(result, i);
        if (!isnan(pass->gpu_ms)) fprintf(stderr, ", %s %.2f ms", pass->name, pass->gpu_ms);
    }
    fputc('\n', stderr);
}
