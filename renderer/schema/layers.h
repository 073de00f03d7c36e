/* The table of output layers, which other renderers call AOVs. floret_layer_describe, in floret.h,
 * returns its rows. Sets of layers are masks of FLORET_LAYER_BITs. */
#ifndef FLORET_SCHEMA_LAYERS_H
#define FLORET_SCHEMA_LAYERS_H

#include "floret.h"
#include "schema/interface.h"

#define LAYER_COUNT FL_LAYERS

/* The bytes of one pixel of a layer, which is a whole number of 32-bit words. */
size_t layer_pixel_bytes(floret_layer layer);

/* The sum of that over a set of layers. */
size_t layers_pixel_bytes(uint32_t layers);

/* The set of all layers whose row has that flag. */
uint32_t geometry_layers(void);
uint32_t counted_layers(void);
uint32_t guide_layers(void);
uint32_t ballot_layers(void);

#endif
