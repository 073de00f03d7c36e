/* What went into one of a frame's files, in a form that --resume and stitch compare as text. It
 * holds hashes and not the scene, so it gives nothing away under --no-scene. */
#ifndef FLORET_CLI_PROVENANCE_H
#define FLORET_CLI_PROVENANCE_H

#include "frame_output.h"
#include "png_reader.h"
#include "targets.h"

#include <floret.h>

typedef struct provenance {
    char json[PROVENANCE_SIZE];
} provenance;

/* Returns the record for one of the frame's files. It leaves out the region, so that all parts of a
 * picture agree, and the bit depth and alpha, which a PNG's header has. */
provenance provenance_of(const frame_output *out, const target *t);

/* Returns the hash that a manifest records. Unlike the text above, it includes the region. */
uint64_t provenance_hash(const frame_output *out, const target *t);

/* Warns if `scene`, which was opened from the PNG `picture`, now reads other images than it did
 * when that picture was rendered. */
void warn_if_images_changed(const char *picture, const floret_scene *scene);

#endif
