/* What `floret bench` and `floret tune` measure: a list of rows, each a scene with its settings. */
#ifndef FLORET_CLI_BENCHMARK_H
#define FLORET_CLI_BENCHMARK_H

#include "file_set.h"
#include "progress.h"
#include "queries.h"
#include "statistics.h"

#include <floret.h>

enum { MAX_ROWS = 1024 };

/* What was not measured is NaN. The table in columns.c says what each member means. */
typedef struct row_stats {
    double rank, gpu_ms, spread_ms, cone_ms, trace_ms, idle_ms, wall_ms;
    double evaluations, cone_evaluations, primary_evaluations, lighting_evaluations;
    double eval_rate, peak_eval_rate, peak_fraction, lane_use, loop_lane_use, lane_use_all,
        barrier_wait;
    double registers, shared_bytes, spill_bytes, occupancy;
    double bytes_written, bandwidth, store_segments, no_stores_ms;
    double swapped, moved, psnr, reference_psnr;
} row_stats;

typedef struct row {
    floret_scene *scene;      /* Owned by a row that is in a benchmark. */
    size_t scene_number;      /* Rows with the same number are adjacent, and are ranked together. */
    char variant[256];        /* What --vary set, as "key=value key=value". */
    char scene_variant[256];  /* The same without the settings, which leaves the scene's keys. */
    floret_settings settings; /* Resolved. */
    row_stats stats;
    summary time; /* In milliseconds: the GPU's, or the host's on a device without timestamps. */
    bool agrees;  /* Its picture matches that of the path single. */
    bool tied;    /* It shares its rank with another row. */
    /* Thumbnails for the HTML report, or NULL. */
    floret_image *picture, *steps, *waste, *lanes;
} row;

typedef struct benchmark {
    floret_renderer *renderer;
    file_set files; /* The reports, and the files that the scenes were made from. */
    row *rows;
    size_t row_count;
    size_t repeats;           /* Timed renders per row. */
    double reference_samples; /* Of the converged reference picture, or zero for none. */
    bool keeps_images;        /* The rows get thumbnails. */
    progress progress;
    double work_done, work_total; /* In renders. */
} benchmark;

/* Returns settings with a size at which a frame fills the device and still ends soon. */
floret_settings settings_for_device(const floret_device *device);

/* Adds a row with a copy of the scene and with the settings resolved, unless it is there already.
 */
bool benchmark_add_row(benchmark *b, const row *wanted, floret_error *err);
void benchmark_clear_rows(benchmark *b);

/* Returns how many rows from `first` on have the same scene as that one. */
size_t count_scene_rows(const benchmark *b, size_t first);

/* Renders once, and counts that as progress. Ctrl-C cancels it. */
floret_result *benchmark_render(benchmark *b, const floret_scene *scene,
                                const floret_settings *settings, floret_job job, floret_error *err);

/* Returns note `index` on what this device cannot measure, or NULL past the last one. */
const char *benchmark_note(const benchmark *b, size_t index);

#endif
