/* The command line of `floret render`, parsed and checked as far as that needs no scene. */
#ifndef FLORET_CLI_RENDER_OPTIONS_H
#define FLORET_CLI_RENDER_OPTIONS_H

#include "arguments.h"
#include "device_options.h"
#include "outputs.h"
#include "scene_options.h"
#include "tracing_options.h"

#include <floret.h>

extern const option render_option_table[];

/* One --pass: a layer to write beside the picture. Renderers call this an AOV. */
typedef struct aov_option {
    floret_layer layer;
    const char *path;
} aov_option;

/* The strings are borrowed from the command line. A path that was not given is NULL. */
typedef struct render_options {
    const char *scene_name;
    scene_options scene;
    tracing_options tracing;
    device_options device;

    const char *output;
    bool has_bits;
    bool sixteen_bits;
    bool no_scene;
    aov_option aovs[MAX_OUTPUTS];
    size_t aov_count;
    const char *heatmap, *slice, *stats, *cameras;
    bool has_count;
    uint32_t counts; /* The FLORET_COUNT_ bits that --count names. */
    const char *counts_name;
    double heatmap_max; /* Zero fits the scale to the picture. */

    bool has_frames;
    long first_frame, last_frame; /* Both are included. */
    bool has_shard;
    long shard_index, shard_count; /* 0 and 1 without --shard. */
    const char *march, *dump;      /* A file and a folder, or NULL. */
    bool resume;
} render_options;

bool render_options_read(const arguments *args, render_options *options, floret_error *err);

#endif
