/* What the reports call rows, their subgroups and their kinds of work. */
#ifndef FLORET_CLI_LABELS_H
#define FLORET_CLI_LABELS_H

#include "benchmark.h"

/* The text of one cell of a table. */
typedef struct cell {
    char text[400];
} cell;

/* Returns what tells a row from the others of its scene, such as "two-pass 8x8 order=morton". */
cell row_label(const row *r);

/* Like row_label, but leaves out the path or the layout if all the scene's rows share it. */
cell short_label(const row *r, row_span rows);

bool have_same_path(const row *a, const row *b);

/* Returns the row's subgroup_shape as "8x4", or "-" if it has none. */
cell shape_cell(const row *r);

/* Returns a kind of work as it stands in a sentence, such as "primary rays". */
const char *work_in_words(const floret_work *work);

#endif
