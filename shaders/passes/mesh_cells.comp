// Meshing, steps 3 and 5: stream compaction. Few cells have any work, and the later passes want
// that in lists without gaps, so that all their lanes are busy. A thread takes the 32 cells of one
// word of signs. It first only counts their items. After a prefix sum of the counts, which is step
// 4, it goes through them again and writes each to its place.
#include "core/interface/specialisation.glsl"
#include "passes/mesh_grid.glsl"

layout(constant_id = FL_ID_PHASE) const int fl_phase = FL_COUNT_ITEMS;

const int fl_first_own_cell = FL_BRICK_APRON;
const int fl_last_own_cell = FL_BRICK_APRON + FL_BRICK_CELLS - 1;

bool fl_is_between(ivec3 cell, int first, int last)
{
    return clamp(cell, first, last) == cell;
}

// The signs of the 32 samples along x from this one.
uint fl_signs_from(ivec3 first)
{
    uint index = fl_cell_index(first), word = index / 32u, shift = index % 32u;
    if (shift == 0u) return fl_signs[word];
    uint next = fl_signs[min(word + 1u, FL_SIGN_WORDS - 1u)];
    return (fl_signs[word] >> shift) | (next << (32u - shift));
}

// A bit for each of 32 cells along x whose corners differ in sign.
uint fl_crossed_cells(ivec3 first)
{
    uint any_inside = 0u, all_inside = ~0u;
    for (uint corner = 0u; corner < 8u; corner++) {
        uint signs = fl_signs_from(first + fl_place_in_cube(corner, 2u));
        any_inside |= signs;
        all_inside &= signs;
    }
    return any_inside & ~all_inside;
}

// Returns a bit for each corner of the cell that is inside. Each read gives two neighbours along x.
uint fl_corners_of(ivec3 cell)
{
    uint corners = 0u;
    for (uint corner = 0u; corner < 8u; corner += 2u)
        corners |= (fl_signs_from(cell + fl_place_in_cube(corner, 2u)) & 3u) << corner;
    return corners;
}

// If a sheet crosses a face twice, and the sheet in the next cell does too, their two vertices
// would be joined by an edge of four faces. Both cells then read that face the other way, which
// parts each sheet in two (Wenger 2013).
fl_cell_case fl_case_of(ivec3 cell, uint corners)
{
    int face = fl_cases[corners].pinched_face;
    if (face < 0) return fl_cases[corners];
    ivec3 neighbour = cell + fl_axis_step(face / 2) * (face % 2 == 0 ? -1 : 1);
    int opposite_face = face ^ 1;
    bool is_parted = fl_cases[fl_corners_of(neighbour)].pinched_face == opposite_face;
    return fl_cases[is_parted ? FL_PARTED_CASES + corners : corners];
}

// Returns a bit for each face of the brick's own cells at which this cell lies.
uint fl_sides_touched(ivec3 cell)
{
    uint sides = 0u;
    for (int axis = 0; axis < 3; axis++) {
        if (cell[axis] == fl_first_own_cell) sides |= 1u << (2 * axis);
        if (cell[axis] == fl_last_own_cell) sides |= 2u << (2 * axis);
    }
    return sides;
}

// `next` has a component for each list: its length so far, or the place of its next item.
void fl_append(inout uvec4 next, int list, uint item)
{
    if (fl_phase == FL_WRITE_ITEMS) fl_items[next[list]] = item;
    next[list]++;
}

// Counts or writes the vertices, crossings and quads of a cell that the surface passes through.
void fl_append_cell(inout uvec4 next, ivec3 cell)
{
    // The layer of cells above the brick's own has no vertices. It is visited only for its
    // crossings, which lie on the upper edges of the brick's own cells.
    bool has_vertices = fl_is_between(cell, fl_first_own_cell - 1, fl_last_own_cell);
    bool is_own = fl_is_between(cell, fl_first_own_cell, fl_last_own_cell);
    int vertex_list = is_own ? FL_OWN_VERTICES : FL_APRON_VERTICES;
    uint corners = fl_corners_of(cell), index = fl_cell_index(cell);
    fl_cell_case sheets = has_vertices ? fl_case_of(cell, corners) : fl_cell_case(0u, 0u, -1);

    if (fl_phase == FL_WRITE_ITEMS) {
        uint first_crossing = next[FL_CROSSINGS] - uint(fl_mesh.list_starts[FL_CROSSINGS]);
        fl_cells[index] =
            fl_mesh_cell(corners, sheets.edge_vertices, next[vertex_list], first_crossing);
    } else if (is_own && fl_sides_touched(cell) != 0u) {
        atomicOr(fl_brick.sides, fl_sides_touched(cell));
    }

    for (uint vertex = 0u; vertex < sheets.vertex_count; vertex++)
        fl_append(next, vertex_list, 4u * index + vertex);
    for (int axis = 0; axis < 3; axis++) {
        if (!fl_edge_is_crossed(corners, 4 * axis)) continue;
        fl_append(next, FL_CROSSINGS, 4u * index + uint(axis));
        if (is_own) fl_append(next, FL_QUADS, 4u * index + uint(axis));
    }
}

void main()
{
    uint word = gl_GlobalInvocationID.x;
    ivec3 first = fl_place_in_cube(32u * word, FL_BRICK_SAMPLES);
    uvec4 next = uvec4(0u);
    for (int list = 0; fl_phase == FL_WRITE_ITEMS && list < FL_MESH_LISTS; list++)
        next[list] = fl_offsets[list][word];

    // Visit each crossed cell of the word, by taking its bits from the lowest up.
    bool has_cells = max(first.y, first.z) <= fl_last_own_cell + 1;
    for (uint crossed = has_cells ? fl_crossed_cells(first) : 0u; crossed != 0u;
         crossed &= crossed - 1u) {
        ivec3 cell = first + ivec3(findLSB(crossed), 0, 0);
        if (fl_is_between(cell, fl_first_own_cell - 1, fl_last_own_cell + 1))
            fl_append_cell(next, cell);
    }

    for (int list = 0; fl_phase == FL_COUNT_ITEMS && list < FL_MESH_LISTS; list++)
        fl_offsets[list][word] = next[list];
}
