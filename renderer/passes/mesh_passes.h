/* The passes that make one brick of a mesh, and their buffers. contour/brick.c runs them. */
#ifndef FLORET_PASSES_MESH_PASSES_H
#define FLORET_PASSES_MESH_PASSES_H

#include "passes/workspace.h"

/* The buffers, which shaders/passes/resources/mesh.glsl describes. */
typedef struct mesh_buffers {
    resource near_blocks, signs, cases, offsets, cells;
    resource items, crossings, vertices, indices; /* These four grow with the lists. */
} mesh_buffers;

/* Describes buffers with room for lists of these lengths. */
mesh_buffers mesh_buffers_for(const uint32_t lengths[FL_MESH_LISTS]);

/* The passes, in the order in which they run. They point into their list. */
typedef struct mesh_passes {
    const pass *blocks, *signs, *count_items, *prefix_sum, *write_items;
    const pass *crossings, *vertices, *quads;
} mesh_passes;

/* Appends the passes to the list, and returns them. `coalesces` is false only in the benchmark that
 * measures what coalesced stores gain. */
mesh_passes add_mesh_passes(pass_list *list, const mesh_buffers *buffers, bool coalesces);

#endif
