/* The files that the options of `floret render` ask for, once for a still or for each frame. */
#ifndef FLORET_CLI_TARGETS_H
#define FLORET_CLI_TARGETS_H

#include "outputs.h"
#include "render_options.h"

#include <floret.h>

typedef enum target_kind {
    TARGET_PICTURE,
    TARGET_AOV,
    TARGET_HEATMAP,
    TARGET_SLICE,
    TARGET_STATS,
} target_kind;

typedef struct target {
    target_kind kind;
    const char *content;  /* what it shows, such as "picture" or "depth" */
    const char *name;     /* borrowed; in a film, with a placeholder for the frame's number */
    floret_format format; /* has no meaning for statistics */
    floret_layer layer;   /* the source of a picture, an AOV or a heatmap */
} target;

typedef struct targets {
    target list[MAX_OUTPUTS]; /* the picture is the first */
    size_t count;
    bool sixteen_bits; /* in every PNG */
    bool embeds_scene; /* in the picture */
    bool has_slice, has_stats;
    uint32_t counts; /* FLORET_COUNT_ bits */
    const char *counts_name;
    double heatmap_max; /* zero fits the scale to the picture */
    /* The layers that AOVs need from the picture's render, and from a counting one. */
    uint32_t beauty_layers, counted_layers;
} targets;

/* Lists the targets, and refuses formats that cannot hold them. `output` is what -o names. For a
 * video, the picture is a PNG whose name the caller fills in. */
bool targets_create(targets *t, const char *output, const floret_scene *scene,
                    const render_options *options, floret_error *err);

bool target_is_png(const target *t);
/* Whether the file holds the layer's own values rather than a picture of them. */
bool target_holds_floats(const target *t);
/* Whether its layer needs the counting shaders, and so a render of its own. */
bool target_is_counted(const target *t);

/* Where a target's image lies in the whole one. Both include a legend, if there is one. */
typedef struct placement {
    floret_rect region;
    floret_extent full_size; /* zeros if the region is all of it */
} placement;

/* Returns where the target's image lies. The settings must be resolved. */
placement target_placement(const target *t, const floret_settings *settings);

#endif
