// The part of the image that one dispatch covers. Pixels and blocks are numbered across the full
// image, from its top left corner, so that how it is cut into tiles changes nothing.
#ifndef FL_CORE_INTERFACE_TILE_GLSL
#define FL_CORE_INTERFACE_TILE_GLSL

#define FL_PIXEL_GROUP_SIDE 8 // of a workgroup, in the passes that have no layout to choose

// With film.noise, the pixels of a square with this side stop taking samples together.
#define FL_NOISE_BLOCK FL_PIXEL_GROUP_SIDE
// The samples that every pixel takes before its noise is first tested.
#define FL_FIRST_NOISE_TEST 16

// The push constants of the passes that work on a tile.
struct fl_tile_constants {
    ivec2 first_pixel;
    ivec2 size;             // in pixels
    ivec2 first_group;      // the workgroup that holds the first pixel, in the full image's grid
    ivec2 group_count;      // how many of those cover the tile
    ivec2 first_block;      // including the apron that shared shadows need
    ivec2 block_count;      // likewise
    ivec2 band_first_pixel; // the pixel at the start of the sums and of each layer
    ivec2 own_first_pixel;  // of the band without its apron
    ivec2 own_size;         // likewise
    int band_pitch;         // pixels from one row of the band to the next
    int first_sample;       // the index of the first sample that the dispatch takes
    int block_layer;        // which layer of the block buffer holds that sample's cones
    uint layer_mask;        // a bit for each layer to write
    uint stores_enabled;    // zero holds back the pixels' stores, to measure what they cost
    uint keeps_sum;         // nonzero if more samples may follow
    uint stores_mean;       // nonzero if the mean of the samples so far is wanted
    int log2_samples;       // the dispatch takes 1 << log2_samples samples of each pixel
    int total_samples;      // per pixel, when the render is done
};

// What the cone pass leaves for a block.
struct fl_block_result {
    vec2 span;         // no ray of the block hits before the first distance, or after the second
    vec2 shadow;       // the distance at which its axis hits, and the far shadow's clearance there
    uvec2 evaluations; // when counting: of the estimator, for the cone and for the shadow
};

#endif
