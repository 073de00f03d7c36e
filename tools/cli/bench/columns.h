/* The columns of a report. The table on screen, JSON, CSV and HTML all come from this one list. */
#ifndef FLORET_CLI_COLUMNS_H
#define FLORET_CLI_COLUMNS_H

#include "labels.h"
#include "ranking.h"

#include <stddef.h>

typedef enum column_table {
    TABLE_TIME,
    TABLE_WORK,
    TABLE_LANES,
    TABLE_MEMORY,
    TABLE_COUNT
} column_table;

typedef struct column {
    const char *key;   /* In JSON and CSV. */
    const char *title; /* On screen and in HTML. */
    column_table table;
    size_t offset; /* Of its value in row_stats. */
    double scale;  /* Multiplies the value on screen and in HTML. */
    int decimals;
    const char *missing; /* Stands in for NaN. */
    const char *meaning;
} column;

/* The list ends in a row of zeros. */
extern const column columns[];
extern const char *const table_titles[TABLE_COUNT];

/* Returns the column with that key, which must exist. */
const column *column_named(const char *key);

/* Returns the row's figure as JSON and CSV have it, without the column's scale. */
double column_value(const column *c, const row *r);

/* Returns the row's figure as a table shows it. */
cell column_cell(const column *c, const row *r);

/* Whether no row has anything to show in it. The tables for people then leave it out. */
bool is_column_empty(const column *c, const sorted_rows *sorted);

#endif
