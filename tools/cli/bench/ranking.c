#include "ranking.h"

#include <math.h>

size_t count_rivals(row_span rows, size_t picture_number)
{
    size_t count = 0;
    for (const row *r = rows.first; r < rows.end; r++)
        count += competes(r) && r->picture_number == picture_number;
    return count;
}

static bool comes_before(const row *a, const row *b, const size_t *rivals)
{
    if (a->agrees != b->agrees) return a->agrees;
    if (!a->agrees || a->picture_number == b->picture_number)
        return a->time.median < b->time.median;
    size_t of_a = rivals[a->picture_number], of_b = rivals[b->picture_number];
    return of_a != of_b ? of_a > of_b : a->picture_number < b->picture_number;
}

void sort_rows(row_span rows, sorted_rows *sorted)
{
    size_t rivals[MAX_ROWS + 1];
    for (const row *r = rows.first; r < rows.end; r++)
        rivals[r->picture_number] = count_rivals(rows, r->picture_number);
    /* This is an insertion sort, because qsort has no way to pass `rivals` to the comparison. */
    sorted->count = 0;
    for (const row *r = rows.first; r < rows.end; r++) {
        if (r->original) continue;
        size_t place = sorted->count++;
        for (; place > 0 && comes_before(r, sorted->rows[place - 1], rivals); place--)
            sorted->rows[place] = sorted->rows[place - 1];
        sorted->rows[place] = r;
    }
}

/* Ranks the rows of one picture, which `by_time` lists with the fastest first. A row shares the
 * rank of the last leader if its time is within the noise of that leader's, and otherwise becomes
 * the leader. */
static void rank_picture(row_span rows, const row *const *by_time, size_t count)
{
    row *leader = NULL;
    for (size_t i = 0; i < count; i++) {
        row *r = &rows.first[by_time[i] - rows.first];
        r->stats.time_ratio = r->time.median / by_time[0]->time.median;
        if (leader && within_noise(r->time, leader->time)) {
            r->stats.rank = leader->stats.rank;
            r->tied = leader->tied = true;
        } else {
            r->stats.rank = (double)(i + 1);
            leader = r;
        }
    }
}

void rank_rows(row_span rows)
{
    size_t competitors = 0;
    for (row *r = rows.first; r < rows.end; r++) {
        r->stats.rank = r->stats.time_ratio = NAN;
        r->stats.picture_number = (double)r->picture_number;
        competitors += competes(r);
    }
    sorted_rows sorted;
    sort_rows(rows, &sorted);
    for (size_t first = 0, count; first < competitors && first < sorted.count; first += count) {
        count = count_rivals(rows, sorted.rows[first]->picture_number);
        /* A row that is alone with its picture gets no rank, which would look like a win. */
        if (count > 1 || competitors == 1) rank_picture(rows, &sorted.rows[first], count);
    }
    for (row *r = rows.first; r < rows.end; r++) {
        if (!r->original) continue;
        r->stats.rank = r->original->stats.rank;
        r->stats.time_ratio = r->original->stats.time_ratio;
        r->tied = rows.first[r->original - rows.first].tied = !isnan(r->stats.rank);
    }
}
