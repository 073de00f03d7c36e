/* The HTML report's chart of time against lane-steps, in SVG. */
#ifndef FLORET_CLI_REPORT_SCATTER_H
#define FLORET_CLI_REPORT_SCATTER_H

#include "ranking.h"

/* Prints nothing unless two rows have both figures. */
void print_scatter_chart(FILE *stream, const sorted_rows *sorted);

#endif
