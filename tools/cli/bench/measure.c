#include "measure.h"

#include "errors.h"
#include "queries.h"
#include "statistics.h"
#include "sys_clock.h"
#include "thumbnails.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const uint32_t compared_layers =
    FLORET_LAYER_BIT(FLORET_LAYER_PICTURE) | FLORET_LAYER_BIT(FLORET_LAYER_DEPTH);

/* Returns the pass of that name, or one whose figures are all NaN if no such pass ran. */
static floret_pass find_pass(const floret_result *result, const char *name)
{
    const floret_pass *pass;
    for (size_t i = 0; (pass = floret_result_pass(result, i)); i++)
        if (strcmp(pass->name, name) == 0) return *pass;
    return (floret_pass){.name = name,
                         .gpu_ms = NAN,
                         .registers = NAN,
                         .shared_bytes = NAN,
                         .spill_bytes = NAN,
                         .occupancy = NAN};
}

enum { GPU_MS, CONE_MS, TRACE_MS, IDLE_MS, WALL_MS, NO_STORES_MS, TIME_KINDS };

/* Stores one time of each kind, b->repeats elements apart, starting at `times`. */
static bool time_once(benchmark *b, row *r, bool also_without_stores, double *times,
                      floret_error *err)
{
    double started = sys_now_seconds();
    floret_result *result =
        benchmark_render(b, r->scene, &r->settings, FLORET_JOB(.layers = 0), err);
    if (!result) return false;
    times[WALL_MS * b->repeats] = 1e3 * (sys_now_seconds() - started);
    times[GPU_MS * b->repeats] = result->gpu_ms;
    r->stats.bytes_written = result->bytes_written;
    times[IDLE_MS * b->repeats] = result->idle_ms;
    times[TRACE_MS * b->repeats] = find_pass(result, "trace").gpu_ms;
    times[CONE_MS * b->repeats] = find_pass(result, "cone").gpu_ms;
    floret_result_destroy(&result);
    if (!also_without_stores) return true;
    result = benchmark_render(b, r->scene, &r->settings, FLORET_JOB(.skip_stores = true), err);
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
    row_stats *f = &r->stats;
    f->gpu_ms = of[GPU_MS].median;
    f->spread_ms = r->time.spread;
    f->cone_ms = of[CONE_MS].median;
    f->trace_ms = of[TRACE_MS].median;
    f->idle_ms = of[IDLE_MS].median;
    f->wall_ms = of[WALL_MS].median;
    f->no_stores_ms = of[NO_STORES_MS].median;
    double pixels = (double)r->settings.region.width * r->settings.region.height;
    f->eval_rate = f->evaluations * pixels / f->gpu_ms * 1e3;
    f->peak_fraction = f->eval_rate / f->peak_eval_rate;
    f->bandwidth = f->bytes_written / f->gpu_ms * 1e3;
}

bool time_interleaved(benchmark *b, row *rows, size_t count, bool also_without_stores,
                      floret_error *err)
{
    size_t times_per_row = TIME_KINDS * b->repeats;
    double *times = calloc(count * times_per_row, sizeof *times);
    if (!times) return FAIL(err, "out of memory");
    bool ok = true;
    /* Warm up for long enough that the GPU reaches its full clock. */
    double warm_at = sys_now_seconds() + 0.3, work_before = b->work_done;
    for (size_t i = 0; ok && (i < count || sys_now_seconds() < warm_at); i++) {
        ok = time_once(b, &rows[i % count], also_without_stores, times, err);
        b->work_done = work_before;
    }
    for (size_t round = 0; ok && round < b->repeats; round++) {
        for (size_t turn = 0; ok && turn < count; turn++) {
            size_t i = (turn + round) % count; /* each round starts at another row */
            ok =
                time_once(b, &rows[i], also_without_stores, times + i * times_per_row + round, err);
        }
    }
    for (size_t i = 0; ok && i < count; i++)
        note_times(&rows[i], times + i * times_per_row, b->repeats);
    free(times);
    return ok;
}

/* What a row's picture is compared with: the path single at the row's own number of samples, and
 * at the number that --reference gives, all of them taken and none filtered. */
typedef struct references {
    floret_result *plain, *converged;
} references;

static void references_destroy(references *against)
{
    floret_result_destroy(&against->plain);
    floret_result_destroy(&against->converged);
}

static bool render_references(benchmark *b, const row *r, references *against, floret_error *err)
{
    const floret_settings *s = &r->settings;
    floret_settings single = FLORET_SETTINGS(.width = s->width, .height = s->height,
                                             .region = s->region, .path = FLORET_PATH_SINGLE);
    floret_job job = FLORET_JOB(.layers = compared_layers);
    references_destroy(against);
    against->plain = benchmark_render(b, r->scene, &single, job, err);
    if (!against->plain || b->reference_samples == 0) return against->plain != NULL;
    floret_scene *many = floret_scene_copy(r->scene, err);
    if (!many) return false;
    bool ok = floret_scene_set_numbers(many, "samples", &b->reference_samples, 1, err);
    if (ok) ok = floret_scene_set(many, "film.aa", "lds", err);
    if (ok) ok = floret_scene_set(many, "film.denoise", "off", err);
    if (ok) ok = floret_scene_set(many, "film.noise", "0", err);
    if (ok) against->converged = benchmark_render(b, many, &single, job, err);
    floret_scene_destroy(&many);
    return against->converged != NULL;
}

/* How far a picture may differ from that of the path single. columns.c tells the user. */
static const double max_swapped = 0.0005, max_moved = 0.005, min_psnr = 30;

static bool check_picture(benchmark *b, row *r, const references *against, floret_error *err)
{
    floret_result *result =
        benchmark_render(b, r->scene, &r->settings, FLORET_JOB(.layers = compared_layers), err);
    if (!result) return false;
    double fov = scene_number(r->scene, "camera.fov");
    agreement a = compare_results(against->plain, result, fov);
    /* In a tiny image, one or two pixels would be over any share. */
    double slack = 2.0 / r->settings.region.width / r->settings.region.height;
    r->agrees =
        a.swapped <= max_swapped + slack && a.moved <= max_moved + slack && a.psnr >= min_psnr;
    floret_pass trace = find_pass(result, "trace");
    r->stats = (row_stats){.swapped = a.swapped,
                           .moved = a.moved,
                           .psnr = fmin(a.psnr, 99),
                           .reference_psnr = NAN,
                           .registers = trace.registers,
                           .shared_bytes = trace.shared_bytes,
                           .spill_bytes = trace.spill_bytes,
                           .occupancy = trace.occupancy};
    if (against->converged)
        r->stats.reference_psnr = fmin(compare_results(against->converged, result, fov).psnr, 99);
    if (b->keeps_images)
        r->picture = thumbnail_shrink(floret_result_layer(result, FLORET_LAYER_PICTURE));
    floret_result_destroy(&result);
    return true;
}

static bool count_work(benchmark *b, row *r, floret_error *err)
{
    floret_job job = FLORET_JOB(.ceiling = true);
    if (b->keeps_images) job.layers = FLORET_LAYER_BIT(FLORET_LAYER_STEPS);
    const floret_device *device = floret_renderer_device(b->renderer);
    bool is_compute = r->settings.layout.width != 0;
    bool has_ballots = is_compute ? device->has_ballots : device->has_fragment_ballots;
    if (b->keeps_images && has_ballots)
        job.layers |= FLORET_LAYER_BIT(FLORET_LAYER_LANES) | FLORET_LAYER_BIT(FLORET_LAYER_WASTE);
    floret_result *result = benchmark_render(b, r->scene, &r->settings, job, err);
    if (!result) return false;
    row_stats *f = &r->stats;
    f->evaluations = total_evaluations(result);
    f->cone_evaluations = result->cone_evaluations;
    f->primary_evaluations = result->primary_evaluations;
    f->lighting_evaluations = result->lighting_evaluations;
    f->peak_eval_rate = result->ceiling;
    f->lane_use = result->lane_use;
    f->lane_use_all = result->lane_use_all;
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

static bool inspect_rows(benchmark *b, row *rows, size_t count, floret_error *err)
{
    references against = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        if (i == 0 || !same_view(&rows[i - 1], &rows[i]))
            ok = render_references(b, &rows[i], &against, err);
        if (ok) ok = check_picture(b, &rows[i], &against, err);
        if (ok) ok = count_work(b, &rows[i], err);
    }
    references_destroy(&against);
    return ok;
}

/* The fastest row that has no rank takes the next one, with all that are within its noise. A row
 * whose picture is wrong gets none. */
static void rank_rows(row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++)
        rows[i].stats.rank = NAN;
    for (size_t ranked = 0;;) {
        row *leader = NULL;
        for (row *r = rows; r < rows + count; r++)
            if (r->agrees && isnan(r->stats.rank) &&
                (!leader || r->time.median < leader->time.median))
                leader = r;
        if (!leader) return;
        leader->stats.rank = (double)++ranked;
        for (row *r = rows; r < rows + count; r++) {
            if (!r->agrees || !isnan(r->stats.rank) || !within_noise(r->time, leader->time))
                continue;
            r->stats.rank = leader->stats.rank;
            r->tied = leader->tied = true;
            ranked++;
        }
    }
}

bool measure_rows(benchmark *b, floret_error *err)
{
    b->work_total = (double)(b->row_count * (2 * b->repeats + 2));
    for (size_t first = 0, count; first < b->row_count; first += count) {
        count = count_scene_rows(b, first);
        row *rows = &b->rows[first];
        if (!inspect_rows(b, rows, count, err)) return false;
        if (!time_interleaved(b, rows, count, true, err)) return false;
        rank_rows(rows, count);
    }
    return true;
}
