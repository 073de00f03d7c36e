/* The patch of pixels that one subgroup gets, read from a lane map. */
#ifndef FLORET_CLI_SUBGROUP_SHAPE_H
#define FLORET_CLI_SUBGROUP_SHAPE_H

#include <floret.h>

/* Returns the bounding box that the subgroups of the most pixels have, in a small part of a lane
 * map. It is zeros if the map is NULL, if no box has a third of the pixels, or if memory runs out.
 */
floret_extent find_subgroup_shape(const floret_image *lanes);

#endif
