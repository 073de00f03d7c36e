// What the passes that make a mesh share with the host. docs/contouring.md explains them.
//
// The field is sampled on a grid. A cell is the cube between eight samples, and has the coordinates
// of the lowest. Its corners are numbered x + 2 y + 4 z. Its edges are numbered 4 axis + u + 2 v,
// where u and v are the edge's offsets along the next axis and the one after that. Its faces are
// numbered 2 axis + side.
#ifndef FL_CORE_INTERFACE_MESH_GLSL
#define FL_CORE_INTERFACE_MESH_GLSL

#include "core/interface/packed_point.glsl"

#define FL_MESH_THREADS 64 // in a workgroup

// The GPU holds one brick of the grid at a time. A brick owns the cells in its middle. Its quads
// also need the vertices of the cells just below those, and any vertex needs the signs of the cells
// next to its own. So it has an apron, which its neighbours sample too.
#define FL_BRICK_SAMPLES 128 // along a side
#define FL_BRICK_APRON 2
#define FL_BRICK_CELLS (FL_BRICK_SAMPLES - 2 * FL_BRICK_APRON)

// A brick's signs take one bit each, and a word holds a run of 32 along x.
#define FL_SIGN_WORDS (FL_BRICK_SAMPLES * FL_BRICK_SAMPLES * FL_BRICK_SAMPLES / 32)

// Empty space is skipped in blocks of samples, each of which fills a workgroup. FL_BRICK_CELLS is a
// multiple of their side, so that bricks which overlap have the same blocks, and agree on each
// sign.
#define FL_BLOCK_SAMPLES 4
#define FL_BRICK_BLOCKS (FL_BRICK_SAMPLES / FL_BLOCK_SAMPLES)
#define FL_BLOCK_COUNT (FL_BRICK_BLOCKS * FL_BRICK_BLOCKS * FL_BRICK_BLOCKS)

// The start of the buffer that lists the blocks near the surface.
struct fl_brick_status {
    uint block_count;
    uint sides; // a bit for each face of the brick at which one of its own cells has a vertex
};

// A brick has four lists of work, which lie one after another in one buffer. An item is a cell's
// index times four, plus the number of a vertex within the cell, or the axis of one of the three
// edges that start at its lowest corner.
#define FL_OWN_VERTICES 0
#define FL_APRON_VERTICES 1
#define FL_CROSSINGS 2 // the edges whose ends differ in sign
#define FL_QUADS 3     // those of them that start in one of the brick's own cells
#define FL_MESH_LISTS 4

// The values of FL_ID_PHASE in passes/mesh_cells.comp.
#define FL_COUNT_ITEMS 0
#define FL_WRITE_ITEMS 1

// How the surface passes through a cell: in up to four sheets, each of which gets a vertex. The
// table has a case for each set of inside corners, and FL_PARTED_CASES further on the same with the
// ambiguous faces read the other way. See renderer/contour/cases.c.
#define FL_PARTED_CASES 256
struct fl_cell_case {
    uint vertex_count;
    uint edge_vertices; // two bits for each edge, which say to which vertex its crossing belongs
    int pinched_face;   // the face that one sheet crosses twice, or -1
};

// What is kept of each cell that the surface passes through.
struct fl_mesh_cell {
    uint corners;        // a bit for each corner that is inside
    uint edge_vertices;  // as in fl_cell_case
    uint first_vertex;   // the index of its first vertex in the brick
    uint first_crossing; // that of the first crossing on the edges from its lowest corner
};

struct fl_mesh_vertex {
    vec3 position; // in cells, from the brick's first sample
    uint item;     // its cell and its number there, as in the lists
    vec3 normal;
    uint colour;   // sRGB and alpha, a byte each
};

// The push constants. Lengths are in cells, unless a member says otherwise.
struct fl_mesh_constants {
    FL_NESTED(fl_packed_point) centre; // of the bounds, in world space
    vec3 half_size;                    // of the bounds
    float cell;                        // a cell's side, in the scene's units
    vec3 first_sample;                 // of the brick, from the centre
    float isovalue;                    // the estimate on the mesh
    ivec4 list_starts;                 // in items
    float cell_estimate;               // what the estimator gives for a distance of one cell
    float lattice;                     // vertices are rounded to this many steps a cell
    uint first;                        // the run of blocks or items that this dispatch takes
    uint count;
};

#endif
