/* What `floret render` says of a picture that it made. */
#ifndef FLORET_CLI_STATS_H
#define FLORET_CLI_STATS_H

#include "frame_output.h"

#include <jansson.h>

/* Returns the contents of the --stats file, or NULL if memory ran out. */
json_t *stats_json(const frame_output *out);

/* Prints the picture's name, size and GPU time to standard error. */
void report_frame(const frame_output *out);

#endif
