/* Which rows of a scene compete, and in what order they come. */
#ifndef FLORET_CLI_RANKING_H
#define FLORET_CLI_RANKING_H

#include "benchmark.h"

/* Ranks the rows of each picture among themselves, and gives them their ratios. */
void rank_rows(row_span rows);

/* Whether a row competes: its picture is right, and it is no repeat of an earlier row. */
static inline bool competes(const row *r)
{
    return r->agrees && !r->original;
}

/* Returns how many rows compete among those that show a picture. */
size_t count_rivals(row_span rows, size_t picture_number);

/* A scene's rows without the repeats. Those of one picture stand together with the fastest first,
 * and the picture with the most rivals leads. Rows whose picture is wrong come last. */
typedef struct sorted_rows {
    const row *rows[MAX_ROWS];
    size_t count;
} sorted_rows;

void sort_rows(row_span rows, sorted_rows *sorted);

/* Whether sorted row `index` is the first of a picture other than the leading one. */
static inline bool starts_other_picture(const sorted_rows *sorted, size_t index)
{
    const row *r = sorted->rows[index];
    return index > 0 && r->agrees && r->picture_number != sorted->rows[index - 1]->picture_number;
}

#endif
