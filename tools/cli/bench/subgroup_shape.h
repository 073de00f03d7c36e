/* The patch of pixels that one subgroup gets, read from a lane map. */
#ifndef FLORET_CLI_SUBGROUP_SHAPE_H
#define FLORET_CLI_SUBGROUP_SHAPE_H

#include <floret.h>

/* Returns the commonest size of a subgroup's bounding box, by pixels, in a small part of a lane
 * map. Returns zeros if the map is NULL, if no size has a third of the pixels, or if memory runs
 * out. */
floret_extent find_subgroup_shape(const floret_image *lanes);

#endif
