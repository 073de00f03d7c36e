/* floret bench and floret tune: rows of rivals, their measurement, and the reports. */
#ifndef FLORET_CLI_BENCH_H
#define FLORET_CLI_BENCH_H

#include "commands.h"
#include "file_set.h"

enum { MAX_ROWS = 1024, MAX_REPEATS = 1000 };

/* ---- statistics.c ---- */

typedef struct summary {
    double median;
    double spread; /* between the quartiles */
} summary;

/* Sorts the values. NaN if any is. */
summary summarise(double *values, size_t count);

/* Whether two times differ by no more than they vary. */
bool within_noise(summary a, summary b);

typedef struct agreement {
    double swapped, moved; /* shares of the pixels: hit against miss; over four pixel widths */
    double psnr;           /* dB; infinite for equal pictures */
} agreement;

/* Both results hold the picture and the depth. */
agreement compare_results(const floret_result *a, const floret_result *b, double fov_degrees);

/* ---- rows.c ---- */

/* A figure that was not measured is NaN. columns.c says what each means. */
typedef struct figures {
    double rank, gpu_ms, spread_ms, cone_ms, trace_ms, idle_ms, wall_ms;
    double evaluations, cone_evaluations, primary_evaluations, lighting_evaluations;
    double rate, ceiling, ceiling_share, lane_use, loop_lane_use, barrier_wait;
    double registers, shared_bytes, spill_bytes, occupancy;
    double bytes_written, bandwidth, store_segments, no_stores_ms;
    double swapped, moved, psnr, reference_psnr;
} figures;

typedef struct row {
    floret_scene *scene;
    size_t scene_number; /* rows with the same number are rivals */
    /* The varied keys as "key=value key=value", and those of them that are scene keys. */
    char variant[256], scene_variant[256];
    floret_settings settings; /* resolved */
    figures figures;
    summary time; /* the GPU's, or the host's where that is all there is */
    bool agrees;
    bool tied; /* shares its rank */
    /* Small copies for the HTML report; NULL where there is none. */
    floret_image *picture, *steps, *waste, *lanes;
} row;

typedef struct bench {
    const arguments *args;
    floret_renderer *renderer;
    file_set files; /* the reports, and what the scenes were made from */
    row *rows;
    size_t row_count;
    size_t repeats;
    double reference_samples; /* or zero */
    bool keeps_images;
    progress progress;
    double work_done, work_total; /* in renders */
} bench;

/* A size at which a frame fills the device and still ends soon. */
floret_settings settings_for_device(const floret_device *device);

/* One row for each scene, variant, path and layout that the arguments ask for. */
bool rows_create(bench *b, floret_error *err);
/* Adds a row with a copy of the scene and the settings resolved, unless it is there already. */
bool rows_add(bench *b, const row *wanted, floret_error *err);
void rows_destroy(bench *b);
/* The number of rows from `first` that are its rivals, itself included. */
size_t count_rivals(const bench *b, size_t first);

/* ---- measure.c ---- */

/* One render, counted as progress. Ctrl-C cancels it. */
floret_result *bench_render(bench *b, const floret_scene *scene, const floret_settings *settings,
                            floret_job job, floret_error *err);
/* Times rows in turn, round after round, so that a drifting clock treats them alike. */
bool time_rivals(bench *b, row *rows, size_t count, bool also_without_stores, floret_error *err);
/* Fills in every figure of every row. */
bool measure_rows(bench *b, floret_error *err);

/* ---- thumbnails.c: the results are freed by thumbnail_destroy, and NULL passes through ---- */

floret_image *thumbnail_shrink(const floret_image *image);
floret_image *thumbnail_crop(const floret_image *image);
void thumbnail_destroy(floret_image **image);

/* ---- columns.c ---- */

typedef enum column_table { TABLE_TIME, TABLE_WORK, TABLE_MEMORY, TABLE_COUNT } column_table;

typedef struct column {
    const char *key;   /* in JSON and CSV */
    const char *title; /* on screen */
    column_table table;
    size_t offset; /* in figures */
    double scale;  /* on screen */
    int decimals;
    const char *missing;
    const char *meaning;
} column;

extern const column columns[]; /* ends in a row of zeros */
extern const char *const table_titles[TABLE_COUNT];

typedef struct cell {
    char text[400];
} cell;

double column_value(const column *c, const row *r);
cell column_cell(const column *c, const row *r);
/* Tells a row from its rivals: "two-pass 8x8 order=morton". */
cell row_label(const row *r);
/* What the device could not measure, in turn; then NULL. */
const char *bench_note(const bench *b, size_t index);

/* ---- Reports ---- */

void report_table(const bench *b, FILE *stream);
bool report_json(const bench *b, FILE *stream, floret_error *err);
void report_csv(const bench *b, FILE *stream);
bool report_html(const bench *b, FILE *stream, floret_error *err);

/* ---- kernels.c ---- */

typedef struct sum_trial {
    bool is_histogram;
    floret_sum_method method;
    uint32_t threads, items;
    summary time;
    bool correct;
} sum_trial;

enum { MAX_SUM_TRIALS = 64 };

/* Times the reduction at each setting, and checks it against the CPU's sum. With `all_methods`
 * false, only the method that frames use. Returns the number of trials, or 0. */
size_t try_reductions(bench *b, bool all_methods, sum_trial trials[MAX_SUM_TRIALS],
                      floret_error *err);
/* floret bench --kernels. `json` may be NULL. */
bool bench_kernels(bench *b, FILE *json, floret_error *err);

#endif
