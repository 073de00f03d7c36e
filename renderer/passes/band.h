/* How much of the image the GPU holds at one time. A poster would not fit, so a region is rendered
 * in bands of rows, and a band in tiles. The limits follow from what the passes declare. */
#ifndef FLORET_PASSES_BAND_H
#define FLORET_PASSES_BAND_H

#include "passes/stages.h"
#include "schema/layers.h"

/* The most samples of a pixel that one dispatch takes, in neighbouring lanes. Work is cut at
 * multiples of this where it can be. */
enum { SAMPLES_TOGETHER = 1 << FL_MAX_LOG2_SAMPLES };

typedef struct band_layout {
    uint32_t apron;            /* pixels that are held on each side of a band */
    uint32_t pitch;            /* pixels from the start of one row to the next */
    uint32_t rows;             /* with the apron */
    floret_extent max_tile;    /* the largest tile; its height leaves out the apron */
    floret_extent tile_pixels; /* the largest tile, with the apron */
    floret_extent tile_blocks; /* the most blocks that a tile touches */
    uint32_t cone_samples;     /* how many samples get their cones in one dispatch */
    /* The layers share one buffer, in which each starts at this byte. */
    size_t layer_offsets[LAYER_COUNT];
} band_layout;

/* Returns the largest band and tile for which the list's buffers stay within their limits. */
band_layout band_layout_of(const pass_list *list, const stage_list *stages);

/* Returns the size in bytes of a resource's buffer. */
size_t band_resource_bytes(const band_layout *band, const resource *r);

/* Stores the first block and the number of blocks that the cone pass covers for a tile, along x and
 * y. Blocks are numbered across the full image, and `block` is their side in pixels. Pixels that
 * blend the shadows of the blocks around them need one more block on each side, which may lie
 * outside the image. */
void tile_blocks(floret_rect tile, uint32_t block, bool with_neighbours, int32_t first[2],
                 int32_t count[2]);

#endif
