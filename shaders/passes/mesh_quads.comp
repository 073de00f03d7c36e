// Meshing, step 8: each crossed edge gives a quad, which joins the vertices of the four cells round
// the edge. A thread makes the two triangles of one.
#include "core/interface/specialisation.glsl"
#include "passes/mesh_grid.glsl"

// Off only for comparison: see main().
layout(constant_id = FL_ID_COALESCES) const bool fl_coalesces = true;

const uint fl_quad_indices = 6u;
shared uint fl_staged_indices[FL_MESH_THREADS * fl_quad_indices];

// Returns the four vertices round the edge that leaves `start` along an axis, anticlockwise as seen
// from outside.
uvec4 fl_quad_round(ivec3 start, int axis)
{
    // The edge's offsets u + 2 v within each cell, going anticlockwise about the axis.
    const int offsets[4] = {3, 2, 0, 1};
    uvec4 quad;
    for (int i = 0; i < 4; i++) {
        int edge = 4 * axis + offsets[i];
        fl_mesh_cell cell = fl_cells[fl_cell_index(start - fl_edge_start(edge))];
        quad[i] = cell.first_vertex + fl_vertex_of_edge(cell, edge);
    }
    bool faces_along_axis = fl_corner_is_inside(fl_cells[fl_cell_index(start)].corners, ivec3(0));
    return faces_along_axis ? quad : quad.wzyx;
}

// Twice the area of the smaller triangle, if the quad is cut from its first vertex to its third,
// and seen against the gradient. It is negative if that triangle is folded over.
float fl_smaller_area(uvec4 quad, vec3 gradient)
{
    vec3 first = fl_vertices[quad.x].position, diagonal = fl_vertices[quad.z].position - first;
    return min(dot(cross(fl_vertices[quad.y].position - first, diagonal), gradient),
               dot(cross(diagonal, fl_vertices[quad.w].position - first), gradient));
}

// Returns an item's quad, rotated so that its better diagonal starts at its first vertex. Along a
// sharp edge three vertices may lie in a line, and the worse diagonal would make a triangle of
// those.
uvec4 fl_quad_of(uint item)
{
    int axis = int(item % 4u);
    uvec4 quad = fl_quad_round(fl_cell_of_item(item), axis);
    vec3 gradient = fl_crossings[fl_crossing_index(fl_cells[item / 4u], axis)].xyz;
    return fl_smaller_area(quad, gradient) >= fl_smaller_area(quad.yzwx, gradient) ? quad
                                                                                   : quad.yzwx;
}

void main()
{
    const int triangle_corners[fl_quad_indices] = {0, 1, 2, 0, 2, 3};
    uint thread = gl_LocalInvocationID.x, first_quad = gl_WorkGroupID.x * FL_MESH_THREADS;
    uint first_index = (fl_mesh.first + first_quad) * fl_quad_indices;
    uint quad_count = min(fl_mesh.count - first_quad, FL_MESH_THREADS);

    if (thread < quad_count) {
        uint first_item = uint(fl_mesh.list_starts[FL_QUADS]) + fl_mesh.first + first_quad;
        uvec4 quad = fl_quad_of(fl_items[first_item + thread]);
        for (uint i = 0u; i < fl_quad_indices; i++) {
            uint slot = thread * fl_quad_indices + i;
            if (fl_coalesces)
                fl_staged_indices[slot] = quad[triangle_corners[i]];
            else
                fl_indices[first_index + slot] = quad[triangle_corners[i]];
        }
    }

    // If each thread stores its own indices, the lanes of one store are 24 bytes apart, and touch
    // six times as many segments of memory as they fill. Staging the indices in shared memory lets
    // neighbouring lanes store neighbouring words.
    if (!fl_coalesces) return;
    barrier();
    for (uint slot = thread; slot < quad_count * fl_quad_indices; slot += FL_MESH_THREADS)
        fl_indices[first_index + slot] = fl_staged_indices[slot];
}
