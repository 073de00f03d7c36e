/* The bar charts of the HTML report. They are tables, so the page needs no script to draw
 * them. */
#ifndef FLORET_CLI_REPORT_CHARTS_H
#define FLORET_CLI_REPORT_CHARTS_H

#include "ranking.h"

/* Returns the CSS class of a row in a table. */
static inline const char *css_class_of(const row *r)
{
    if (!r->agrees) return "wrong";
    return r->stats.rank == 1 ? "best" : "";
}

/* Prints the short table: each row's time as a bar with its quartiles, its ratio and its lanes. */
void print_summary_chart(FILE *stream, const sorted_rows *sorted, bool has_baseline);

/* Prints each row's lane-steps as one bar, cut into the busy and the idle ones of each kind of
 * work. */
void print_work_chart(FILE *stream, const sorted_rows *sorted);

/* Returns the time at which an axis ends, in milliseconds. Rows that are far slower lie beyond. */
double time_limit(const sorted_rows *sorted);

#endif
