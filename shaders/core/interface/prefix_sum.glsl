// What passes/prefix_sum.comp shares with the host.
#ifndef FL_CORE_INTERFACE_PREFIX_SUM_GLSL
#define FL_CORE_INTERFACE_PREFIX_SUM_GLSL

#define FL_SCAN_THREADS 128 // in a workgroup
#define FL_SCAN_ITEMS 16    // for each thread
#define FL_SCAN_TILE (FL_SCAN_THREADS * FL_SCAN_ITEMS)

// The values of FL_ID_PHASE, in the order in which they run.
#define FL_SUM_TILES 0
#define FL_SCAN_TILE_SUMS 1
#define FL_SCAN_TILES 2

struct fl_scan_constants {
    uint count; // of values; at most FL_SCAN_TILE squared, so that the tiles' sums fill one tile
};

#endif
