#include "render/counts.h"

#include <math.h>

static const char *const work_names[FL_WORKS] = {
    [FL_WORK_CONES] = "cones",         [FL_WORK_BARRIER] = "barrier",
    [FL_WORK_PRIMARY] = "primary",     [FL_WORK_NORMALS] = "normals",
    [FL_WORK_OCCLUSION] = "occlusion", [FL_WORK_SHADOWS] = "shadows",
    [FL_WORK_BOUNCES] = "bounces",     [FL_WORK_GLOW] = "glow"};

static floret_work read_work(const struct fl_render_counters *counters, int kind, double pixels,
                             count_level level)
{
    const uint64_t *row = counters->lane_totals[kind];
    /* Dividing by NaN marks what was not counted. */
    double for_evaluations = level >= COUNTED_EVALUATIONS ? pixels : NAN;
    double for_lanes = level >= COUNTED_LANES ? pixels : NAN;
    return (floret_work){.name = work_names[kind],
                         .evaluations = (double)row[FL_COLUMN_EVALUATIONS] / for_evaluations,
                         .lane_steps = (double)row[FL_COLUMN_LANE_STEPS] / for_lanes,
                         .loop_passes = (double)row[FL_COLUMN_LOOP_PASSES] / for_evaluations,
                         .loop_lane_steps = (double)row[FL_COLUMN_LOOP_LANE_STEPS] / for_lanes};
}

static double coherence_of(const uint64_t *row)
{
    return row[FL_COLUMN_EXECUTIONS]
               ? 1 - (double)row[FL_COLUMN_DISAGREEMENTS] / (double)row[FL_COLUMN_EXECUTIONS]
               : 1;
}

static void read_work_stats(floret_result *stats, const struct fl_render_counters *counters,
                            double pixels, count_level level)
{
    floret_work totals[FL_WORKS], all = {0};
    for (int kind = 0; kind < FL_WORKS; kind++) {
        totals[kind] = read_work(counters, kind, 1, level);
        all.evaluations += totals[kind].evaluations;
        all.lane_steps += totals[kind].lane_steps;
    }
    floret_work cones = totals[FL_WORK_CONES], primary = totals[FL_WORK_PRIMARY];
    stats->cone_evaluations = cones.evaluations / pixels;
    stats->primary_evaluations = primary.evaluations / pixels;
    stats->lighting_evaluations =
        (all.evaluations - cones.evaluations - primary.evaluations) / pixels;
    /* Where nothing ran, such as a loop, these are 0/0: NaN. */
    stats->lane_use = primary.evaluations / primary.lane_steps;
    stats->loop_lane_use = primary.loop_passes / primary.loop_lane_steps;
    stats->lane_use_all = all.evaluations / all.lane_steps;
    stats->branch_coherence =
        level == COUNTED_LANES ? coherence_of(counters->lane_totals[FL_ROW_ALL_IFS]) : NAN;
}

double stats_samples_taken(const floret_result *stats)
{
    return isnan(stats->noisy_fraction) ? stats->samples : stats->mean_samples;
}

void stats_from_counters(floret_result *stats, const struct fl_render_counters *counters,
                         double rays, count_level level)
{
    double totals[FL_COUNTS], pixels = rays / stats->samples;
    for (size_t i = 0; i < FL_COUNTS; i++)
        totals[i] = level >= COUNTED_EVALUATIONS ? (double)counters->totals[i] : NAN;
    stats->hit_fraction = totals[FL_COUNT_HITS] / totals[FL_COUNT_RAYS];
    stats->mean_samples = totals[FL_COUNT_RAYS] / pixels;
    stats->noisy_fraction = NAN;
    if (counters->finished_pixels) {
        stats->mean_samples =
            (double)counters->finished_samples / (double)counters->finished_pixels;
        stats->noisy_fraction = (double)counters->noisy_pixels / (double)counters->finished_pixels;
    }
    stats->out_of_steps_fraction =
        (double)counters->out_of_steps / (pixels * stats_samples_taken(stats));
    stats->barrier_wait = totals[FL_COUNT_BARRIER_WAIT] / pixels;
    stats->store_segments = totals[FL_COUNT_SEGMENTS] / totals[FL_COUNT_SUBGROUPS];
    read_work_stats(stats, counters, pixels, level);
}

static int by_lost_lanes(const void *a, const void *b)
{
    const floret_branch *first = a, *second = b;
    if (first->lost_lanes != second->lost_lanes)
        return first->lost_lanes < second->lost_lanes ? 1 : -1;
    /* The strings lie in the order of the source, so this breaks ties by that order. */
    return (first->file > second->file) - (first->file < second->file);
}

/* Appends the file's name and the line's text, each with a terminating zero. */
static void add_strings(text *strings, const source *lines, source_line place)
{
    enum { MAX_TEXT_BYTES = 200 }; /* a minified shader is all on one line */
    const char *file = source_file(lines, place.file);
    const char *start = lines->text.data + place.offset;
    start += strspn(start, " \t");
    size_t length = trimmed_length(start, MIN(strcspn(start, "\n"), MAX_TEXT_BYTES));
    text_printf(strings, "%s%c%.*s%c", file, 0, (int)length, start, 0);
}

static bool read_branches(lane_counts *counts, const struct fl_render_counters *counters,
                          double pixels, const formula *f, floret_error *err)
{
    text strings = {0};
    for (size_t i = 0; i < MIN(f->branches.count, FL_MAX_COUNTED_BRANCHES); i++) {
        const uint64_t *row = counters->lane_totals[FL_ROW_FIRST_BRANCH + i];
        if (row[FL_COLUMN_EXECUTIONS] == 0) continue;
        source_line place = source_line_at(&f->whole, f->branches.items[i].line);
        add_strings(&strings, &f->whole, place);
        ARRAY_PUSH(&counts->branches,
                   (floret_branch){.line = (uint32_t)place.number,
                                   .is_loop = f->branches.items[i].is_loop,
                                   .executions = (double)row[FL_COLUMN_EXECUTIONS] / pixels,
                                   .coherence = coherence_of(row),
                                   .lost_lanes = (double)row[FL_COLUMN_LOST_LANES] / pixels});
    }
    strings.failed |= counts->branches.failed;
    const char *next = counts->strings = text_take(&strings, err);
    if (!next) return false;
    for (size_t i = 0; i < counts->branches.count; i++) {
        floret_branch *branch = &counts->branches.items[i];
        branch->file = next;
        branch->text = branch->file + strlen(branch->file) + 1;
        next = branch->text + strlen(branch->text) + 1;
    }
    ARRAY_SORT(&counts->branches, by_lost_lanes);
    return true;
}

bool lane_counts_read(lane_counts *counts, const struct fl_render_counters *counters, double pixels,
                      count_level level, const formula *f, floret_error *err)
{
    for (int kind = 0; level >= COUNTED_EVALUATIONS && kind < FL_WORKS; kind++)
        counts->work[kind] = read_work(counters, kind, pixels, level);
    return level < COUNTED_LANES || read_branches(counts, counters, pixels, f, err);
}

void lane_counts_free(lane_counts *counts)
{
    ARRAY_FREE(&counts->branches);
    free(counts->strings);
}
