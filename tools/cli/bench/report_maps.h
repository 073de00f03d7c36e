/* The maps of the HTML report: each row's picture, its steps, its waste and its subgroups. */
#ifndef FLORET_CLI_REPORT_MAPS_H
#define FLORET_CLI_REPORT_MAPS_H

#include "ranking.h"

bool print_maps(FILE *stream, const sorted_rows *sorted, floret_error *err);

#endif
