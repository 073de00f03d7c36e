#include "measure.h"

#include "errors.h"
#include "queries.h"
#include "statistics.h"
#include "sys_clock.h"

#include <math.h>
#include <stdlib.h>

enum {
    GPU_MS,
    CONE_MS,
    TRACE_MS,
    DENOISE_MS,
    IDLE_MS,
    WALL_MS,
    NO_STORES_MS,
    CEILING,
    FIGURE_KINDS
};

/* Stores one figure of each kind, b->repeats elements apart, starting at `figures`. */
static bool time_once(benchmark *b, row *r, double *figures, floret_error *err)
{
    if (r->original) return true;
    double started = sys_now_seconds();
    floret_result *result =
        benchmark_render(b, r->scene, &r->settings, FLORET_JOB(.layers = 0), err);
    if (!result) return false;
    figures[WALL_MS * b->repeats] = 1e3 * (sys_now_seconds() - started);
    figures[GPU_MS * b->repeats] = result->gpu_ms;
    r->stats.bytes_written = result->bytes_written;
    figures[IDLE_MS * b->repeats] = result->idle_ms;
    figures[TRACE_MS * b->repeats] = pass_named(result, "trace").gpu_ms;
    figures[CONE_MS * b->repeats] = pass_named(result, "cone").gpu_ms;
    figures[DENOISE_MS * b->repeats] = pass_named(result, "denoise").gpu_ms;
    floret_result_destroy(&result);
    if (!r->counted) return true;
    result = benchmark_render(b, r->scene, &r->settings, FLORET_JOB(.skip_stores = true), err);
    if (!result) return false;
    figures[NO_STORES_MS * b->repeats] = result->gpu_ms;
    floret_result_destroy(&result);
    figures[CEILING * b->repeats] = NAN;
    if (isnan(r->counted->ceiling)) return true;
    return floret_measure_ceiling(b->renderer, r->scene, r->counted, &figures[CEILING * b->repeats],
                                  err);
}

static void note_times(row *r, double *figures, size_t repeats)
{
    summary of[FIGURE_KINDS];
    for (size_t kind = 0; kind < FIGURE_KINDS; kind++)
        of[kind] = summarise(figures + kind * repeats, repeats);
    r->time = isnan(of[GPU_MS].median) ? of[WALL_MS] : of[GPU_MS];
    row_stats *stats = &r->stats;
    stats->gpu_ms = of[GPU_MS].median;
    stats->spread_ms = r->time.spread;
    stats->cone_ms = of[CONE_MS].median;
    stats->trace_ms = of[TRACE_MS].median;
    stats->denoise_ms = of[DENOISE_MS].median;
    stats->idle_ms = of[IDLE_MS].median;
    stats->wall_ms = of[WALL_MS].median;
    stats->no_stores_ms = of[NO_STORES_MS].median;
    stats->bandwidth = stats->bytes_written / stats->gpu_ms * 1e3;
    double pixels = (double)r->settings.region.width * r->settings.region.height;
    stats->eval_rate = stats->evaluations * pixels / stats->gpu_ms * 1e3;
    r->exceeds_ceiling = r->counted && stats->eval_rate > of[CEILING].median;
    stats->peak_eval_rate = r->exceeds_ceiling ? NAN : of[CEILING].median;
    stats->peak_fraction = stats->eval_rate / stats->peak_eval_rate;
}

bool time_interleaved(benchmark *b, row_span rows, floret_error *err)
{
    size_t count = (size_t)(rows.end - rows.first), per_row = FIGURE_KINDS * b->repeats;
    double *figures = calloc(count * per_row, sizeof *figures);
    if (!figures) return FAIL(err, "out of memory");
    bool ok = true;
    /* Warm up for long enough that the GPU reaches its full clock. */
    double warm_at = sys_now_seconds() + 0.3, work_before = b->work_done;
    for (size_t i = 0; ok && (i < count || sys_now_seconds() < warm_at); i++) {
        ok = time_once(b, &rows.first[i % count], figures, err);
        b->work_done = work_before;
    }
    for (size_t round = 0; ok && round < b->repeats; round++) {
        for (size_t turn = 0; ok && turn < count; turn++) {
            size_t i = (turn + round) % count; /* each round starts at another row */
            ok = time_once(b, &rows.first[i], figures + i * per_row + round, err);
        }
    }
    for (size_t i = 0; ok && i < count; i++) {
        row *r = &rows.first[i];
        if (r->original) {
            r->time = r->original->time;
            r->stats = r->original->stats;
        } else {
            note_times(r, figures + i * per_row, b->repeats);
        }
    }
    free(figures);
    return ok;
}
