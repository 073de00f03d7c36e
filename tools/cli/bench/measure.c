/* Measuring rows: first check the picture, then count, then time. Each is a render of its own. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>

static const uint32_t compared_layers =
    FLORET_LAYER_BIT(FLORET_LAYER_PICTURE) | FLORET_LAYER_BIT(FLORET_LAYER_DEPTH);

static bool on_progress(void *user, double done)
{
    bench *b = user;
    return progress_show(&b->progress, fmin(1, (b->work_done + done) / b->work_total));
}

floret_result *bench_render(bench *b, const floret_scene *scene, const floret_settings *settings,
                            floret_job job, floret_error *err)
{
    job.on_progress = on_progress;
    job.user = b;
    job.resources = true; /* for all renders alike, so that they share their pipelines */
    floret_result *result = floret_render(b->renderer, scene, settings, &job, err);
    b->work_done++;
    return result;
}

/* The trace pass is the last, and the one whose resources matter. */
static const floret_pass *trace_pass(const floret_result *result)
{
    const floret_pass *second = floret_result_pass(result, 1);
    return second ? second : floret_result_pass(result, 0);
}

enum { GPU_MS, CONE_MS, TRACE_MS, IDLE_MS, WALL_MS, NO_STORES_MS, TIME_KINDS };

/* `times` points into an array of TIME_KINDS runs of b->repeats. */
static bool time_once(bench *b, row *r, bool also_without_stores, double *times, floret_error *err)
{
    double started = now_seconds();
    floret_result *result = bench_render(b, r->scene, &r->settings, FLORET_JOB(.layers = 0), err);
    if (!result) return false;
    times[WALL_MS * b->repeats] = 1e3 * (now_seconds() - started);
    times[GPU_MS * b->repeats] = result->gpu_ms;
    r->figures.bytes_written = result->bytes_written;
    times[IDLE_MS * b->repeats] = result->idle_ms;
    times[TRACE_MS * b->repeats] = trace_pass(result)->gpu_ms;
    times[CONE_MS * b->repeats] =
        floret_result_pass(result, 1) ? floret_result_pass(result, 0)->gpu_ms : NAN;
    floret_result_destroy(&result);
    if (!also_without_stores) return true;
    result = bench_render(b, r->scene, &r->settings, FLORET_JOB(.skip_stores = true), err);
    if (!result) return false;
    times[NO_STORES_MS * b->repeats] = result->gpu_ms;
    floret_result_destroy(&result);
    return true;
}

static void note_times(row *r, double *times, size_t repeats)
{
    summary of[TIME_KINDS];
    for (size_t kind = 0; kind < TIME_KINDS; kind++)
        of[kind] = summarise(times + kind * repeats, repeats);
    r->time = isnan(of[GPU_MS].median) ? of[WALL_MS] : of[GPU_MS];
    figures *f = &r->figures;
    f->gpu_ms = of[GPU_MS].median;
    f->spread_ms = r->time.spread;
    f->cone_ms = of[CONE_MS].median;
    f->trace_ms = of[TRACE_MS].median;
    f->idle_ms = of[IDLE_MS].median;
    f->wall_ms = of[WALL_MS].median;
    f->no_stores_ms = of[NO_STORES_MS].median;
    double pixels = (double)r->settings.region.width * r->settings.region.height;
    f->rate = f->evaluations * pixels / f->gpu_ms * 1e3;
    f->ceiling_share = f->rate / f->ceiling;
    f->bandwidth = f->bytes_written / f->gpu_ms * 1e3;
}

bool time_rivals(bench *b, row *rows, size_t count, bool also_without_stores, floret_error *err)
{
    size_t a_row = TIME_KINDS * b->repeats;
    double *times = calloc(count * a_row, sizeof *times);
    if (!times) return FAIL(err, "out of memory");
    bool ok = true;
    /* Warm up for long enough that the GPU reaches its full clock. */
    double warm_at = now_seconds() + 0.3, work_before = b->work_done;
    for (size_t i = 0; ok && (i < count || now_seconds() < warm_at); i++) {
        ok = time_once(b, &rows[i % count], also_without_stores, times, err);
        b->work_done = work_before;
    }
    for (size_t round = 0; ok && round < b->repeats; round++) {
        for (size_t turn = 0; ok && turn < count; turn++) {
            size_t i = (turn + round) % count; /* each round starts at another row */
            ok = time_once(b, &rows[i], also_without_stores, times + i * a_row + round, err);
        }
    }
    for (size_t i = 0; ok && i < count; i++)
        note_times(&rows[i], times + i * a_row, b->repeats);
    free(times);
    return ok;
}

/* `single` 8x8 with the row's own samples, and with those of --reference. */
typedef struct references {
    floret_result *plain, *converged;
} references;

static void references_destroy(references *against)
{
    floret_result_destroy(&against->plain);
    floret_result_destroy(&against->converged);
}

static bool render_references(bench *b, const row *r, references *against, floret_error *err)
{
    const floret_settings *s = &r->settings;
    floret_settings single = FLORET_SETTINGS(.width = s->width, .height = s->height,
                                             .region = s->region, .path = FLORET_PATH_SINGLE);
    floret_job job = FLORET_JOB(.layers = compared_layers);
    references_destroy(against);
    against->plain = bench_render(b, r->scene, &single, job, err);
    if (!against->plain || b->reference_samples == 0) return against->plain != NULL;
    floret_scene *many = floret_scene_copy(r->scene, err);
    if (many && floret_scene_set_numbers(many, "samples", &b->reference_samples, 1, err) &&
        floret_scene_set(many, "film.aa", "lds", err))
        against->converged = bench_render(b, many, &single, job, err);
    floret_scene_destroy(&many);
    return against->converged != NULL;
}

static bool check_picture(bench *b, row *r, const references *against, floret_error *err)
{
    floret_result *result =
        bench_render(b, r->scene, &r->settings, FLORET_JOB(.layers = compared_layers), err);
    if (!result) return false;
    double fov[4];
    floret_scene_get_numbers(r->scene, "camera.fov", fov, NULL);
    agreement a = compare_results(against->plain, result, fov[0]);
    /* In a tiny image, one or two pixels would be over any share. */
    double slack = 2.0 / r->settings.region.width / r->settings.region.height;
    r->agrees = a.swapped <= 0.0005 + slack && a.moved <= 0.005 + slack && a.psnr >= 30;
    const floret_pass *pass = trace_pass(result);
    r->figures = (figures){.swapped = a.swapped,
                           .moved = a.moved,
                           .psnr = fmin(a.psnr, 99),
                           .reference_psnr = NAN,
                           .registers = pass->registers,
                           .shared_bytes = pass->shared_bytes,
                           .spill_bytes = pass->spill_bytes,
                           .occupancy = pass->occupancy};
    if (against->converged)
        r->figures.reference_psnr =
            fmin(compare_results(against->converged, result, fov[0]).psnr, 99);
    if (b->keeps_images)
        r->picture = thumbnail_shrink(floret_result_layer(result, FLORET_LAYER_PICTURE));
    floret_result_destroy(&result);
    return true;
}

static bool count_work(bench *b, row *r, floret_error *err)
{
    floret_job job = FLORET_JOB(.ceiling = true);
    if (b->keeps_images) job.layers = FLORET_LAYER_BIT(FLORET_LAYER_STEPS);
    const floret_device *device = floret_renderer_device(b->renderer);
    if (b->keeps_images &&
        (r->settings.layout.width ? device->has_ballots : device->has_fragment_ballots))
        job.layers |= FLORET_LAYER_BIT(FLORET_LAYER_LANES) | FLORET_LAYER_BIT(FLORET_LAYER_WASTE);
    floret_result *result = bench_render(b, r->scene, &r->settings, job, err);
    if (!result) return false;
    figures *f = &r->figures;
    f->evaluations = total_evaluations(result);
    f->cone_evaluations = result->cone_evaluations;
    f->primary_evaluations = result->primary_evaluations;
    f->lighting_evaluations = result->lighting_evaluations;
    f->ceiling = result->ceiling;
    f->lane_use = result->lane_use;
    f->loop_lane_use = result->loop_lane_use;
    f->barrier_wait = r->settings.path == FLORET_PATH_LDS ? result->barrier_wait : NAN;
    f->store_segments = result->store_segments;

    floret_image *steps = thumbnail_shrink(floret_result_layer(result, FLORET_LAYER_STEPS));
    floret_image *march = steps ? floret_sum_steps(steps, FLORET_COUNT_MARCH, NULL) : NULL;
    r->steps = thumbnail_shrink(march);
    r->waste = thumbnail_shrink(floret_result_layer(result, FLORET_LAYER_WASTE));
    r->lanes = thumbnail_crop(floret_result_layer(result, FLORET_LAYER_LANES));
    thumbnail_destroy(&steps);
    floret_image_destroy(&march);
    floret_result_destroy(&result);
    return true;
}

static bool same_view(const row *a, const row *b)
{
    return strcmp(a->scene_variant, b->scene_variant) == 0 &&
           a->settings.width == b->settings.width && a->settings.height == b->settings.height &&
           memcmp(&a->settings.region, &b->settings.region, sizeof(floret_rect)) == 0;
}

static bool inspect_rivals(bench *b, row *rows, size_t count, floret_error *err)
{
    references against = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        if (i == 0 || !same_view(&rows[i - 1], &rows[i]))
            ok = render_references(b, &rows[i], &against, err);
        ok = ok && check_picture(b, &rows[i], &against, err) && count_work(b, &rows[i], err);
    }
    references_destroy(&against);
    return ok;
}

/* The fastest row that has no rank takes the next one, with all that are within its noise. A row
 * whose picture is wrong gets none. */
static void rank_rivals(row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++)
        rows[i].figures.rank = NAN;
    for (size_t ranked = 0;;) {
        row *leader = NULL;
        for (row *r = rows; r < rows + count; r++)
            if (r->agrees && isnan(r->figures.rank) &&
                (!leader || r->time.median < leader->time.median))
                leader = r;
        if (!leader) return;
        leader->figures.rank = (double)++ranked;
        for (row *r = rows; r < rows + count; r++) {
            if (!r->agrees || !isnan(r->figures.rank) || !within_noise(r->time, leader->time))
                continue;
            r->figures.rank = leader->figures.rank;
            r->tied = leader->tied = true;
            ranked++;
        }
    }
}

bool measure_rows(bench *b, floret_error *err)
{
    b->work_total = (double)(b->row_count * (2 * b->repeats + 2));
    for (size_t first = 0, count; first < b->row_count; first += count) {
        count = count_rivals(b, first);
        row *rows = &b->rows[first];
        if (!inspect_rivals(b, rows, count, err) || !time_rivals(b, rows, count, true, err))
            return false;
        rank_rivals(rows, count);
    }
    return true;
}
