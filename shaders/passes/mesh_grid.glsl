// The indices of samples, cells, edges and crossings within a brick. core/interface/mesh.glsl says
// how they are numbered.
#ifndef FL_PASSES_MESH_GRID_GLSL
#define FL_PASSES_MESH_GRID_GLSL

#include "core/common.glsl"
#include "passes/resources/mesh.glsl"

layout(local_size_x = FL_MESH_THREADS) in;

// Cubes of samples, cells or blocks are stored with x running fastest.
uint fl_index_in_cube(ivec3 at, int side)
{
    return uint(at.x + side * (at.y + side * at.z));
}

ivec3 fl_place_in_cube(uint index, uint side)
{
    return ivec3(index % side, index / side % side, index / (side * side));
}

uint fl_cell_index(ivec3 cell)
{
    return fl_index_in_cube(cell, FL_BRICK_SAMPLES);
}

ivec3 fl_cell_of_item(uint item)
{
    return fl_place_in_cube(item / 4u, FL_BRICK_SAMPLES);
}

// Returns the unit step along an axis. Axes wrap round, so 3 is x again.
ivec3 fl_axis_step(int axis)
{
    return ivec3(equal(ivec3(axis % 3), ivec3(0, 1, 2)));
}

// From a cell to the lower end of one of its edges.
ivec3 fl_edge_start(int edge)
{
    int axis = edge / 4;
    return (edge % 2) * fl_axis_step(axis + 1) + (edge / 2 % 2) * fl_axis_step(axis + 2);
}

bool fl_corner_is_inside(uint corners, ivec3 corner)
{
    return bitfieldExtract(corners, int(fl_index_in_cube(corner, 2)), 1) != 0u;
}

bool fl_edge_is_crossed(uint corners, int edge)
{
    ivec3 start = fl_edge_start(edge), end = start + fl_axis_step(edge / 4);
    return fl_corner_is_inside(corners, start) != fl_corner_is_inside(corners, end);
}

uint fl_vertex_of_edge(fl_mesh_cell cell, int edge)
{
    return bitfieldExtract(cell.edge_vertices, 2 * edge, 2);
}

// Returns the index in fl_crossings of the edge that leaves a cell's lowest corner along an axis. A
// cell's crossings are stored in the order x, y, z, without gaps.
uint fl_crossing_index(fl_mesh_cell cell, int axis)
{
    uint index = cell.first_crossing;
    if (axis > 0 && fl_edge_is_crossed(cell.corners, 0)) index++;
    if (axis > 1 && fl_edge_is_crossed(cell.corners, 4)) index++;
    return index;
}

// A sample's place, in cells from the centre of the bounds. It is a multiple of a half, which a
// float holds exactly. So two bricks that share a sample ask the formula about the very same point.
vec3 fl_sample_place(ivec3 in_brick)
{
    return fl_mesh.first_sample + vec3(in_brick);
}

// How far a place lies beyond the nearest face of the bounds. It is negative within them.
float fl_beyond_bounds(vec3 place)
{
    return fl_max_component(abs(place) - fl_mesh.half_size);
}

#endif
