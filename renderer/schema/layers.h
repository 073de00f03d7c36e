/* The table of output layers, which other renderers call AOVs. floret_layer_describe, in floret.h,
 * returns its rows. Sets of layers are masks of FLORET_LAYER_BITs. */
#ifndef FLORET_SCHEMA_LAYERS_H
#define FLORET_SCHEMA_LAYERS_H

#include "floret.h"
#include "schema/interface.h"

#define LAYER_COUNT FL_LAYERS

/* Returns the bytes of one pixel of a layer, which is a whole number of 32-bit words. */
size_t layer_pixel_bytes(floret_layer layer);

/* Returns the bytes of one pixel in all the layers of a set. */
size_t layers_pixel_bytes(uint32_t layers);

/* These return the set of all layers that have is_geometry, is_counted, is_guide or
 * needs_ballots. */
uint32_t geometry_layers(void);
uint32_t counted_layers(void);
uint32_t guide_layers(void);
uint32_t ballot_layers(void);

#endif
