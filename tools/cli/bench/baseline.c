#include "baseline.h"

#include "arrays.h"
#include "errors.h"
#include "labels.h"
#include "report_data.h"
#include "sys_files.h"

#include <math.h>
#include <string.h>

/* The members that identify a row. A member that one of two rows lacks is not compared, because
 * release 0.1 wrote only the first seven. */
static const char *const identity[] = {"scene",   "variant",   "path",       "layout",
                                       "order",   "shortcuts", "size",       "region",
                                       "samples", "block",     "relaxation", "march"};

static json_t *results_of(const baseline *old)
{
    return json_object_get(old->report, "results");
}

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

/* Returns the member's value, or NaN if that is not a number above zero. */
static double figure_of(const json_t *object, const char *key)
{
    double number = json_number_value(json_object_get(object, key));
    return number > 0 ? number : NAN;
}

bool baseline_open(baseline *old, const char *path, double fail_over_percent, floret_error *err)
{
    if (sys_file_is_special(path)) return REFUSE(err, "--baseline: %s is not a plain file", path);
    json_error_t problem;
    *old = (baseline){.path = path,
                      .report = json_load_file(path, 0, &problem),
                      .fail_over_percent = fail_over_percent};
    if (!old->report && json_error_code(&problem) == json_error_cannot_open_file)
        return REFUSE(err, "--baseline: %s", problem.text);
    if (!old->report)
        return REFUSE(err,
                      "--baseline: %s:%d: %s; expected the JSON as floret bench wrote it, in "
                      "UTF-8 with no byte order mark",
                      path, problem.line, problem.text);
    if (json_object_get(json_array_get(results_of(old), 0), "scene")) return true;
    return REFUSE(err,
                  "--baseline: %s has no \"results\" with a \"scene\"; expected the JSON that "
                  "floret bench writes",
                  path);
}

void baseline_close(baseline *old)
{
    json_decref(old->report);
    old->report = NULL;
}

void baseline_suggest_size(const baseline *old, floret_settings *settings)
{
    floret_settings_set(settings, "size", text_of(json_array_get(results_of(old), 0), "size"),
                        NULL);
}

/* Returns the first entry of `identity` in which the two rows differ, or NULL. The later that is,
 * the more alike the rows are. */
static const char *const *first_difference(const json_t *a, const json_t *b)
{
    for (const char *const *key = identity; key < identity + COUNT_OF(identity); key++) {
        const json_t *ours = json_object_get(a, *key), *theirs = json_object_get(b, *key);
        if (ours && theirs && !json_equal(ours, theirs)) return key;
    }
    return NULL;
}

/* Returns the baseline's row that matches `r`. If there is none, this returns NULL, and
 * `difference` names the member in which the most similar row differs. */
static const json_t *find_row(const baseline *old, const row *r, const char **difference)
{
    json_t *ours = row_settings_json(r), *theirs;
    const json_t *found = NULL;
    const char *const *nearest = identity;
    size_t index;
    json_array_foreach(results_of(old), index, theirs)
    {
        if (found || !json_object_get(theirs, "scene")) continue;
        const char *const *key = first_difference(ours, theirs);
        if (!key) found = theirs;
        if (key && key > nearest) nearest = key;
    }
    json_decref(ours);
    if (difference) *difference = *nearest;
    return found;
}

bool baseline_check_rows(const baseline *old, const benchmark *b, floret_error *err)
{
    const char *difference = NULL;
    for (size_t i = b->row_count; i-- > 0;)
        if (find_row(old, &b->rows[i], &difference)) return true;
    return REFUSE(err,
                  "--baseline: %s has none of this run's rows; for %s, %s, the nearest differs in "
                  "its \"%s\". Give the scenes and options of that run",
                  old->path, floret_scene_name(b->rows->scene), row_label(b->rows).text,
                  difference);
}

void baseline_compare(const baseline *old, benchmark *b)
{
    for (row *r = b->rows; r < b->rows + b->row_count; r++) {
        const json_t *theirs = find_row(old, r, NULL);
        double ratio = r->stats.gpu_ms / figure_of(theirs, "gpu_ms");
        /* One of the two devices may have no timestamps. */
        r->stats.baseline_ratio =
            isnan(ratio) ? r->stats.wall_ms / figure_of(theirs, "wall_ms") : ratio;
    }
}

/* The comparison with the baseline, summed over all the rows. */
typedef struct comparison {
    size_t compared, slower, wrong, with_other_scene, with_other_evaluations;
    double mean_ratio;  /* Geometric. */
    const row *slowest; /* The row with the highest ratio to its time in the baseline. */
} comparison;

static comparison compare_all(const baseline *old, const benchmark *b)
{
    comparison c = {0};
    double log_sum = 0;
    for (const row *r = b->rows; r < b->rows + b->row_count; r++) {
        double ratio = r->stats.baseline_ratio;
        c.wrong += !r->agrees;
        if (isnan(ratio)) continue;
        const json_t *theirs = find_row(old, r, NULL);
        const char *hash = text_of(theirs, "scene_hash");
        c.compared++;
        c.slower += ratio > 1 + old->fail_over_percent / 100;
        c.with_other_scene += hash[0] && strcmp(hash, scene_hash_of(r).digits) != 0;
        /* Devices round differently, which moves the count by far less than this. */
        c.with_other_evaluations +=
            fabs(r->stats.evaluations / figure_of(theirs, "evaluations_per_pixel") - 1) > 0.01;
        log_sum += log(ratio);
        if (!c.slowest || ratio > c.slowest->stats.baseline_ratio) c.slowest = r;
    }
    c.mean_ratio = exp(log_sum / (double)c.compared);
    return c;
}

void write_baseline_verdict(FILE *stream, const baseline *old, const benchmark *b)
{
    comparison c = compare_all(old, b);
    fprintf(stream, "Against %s, from %.100s, ", old->path, text_of(old->report, "device"));
    if (!c.slowest) {
        fputs("no row has a time to compare with.", stream);
        return;
    }
    fprintf(stream, "this run takes %.3g times as long", c.mean_ratio);
    if (c.compared > 1)
        fprintf(stream, " in the geometric mean of %zu rows. The worst is %s, %s, at %.3g",
                c.compared, floret_scene_name(c.slowest->scene), row_label(c.slowest).text,
                c.slowest->stats.baseline_ratio);
    fputc('.', stream);
    if (!isnan(old->fail_over_percent))
        fprintf(stream, " Rows more than %g%% slower: %zu.", old->fail_over_percent, c.slower);
    if (c.with_other_scene)
        fprintf(stream, " Rows whose scene has changed: %zu.", c.with_other_scene);
    if (c.with_other_evaluations)
        fprintf(stream, " Rows whose evaluations changed by over 1%%: %zu.",
                c.with_other_evaluations);
    if (c.compared < b->row_count)
        fprintf(stream, " Rows that the baseline lacks: %zu.", b->row_count - c.compared);
}

bool baseline_check_gate(const baseline *old, const benchmark *b, floret_error *err)
{
    if (!old->report || isnan(old->fail_over_percent)) return true;
    comparison c = compare_all(old, b);
    if (c.compared == 0) return FAIL(err, "--fail-over: %s has no time for any row", old->path);
    if (c.slower == 0 && c.wrong == 0) return true;
    return FAIL(err,
                "--fail-over: of %zu rows, %zu more than %g%% slower than in %s, and %zu wrong",
                b->row_count, c.slower, old->fail_over_percent, old->path, c.wrong);
}
