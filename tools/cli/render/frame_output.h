/* One picture of `floret render` with all its files: a still, or a frame of a film. frame_render
 * fills it on the GPU, and frame_write then completes its files. */
#ifndef FLORET_CLI_FRAME_OUTPUT_H
#define FLORET_CLI_FRAME_OUTPUT_H

#include "outputs.h"
#include "paths.h"
#include "render_session.h"
#include "targets.h"

#include <floret.h>

/* The frame number of a picture that is not part of a film. */
enum { STILL = -1 };

typedef struct frame_output {
    render_session *session; /* Borrowed. */
    long frame;
    floret_scene *scene;      /* At the frame's time. */
    floret_settings settings; /* With every default filled in. */
    uint64_t scene_hash;      /* Of the scene and the settings. */
    outputs files;            /* One for each target, in the targets' order. */
    floret_writer *writer;    /* Encodes the picture. */
    checkpoint_path checkpoint;
    bool was_done; /* An earlier run made the files, so nothing is rendered or written. */
    int renders, renders_done; /* How often the region is rendered, for the progress bar. */

    /* The picture and the AOVs that need no counting. Counting slows a render down, so times are
     * reported only from this one. */
    floret_result *beauty;
    /* The counts for --stats, or NULL. */
    floret_result *counted;
    /* The counted AOVs, or NULL. This is the same result as `counted`, or one of a larger
     * region. */
    floret_result *counted_layers;
    floret_range scales[MAX_OUTPUTS]; /* For each target that shows a layer's values as colours. */
    floret_image *slice;
} frame_output;

/* Starts the files of `frame`, or refuses their names. Destroy `out` whether or not this
 * succeeds. */
bool frame_output_open(frame_output *out, render_session *session, long frame, floret_error *err);

/* Discards any file that was not completed. Accepts a zeroed or a destroyed frame_output. */
void frame_output_destroy(frame_output *out);

/* Whether the target's provenance goes into its folder's manifest. */
bool needs_manifest(const frame_output *out, const target *t);

/* Returns how the image of target `index` is written. The result points to `provenance_text`. */
floret_writer_desc describe_writer(const frame_output *out, size_t index,
                                   const char *provenance_text);

#endif
