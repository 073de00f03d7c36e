// Meshing, step 7: a thread places one vertex, and gives it a normal and a colour.
//
// Each crossing of the vertex's sheet gives a tangent plane. The point that is nearest to all of
// them lies on a sharp edge or a corner, if the sheet has one (Ju, Losasso, Schaefer and Warren
// 2002). Positions here are in cells, from the lowest corner of the vertex's cell.
#include "core/srgb.glsl"
#include "passes/mesh_field.glsl"
#include "shading/material.glsl"

// The sum of the squared distances to the planes is the quadratic error function, or QEF. It is
// least where `products` times the point equals `offsets`.
struct fl_sheet {
    mat3 products;   // the sum of each normal's outer product with itself
    vec3 offsets;    // the sum of each normal times its plane's offset
    vec3 mass_point; // the mean of the crossings
    vec3 normal;     // the mean of their normals, with unit length
    float slope;     // the mean length of their gradients
};

// Sums the tangent planes of the crossings that belong to one vertex of a cell.
fl_sheet fl_gather_sheet(ivec3 at, uint vertex)
{
    fl_mesh_cell cell = fl_cells[fl_cell_index(at)];
    fl_sheet sheet = fl_sheet(mat3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), 0.0);
    float count = 0.0;
    vec3 normal;
    for (int edge = 0; edge < 12; edge++) {
        if (!fl_edge_is_crossed(cell.corners, edge) || fl_vertex_of_edge(cell, edge) != vertex)
            continue;
        ivec3 start = fl_edge_start(edge);
        vec4 crossing =
            fl_crossings[fl_crossing_index(fl_cells[fl_cell_index(at + start)], edge / 4)];
        vec3 point = vec3(start) + vec3(fl_axis_step(edge / 4)) * crossing.w;
        normal = normalize(crossing.xyz);
        sheet.products += outerProduct(normal, normal);
        sheet.offsets += normal * dot(normal, point);
        sheet.mass_point += point;
        sheet.normal += normal;
        sheet.slope += length(crossing.xyz);
        count++;
    }
    sheet.mass_point /= count;
    sheet.slope /= count;
    // Round a thin bridge, the normals may cancel.
    sheet.normal = length(sheet.normal) > 1e-3 ? normalize(sheet.normal) : normal;
    return sheet;
}

// On a flat face or along an edge, the planes do not settle the point, and the system is singular.
// Damping keeps it at the mass point in those directions. Repeating the damped step takes it all
// the way in the others, as truncating the small singular values would.
vec3 fl_minimise_qef(fl_sheet sheet)
{
    const float damping = 0.05;
    mat3 damped_inverse = inverse(sheet.products + mat3(damping));
    vec3 point = sheet.mass_point;
    for (int i = 0; i < 4; i++)
        point += damped_inverse * (sheet.offsets - sheet.products * point);
    return point;
}

// Keeps a vertex within the 3x3x3 cells round its own. It may leave its own cell, because a sharp
// corner can reach into a cell whose samples all miss it. Several vertices then meet at that
// corner, so each is drawn a little back towards its cell, and their triangles keep some area.
vec3 fl_limit_to_neighbours(vec3 point)
{
    const float margin = 1.0 / 32.0, pull = 1.0 / 16.0;
    return mix(clamp(point, -1.0, 2.0), clamp(point, margin, 1.0 - margin), pull);
}

// Rounds a vertex so that no other has the same position. An STL file has no indices, and its
// reader would join two such vertices.
//
// All vertices are rounded to a lattice whose points stay apart as floats. A cell's only vertex, if
// it is within the cell, takes an even lattice coordinate along each axis. Any other vertex gets a
// tag in the last three bits of each coordinate: its number, and its cell modulo four. That tells
// it from every vertex that is near enough to meet it.
vec3 fl_make_unique(vec3 point, ivec3 cell, uint vertex, bool is_only_vertex)
{
    ivec3 steps = 2 * ivec3(round(0.5 * point * fl_mesh.lattice));
    bool is_within = clamp(steps, 0, int(fl_mesh.lattice) - 2) == steps;
    if (!is_only_vertex || !is_within) {
        // An odd x sets it apart from the other kind. The cell's six bits are shared out to y and
        // z.
        ivec3 which = cell % 4;
        ivec3 tag =
            ivec3(2 * int(vertex) + 1, 2 * which.x + which.z % 2, 2 * which.y + which.z / 2);
        steps = (steps & ~7) | tag;
    }
    return vec3(steps) / fl_mesh.lattice;
}

vec3 fl_albedo_at(vec3 place, vec3 normal, fl_query_result result)
{
    fl_surface surface;
    surface.point = fl_world_point(place);
    surface.normal = normal;
    surface.threshold = fl_fixed_threshold();
    // Textures are filtered as for a pixel that is one cell wide.
    surface.footprint_distance = 0.5 * fl_mesh.cell / fl_camera().pixel_slope;
    surface.orbit = result.orbit;
    surface.object = result.object;
    surface.on_ground = surface.is_glass_exit = surface.is_subsurface = false;
    return fl_material_at(surface).albedo;
}

void main()
{
    if (gl_GlobalInvocationID.x >= fl_mesh.count) return;
    uint index = fl_mesh.first + gl_GlobalInvocationID.x, item = fl_items[index];
    ivec3 cell = fl_cell_of_item(item);
    vec3 corner = fl_sample_place(cell);
    fl_sheet sheet = fl_gather_sheet(cell, item % 4u);
    // The point that best fits the planes, kept within the bounds.
    vec3 sharp = clamp(fl_limit_to_neighbours(fl_minimise_qef(sheet)), -fl_mesh.half_size - corner,
                       fl_mesh.half_size - corner);

    // In a fractal's fine detail, the planes may meet far from any surface. So the field is
    // evaluated at both the mass point and `sharp`. The sharp point wins if it is on the surface,
    // or if it is within the cell and nearer to the surface than the mass point.
    const float on_surface = 0.02; // in cells
    vec3 position;
    fl_query_result chosen;
    float allowed_error = fl_huge;
    floret_needs_colour = true;
    [[dont_unroll]] for (int i = 0; i < 2; i++) {
        vec3 candidate = i == 0 ? sheet.mass_point : sharp;
        fl_query_result result = fl_query(fl_world_point(corner + candidate), fl_everything);
        float value = fl_value_of(result.distance) / sheet.slope;
        float error = abs(max(value, fl_beyond_bounds(corner + candidate)));
        if (i == 0 || error < allowed_error) {
            position = candidate;
            chosen = result;
        }
        allowed_error = clamp(sharp, 0.0, 1.0) == sharp ? max(error, on_surface) : on_surface;
    }

    vec3 albedo = clamp(fl_albedo_at(corner + position, sheet.normal, chosen), 0.0, 1.0);
    bool is_only_vertex = fl_cells[item / 4u].edge_vertices == 0u;
    position = vec3(cell) + fl_make_unique(position, cell, item % 4u, is_only_vertex);
    fl_vertices[index] = fl_mesh_vertex(position, item, sheet.normal,
                                        packUnorm4x8(vec4(fl_encode_srgb(albedo), 1.0)));
}
