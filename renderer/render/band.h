/* The rows of the image that the GPU holds at one time, and the room that they need. */
#ifndef FLORET_RENDER_BAND_H
#define FLORET_RENDER_BAND_H

#include "gpu/device.h"
#include "render/plan.h"
#include "schema/interface.h"

enum { MAX_HISTOGRAM_GROUPS = 1024 };

typedef struct band_needs {
    uint32_t layers; /* FLORET_LAYER_BITs; the picture always has its place */
    bool sums;       /* there is more than one sample */
    bool counts;
    bool points;
    bool whole_region; /* hold it all at once, though tiles may be smaller */
} band_needs;

typedef struct band {
    band_needs needs;
    uint32_t pitch;         /* pixels from one row to the next */
    uint32_t rows;          /* with the apron */
    floret_extent max_tile; /* without it */
    size_t tile_pixels;     /* with it */
    bool has_list;
    size_t blocks;                 /* the most that a tile touches */
    uint32_t block_layers;         /* samples whose cones are marched at once */
    size_t layer_start[FL_LAYERS]; /* in words */
    size_t layer_words;
} band;

/* Words for one pixel: a float for each channel, or the picture's four bytes. */
uint32_t layer_words(floret_layer layer);

band band_shape(const gpu_device *gpu, const plan *p, band_needs needs);

/* The least size of the buffer at a binding. */
size_t band_bytes(const band *b, uint32_t binding);

/* The blocks that the cone pass covers for a tile. Pixels that blend the shadows of the blocks
 * around them need an apron of one block. */
void band_blocks(floret_rect tile, bool has_apron, int32_t first[2], int32_t count[2]);

#endif
