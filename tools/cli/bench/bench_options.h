/* The command line of `floret bench`, parsed and checked as far as that needs no scene. */
#ifndef FLORET_CLI_BENCH_OPTIONS_H
#define FLORET_CLI_BENCH_OPTIONS_H

#include "arguments.h"
#include "device_options.h"
#include "scene_options.h"
#include "tracing_options.h"

#include <floret.h>

extern const option bench_option_table[];

enum { MAX_REPEATS = 1000, MAX_AXIS_VALUES = 64, MAX_VARIED = 8 };

/* A scene key or a setting, and the values that it takes in turn. */
typedef struct axis {
    char key[256];
    char values[MAX_AXIS_VALUES][FLORET_VALUE_TEXT_SIZE];
    size_t count;
    bool is_varied;  /* It comes from --vary, and so is named in each row's variant. */
    bool is_default; /* The user did not list it, so a value that the device refuses is skipped. */
} axis;

/* This takes about 400 KB, so keep it off the stack. The strings are borrowed. */
typedef struct bench_options {
    const arguments *command_line; /* Only for the report to repeat. */
    word_list scene_names;         /* The four benchmark views if none is given. */
    scene_options scene;
    tracing_options tracing;
    device_options device;
    axis axes[MAX_VARIED + 2]; /* Those of --vary, then the paths and the layouts. */
    size_t axis_count;
    size_t repeats;                      /* Zero leaves the number to the kind of device. */
    double reference_samples;            /* Zero for no reference. */
    const char *json, *csv, *html;       /* NULL for a report that is not wanted. */
    const char *baseline, *march, *dump; /* NULL where the option was not given. */
    double fail_over_percent;            /* NaN if no row is to fail the run. */
    bool details, kernels;
} bench_options;

/* `options` must start as zeros. */
bool bench_options_read(const arguments *args, bench_options *options, floret_error *err);

#endif
