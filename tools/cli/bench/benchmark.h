/* What `floret bench` and `floret tune` measure: a list of rows, each a scene with its settings. */
#ifndef FLORET_CLI_BENCHMARK_H
#define FLORET_CLI_BENCHMARK_H

#include "dump.h"
#include "file_set.h"
#include "progress.h"
#include "queries.h"
#include "statistics.h"
#include "user_shaders.h"

#include <floret.h>

enum { MAX_ROWS = 1024 };

/* What was not measured is NaN. The table in columns.c says what each member means. */
typedef struct row_stats {
    double rank, time_ratio, picture_number, baseline_ratio;
    double gpu_ms, spread_ms, cone_ms, trace_ms, denoise_ms, idle_ms, wall_ms;
    double evaluations, cone_evaluations, primary_evaluations, lighting_evaluations;
    double lane_steps, loop_lane_steps, eval_rate, peak_eval_rate, peak_fraction;
    double lane_use_all, cone_lane_use, lane_use, normal_lane_use, occlusion_lane_use,
        shadow_lane_use, bounce_lane_use, glow_lane_use;
    double barrier_share, barrier_wait, loop_lane_use, branch_coherence;
    double registers, shared_bytes, spill_bytes, occupancy;
    double bytes_written, bandwidth, store_segments, no_stores_ms;
    double swapped, moved, grazing, psnr, reference_psnr;
} row_stats;

typedef struct row {
    floret_scene *scene; /* Owned by a row that is in a benchmark. */
    size_t scene_number; /* Rows with the same number are adjacent, and are reported together. */
    char variant[256];   /* What --vary set, as "key=value key=value". */
    char scene_variant[256];  /* Only the scene's keys among those, and not the settings. */
    floret_settings settings; /* With every default filled in. */
    row_stats stats;
    summary time; /* In milliseconds: the GPU's, or the host's on a device without timestamps. */
    bool agrees;  /* Its picture matches that of the path single. */
    bool tied;    /* It shares its rank with another row. */
    /* It ran faster than the peak evaluation rate allows, so one of the two times is wrong. */
    bool exceeds_ceiling;
    /* Only rows with the same number, which counts from 1 in each scene, are ranked together. */
    size_t picture_number;
    uint32_t visible_shortcuts; /* The FLORET_SHORTCUT_ bits that ran and changed its picture. */
    uint64_t work_hash;         /* Equal for rows that ran the same pipelines on the same inputs. */
    /* An earlier row that ran the same pipelines on the same inputs, or NULL. A row that has one
     * copies its statistics, and is neither counted nor timed. */
    const struct row *original;
    floret_result *counted; /* The row's counts, without layers. Owned. */
    /* The patch of pixels that most subgroups cover. Zeros if there is none, or it is not known. */
    floret_extent subgroup_shape;
    /* Thumbnails for the HTML report, or NULL. */
    floret_image *picture, *steps, *waste, *lanes;
} row;

typedef struct benchmark {
    floret_renderer *renderer;
    file_set files;       /* The reports, and the files that the scenes were made from. */
    user_shaders shaders; /* Owns the shaders that the rows' settings point to. */
    dump_folder dump;
    row *rows;
    size_t row_count;
    size_t repeats;           /* Timed renders per row. */
    double reference_samples; /* Of the converged reference picture, or zero for none. */
    bool keeps_images;        /* The rows get thumbnails. */
    const char *dump_prefix;  /* Starts the names of the present render's dump, or is NULL. */
    progress progress;
    double work_done, work_total; /* In renders. */
} benchmark;

/* The rows of one scene. */
typedef struct row_span {
    row *first, *end; /* The end is not included. */
} row_span;

/* Returns the row whose counts and thumbnails stand for this one. */
static inline const row *original_of(const row *r)
{
    return r->original ? r->original : r;
}

/* Returns settings with a size at which a frame fills the device and still ends soon. */
floret_settings settings_for_device(const floret_device *device);

/* Adds a row with a copy of the scene and with the settings resolved, unless it is there
 * already. */
bool benchmark_add_row(benchmark *b, const row *wanted, floret_error *err);
void benchmark_clear_rows(benchmark *b);

/* Moves on to the next scene's rows, or returns false after the last. `rows` starts as {0}. */
bool next_scene(const benchmark *b, row_span *rows);

/* Renders once, and counts that as progress. Ctrl-C cancels it. With a `dump_prefix`, it also
 * writes the shaders. */
floret_result *benchmark_render(benchmark *b, const floret_scene *scene,
                                const floret_settings *settings, floret_job job, floret_error *err);

/* Returns note `index` on what could not be measured, or NULL past the last one. */
const char *benchmark_note(const benchmark *b, size_t index);

#endif
