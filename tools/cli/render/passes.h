/* --pass and --heatmap: the images that `floret render` writes beside the picture. */
#ifndef FLORET_CLI_PASSES_H
#define FLORET_CLI_PASSES_H

#include "cli.h"

typedef struct pass_output {
    floret_layer layer;
    bool has_legend;
    const char *path;
    floret_format format;
    FILE *stream;
} pass_output;

typedef struct passes {
    pass_output list[MAX_OUTPUTS];
    size_t count;
    uint32_t counts; /* FLORET_COUNT_ bits */
    const char *counts_name;
    double heatmap_max;
    /* The layers that these need from the picture's render, and from a counting one. */
    uint32_t plain_layers, counted_layers;
} passes;

/* Reads the options, and starts each file. */
bool passes_open(passes *p, const arguments *args, outputs *files, floret_error *err);

/* `counted` is NULL if no layer of it is needed. */
bool passes_write(const passes *p, const floret_result *plain, const floret_result *counted,
                  floret_error *err);

#endif
