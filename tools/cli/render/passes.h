/* --pass, --heatmap and --slice: the images that `floret render` writes beside the picture. */
#ifndef FLORET_CLI_PASSES_H
#define FLORET_CLI_PASSES_H

#include "shot.h"

/* The region to render for counted passes. Counts depend on which pixels share a workgroup or a
 * cone, so the settings' region is widened to where the whole frame's workgroups begin and end. */
floret_rect counted_region(const floret_settings *settings);

/* How the image of target `index` is written. The description points to `provenance_text`. */
floret_writer_desc describe_writer(const shot *s, size_t index, const char *provenance_text);

/* Writes target `index`, which is a pass, a heatmap or a slice. */
bool write_pass(const shot *s, size_t index, floret_error *err);

#endif
