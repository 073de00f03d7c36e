#include "counts.h"

#include "queries.h"
#include "subgroup_shape.h"
#include "thumbnails.h"

#include <math.h>
#include <string.h>

static floret_work work_named(const floret_result *counted, const char *name)
{
    size_t i = 0;
    while (strcmp(floret_result_work(counted, i)->name, name) != 0)
        i++;
    return *floret_result_work(counted, i);
}

/* Returns the share of lanes that were busy in that kind of work, or NaN if there was none. */
static double lane_use_of(const floret_result *counted, const char *name)
{
    floret_work work = work_named(counted, name);
    return work.evaluations / work.lane_steps;
}

static void note_counts(row *r)
{
    const floret_result *counted = r->counted;
    floret_work issued = issued_work(counted);
    double waited = work_named(counted, "barrier").lane_steps;
    row_stats *stats = &r->stats;
    stats->evaluations = total_evaluations(counted);
    stats->cone_evaluations = counted->cone_evaluations;
    stats->primary_evaluations = counted->primary_evaluations;
    stats->lighting_evaluations = counted->lighting_evaluations;
    stats->lane_steps = issued.lane_steps;
    stats->loop_lane_steps = issued.loop_lane_steps;
    stats->lane_use_all = counted->lane_use_all;
    stats->cone_lane_use = lane_use_of(counted, "cones");
    stats->lane_use = counted->lane_use;
    stats->normal_lane_use = lane_use_of(counted, "normals");
    stats->occlusion_lane_use = lane_use_of(counted, "occlusion");
    stats->shadow_lane_use = lane_use_of(counted, "shadows");
    stats->bounce_lane_use = lane_use_of(counted, "bounces");
    stats->glow_lane_use = lane_use_of(counted, "glow");
    stats->barrier_share = waited / (waited + issued.lane_steps);
    stats->barrier_wait = r->settings.path == FLORET_PATH_LDS ? counted->barrier_wait : NAN;
    stats->loop_lane_use = counted->loop_lane_use;
    stats->branch_coherence = counted->branch_coherence;
    stats->store_segments = counted->store_segments;
}

static bool draw_maps(benchmark *b, row *r, floret_error *err)
{
    /* Branches are counted here too, so that this render reuses the pipelines of count_row's. */
    floret_job job = FLORET_JOB(.count_branches = true);
    bool has_ballots = !isnan(r->counted->branch_coherence);
    if (has_ballots) job.layers |= FLORET_LAYER_BIT(FLORET_LAYER_LANES);
    if (b->keeps_images) job.layers |= FLORET_LAYER_BIT(FLORET_LAYER_STEPS);
    if (b->keeps_images && has_ballots) job.layers |= FLORET_LAYER_BIT(FLORET_LAYER_WASTE);
    if (!job.layers) return true;
    floret_result *result = benchmark_render(b, r->scene, &r->settings, job, err);
    if (!result) return false;
    floret_image *steps = thumbnail_shrink(floret_result_layer(result, FLORET_LAYER_STEPS));
    floret_image *all = steps ? floret_sum_steps(steps, FLORET_COUNT_ALL, NULL) : NULL;
    r->steps = thumbnail_shrink(all);
    r->waste = thumbnail_shrink(floret_result_layer(result, FLORET_LAYER_WASTE));
    r->lanes = thumbnail_crop(floret_result_layer(result, FLORET_LAYER_LANES));
    /* Persistent threads take their rays from all over a part of the image. */
    if (result->path != FLORET_PATH_PERSISTENT) r->subgroup_shape = find_subgroup_shape(r->lanes);
    /* A user's schedule may scatter a subgroup's pixels, and the box round them is then no
     * shape. */
    floret_extent box = r->subgroup_shape;
    if (r->settings.schedule &&
        box.width * box.height != floret_renderer_device(b->renderer)->subgroup_size)
        r->subgroup_shape = (floret_extent){0};
    thumbnail_destroy(&steps);
    floret_image_destroy(&all);
    floret_result_destroy(&result);
    return true;
}

bool count_row(benchmark *b, row *r, floret_error *err)
{
    if (r->original) return true;
    floret_job job = FLORET_JOB(.ceiling = true, .count_branches = true);
    r->counted = benchmark_render(b, r->scene, &r->settings, job, err);
    if (!r->counted) return false;
    note_counts(r);
    return draw_maps(b, r, err);
}
