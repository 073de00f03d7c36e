/* The images that `floret render` writes beside the picture for --pass, --heatmap and --slice.
 * Renderers call them AOVs, for arbitrary output variables. */
#ifndef FLORET_CLI_AOVS_H
#define FLORET_CLI_AOVS_H

#include "frame_output.h"

#include <floret.h>

/* Returns the region to render for counted AOVs. Counts depend on which pixels share a workgroup or
 * a cone, so the settings' region is widened to where the whole frame's workgroups begin and
 * end. */
floret_rect counted_region(const floret_settings *settings);

/* Writes target `index`, which is an AOV, a heatmap or a slice. */
bool write_aov(const frame_output *out, size_t index, floret_error *err);

#endif
