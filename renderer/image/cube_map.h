/* Resamples a cube map as a latitude-longitude map. */
#ifndef FLORET_IMAGE_CUBE_MAP_H
#define FLORET_IMAGE_CUBE_MAP_H

#include "floret.h"

/* `cube` has three channels of floats in OpenEXR's layout: six square faces in one column, in the
 * order +X, -X, +Y, -Y, +Z, -Z. As in OpenEXR's own latitude-longitude maps, the result has +Y at
 * its top and +Z in its middle. The caller destroys it. */
floret_image *cube_map_to_latlong(const floret_image *cube, floret_error *err);

#endif
