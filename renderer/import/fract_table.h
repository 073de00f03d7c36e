/* The table [keyframes] or [frames] of a .fract file. Semicolons separate its cells. The first line
 * names the columns, each later one is a row of values, and an optional last line says how each key
 * is interpolated. */
#ifndef FLORET_IMPORT_FRACT_TABLE_H
#define FLORET_IMPORT_FRACT_TABLE_H

#include "base/array.h"
#include "import/fract_file.h"

/* The columns of one key of the file, which has a column for each of its numbers. */
typedef struct column_group {
    int section; /* an index into a file's `sections`, or -1 if the column's name gives none */
    char key[FRACT_MAX_KEY_BYTES];
    size_t first, count; /* of its columns */
    bool is_colour;
    bool is_angle; /* it turns the shorter way round from one row to the next */
    floret_ease ease;
} column_group;

typedef struct fract_table {
    const json_t *lines; /* each is [text, line number]; borrowed from the file */
    size_t row_count;    /* without the lines of names and of interpolations */
    ARRAY_OF(column_group) groups;
    size_t column_count;
    size_t spacing_column; /* the column "framesPerKeyframe", or zero if there is none */
    json_t *rows;          /* each is a list of its cells, as strings */
} fract_table;

/* Reads a table from at least two lines of a file. The caller frees the table whether or not this
 * succeeds. */
bool fract_table_read(fract_table *t, const json_t *lines, floret_error *err);
void fract_table_free(fract_table *t);

/* Sets the key of one group in `file` to the value that it has in a row. */
void fract_table_apply(const fract_table *t, size_t row, const column_group *g, fract_file *file);

/* Returns the number of frames from a row to the next, or `initial` if the row does not say. */
double fract_table_spacing(const fract_table *t, size_t row, double initial);

#endif
