/* Comparing with the JSON of an earlier run, which may come from another device or release. */
#ifndef FLORET_CLI_BASELINE_H
#define FLORET_CLI_BASELINE_H

#include "benchmark.h"

#include <jansson.h>

/* Starts as {0}, which is no baseline. */
typedef struct baseline {
    const char *path; /* Borrowed. */
    json_t *report;
    double fail_over_percent; /* NaN if no row is to fail the run. */
} baseline;

/* Reads the file, and refuses one that `floret bench` did not write. */
bool baseline_open(baseline *old, const char *path, double fail_over_percent, floret_error *err);
void baseline_close(baseline *old);

/* Each kind of device has its own default size, so the baseline's becomes the default. */
void baseline_suggest_size(const baseline *old, floret_settings *settings);

/* Refuses a run that has no row in common with the baseline. Call it before measuring. */
bool baseline_check_rows(const baseline *old, const benchmark *b, floret_error *err);

/* Fills in the measured rows' baseline_ratio. */
void baseline_compare(const baseline *old, benchmark *b);

/* Writes one paragraph, with no newline, on that comparison. */
void write_baseline_verdict(FILE *stream, const baseline *old, const benchmark *b);

/* Fails if --fail-over was given, and a row is slower than it allows or is wrong. */
bool baseline_check_gate(const baseline *old, const benchmark *b, floret_error *err);

#endif
