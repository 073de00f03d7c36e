#include "verdict.h"

#include "labels.h"
#include "ranking.h"
#include "reasons.h"

#include <math.h>
#include <string.h>

enum { MAX_NAMED = 3 }; /* A sentence names this many rows, and counts the rest. */

typedef struct verdict {
    FILE *out;
    row_span rows;
    sorted_rows sorted;
    size_t rivals; /* the rows that show the leading picture, which come first in `sorted` */
} verdict;

/* Writes "A, B and C", or "A, B, C and 4 more". */
static void write_names(const verdict *v, const row *const *rows, size_t count,
                        const char *conjunction)
{
    size_t named = count == MAX_NAMED + 1 ? count : MAX_NAMED; /* "1 more" would save no room */
    for (size_t i = 0; i < count && i < named; i++) {
        if (i > 0 && i + 1 == count)
            fprintf(v->out, " %s ", conjunction);
        else if (i > 0)
            fputs(", ", v->out);
        fputs(short_label(rows[i], v->rows).text, v->out);
    }
    if (count > named) fprintf(v->out, " %s %zu more", conjunction, count - named);
}

static void write_speed(FILE *out, double time_ratio)
{
    if (time_ratio >= 2)
        fprintf(out, "takes %.1f times as long", time_ratio);
    else if (time_ratio >= 1)
        fprintf(out, "is %.*f%% slower", time_ratio < 1.03, 100 * (time_ratio - 1));
    else
        fprintf(out, "takes %.*f%% of the time", time_ratio < 0.03, 100 * time_ratio);
}

/* Returns how many rows of the picture that starts at sorted row `first` share its first place. */
static size_t count_winners(const verdict *v, size_t first)
{
    const row *const *rows = v->sorted.rows + first;
    size_t rivals = count_rivals(v->rows, rows[0]->picture_number), count = 1;
    while (count < rivals && rows[count]->stats.rank == 1)
        count++;
    return count;
}

/* Whether rows that tie for the first place differ in the counts that a reason may quote. */
static bool has_unlike_winners(const verdict *v)
{
    const row_stats *fastest = &v->sorted.rows[0]->stats;
    for (size_t i = 1; i < count_winners(v, 0); i++) {
        const row_stats *tied = &v->sorted.rows[i]->stats;
        if (fabs(tied->evaluations / fastest->evaluations - 1) > 0.02 ||
            fabs(tied->lane_use_all - fastest->lane_use_all) > 0.02)
            return true;
    }
    return false;
}

/* Writes a sentence on how much slower a row is than the fastest, and why. */
static void write_loser(const verdict *v, const row *loser)
{
    const row *winner = v->sorted.rows[0];
    fprintf(v->out, " %s ", short_label(loser, v->rows).text);
    write_speed(v->out, loser->stats.time_ratio);
    if (has_unlike_winners(v))
        fprintf(v->out, " %s %s", loser->stats.time_ratio >= 2 ? "as" : "than",
                short_label(winner, v->rows).text);
    write_reason(v->out, loser, winner);
    fputc('.', v->out);
}

/* Two losers are explained: the slowest on the winner's path, which shows what a layout or a
 * setting can cost, and the fastest on a path that has no winner. */
static void write_contest(const verdict *v)
{
    const row *const *rows = v->sorted.rows;
    size_t winners = count_winners(v, 0);
    fputs("Use ", v->out);
    write_names(v, rows, winners, "or");
    fputs(winners > 1 ? " (tied)." : ".", v->out);
    /* These are indices into `rows`. Row zero is a winner, so zero stands for no such loser. */
    size_t on_same_path = 0, on_other_path = 0;
    for (size_t i = winners; i < v->rivals; i++) {
        bool shares_path = false;
        for (size_t k = 0; k < winners; k++)
            shares_path |= have_same_path(rows[i], rows[k]);
        if (shares_path) on_same_path = i;
        if (!shares_path && !on_other_path) on_other_path = i;
    }
    if (on_same_path) write_loser(v, rows[on_same_path]);
    if (on_other_path) write_loser(v, rows[on_other_path]);
}

static void write_only_row(const verdict *v)
{
    const row *r = v->sorted.rows[0];
    fprintf(v->out, "%s takes %.3g ms", row_label(r).text, r->time.median);
    if (!isnan(r->stats.lane_use_all))
        fprintf(v->out, " and keeps %.0f%% of lanes busy", 100 * r->stats.lane_use_all);
    fputs(". No other row competes with it.", v->out);
}

static void write_other_pictures(const verdict *v)
{
    const row *const *rows = v->sorted.rows;
    size_t named = 0;
    for (size_t i = v->rivals; i < v->sorted.count && rows[i]->agrees; named++) {
        if (named == MAX_NAMED) {
            fputs(" The table has the other pictures.", v->out);
            return;
        }
        fprintf(v->out, " %s ", short_label(rows[i], v->rows).text);
        write_speed(v->out, rows[i]->time.median / rows[0]->time.median);
        bool same_scene = strcmp(rows[i]->scene_variant, rows[0]->scene_variant) == 0;
        bool has_other_shadows =
            same_scene && rows[i]->visible_shortcuts != rows[0]->visible_shortcuts;
        fprintf(v->out, ", but is ranked apart for its %s.",
                has_other_shadows ? "shadow shortcuts" : "different picture");
        i += count_rivals(v->rows, rows[i]->picture_number);
    }
}

static void write_wrong_rows(const verdict *v)
{
    size_t first = 0;
    while (first < v->sorted.count && v->sorted.rows[first]->agrees)
        first++;
    size_t count = v->sorted.count - first;
    if (count == 0) return;
    if (first > 0) fputc(' ', v->out);
    write_names(v, v->sorted.rows + first, count, "and");
    const row *wrong = v->sorted.rows[first];
    fprintf(v->out, " %s wrong, and %s no rank: against single%s, ", count > 1 ? "are" : "is",
            count > 1 ? "get" : "gets", wrong->settings.march ? " with Floret's own march" : "");
    if (count > 1) fprintf(v->out, "for %s, ", short_label(wrong, v->rows).text);
    const row_stats *stats = &wrong->stats;
    fprintf(v->out, "%.2g%% of the pixels swap hit and miss, %.2g%% move, and the PSNR is %.0f dB.",
            100 * stats->swapped, 100 * stats->moved, stats->psnr);
}

static void write_repeats(const verdict *v)
{
    const row *repeats[MAX_ROWS];
    size_t count = 0;
    bool has_one_original = true;
    for (const row *r = v->rows.first; r < v->rows.end; r++) {
        if (!r->original) continue;
        repeats[count++] = r;
        has_one_original &= r->original == repeats[0]->original;
    }
    if (count == 0) return;
    fputc(' ', v->out);
    write_names(v, repeats, count, "and");
    const row *original = repeats[0]->original;
    fprintf(v->out, " ran the same pipelines as %s",
            has_one_original ? short_label(original, v->rows).text : "other rows");
    bool ignores_layout = strcmp(original->counted->aa, "lds") == 0 &&
                          memcmp(&original->settings.layout, &repeats[0]->settings.layout,
                                 sizeof(floret_extent)) != 0;
    fputs(ignores_layout ? ", since with several samples a layout needs --aa accumulate." : ".",
          v->out);
}

void write_verdict(FILE *stream, row_span rows, size_t repeats)
{
    verdict v = {.out = stream, .rows = rows};
    sort_rows(rows, &v.sorted);
    const row *first = v.sorted.rows[0];
    v.rivals = first->agrees ? count_rivals(rows, first->picture_number) : 0;
    if (v.rivals > 1) write_contest(&v);
    if (v.rivals == 1) write_only_row(&v);
    write_other_pictures(&v);
    write_wrong_rows(&v);
    write_repeats(&v);
    enum { MIN_REPEATS = 3 }; /* for quartiles to say anything */
    if (v.rivals > 1 && repeats < MIN_REPEATS)
        fprintf(stream, " With %zu timed run%s of each, the noise is not known.", repeats,
                repeats > 1 ? "s" : "");
}
