#include "mesh/whole.h"

#include "base/error.h"

bool whole_reserve(whole_mesh *mesh, size_t vertex_count, size_t triangle_count, floret_error *err)
{
    mesh->vertices.items = allocate(vertex_count, sizeof *mesh->vertices.items, err);
    mesh->vertices.capacity = vertex_count;
    mesh->triangles = allocate(triangle_count, sizeof *mesh->triangles, err);
    return mesh->vertices.items && mesh->triangles;
}

void whole_append(whole_mesh *mesh, const mesh_piece *piece)
{
    memcpy(mesh->vertices.items + mesh->vertices.count, piece->vertices,
           piece->own_count * sizeof *piece->vertices);
    mesh->vertices.count += piece->own_count;
    for (size_t i = 0; i < piece->triangle_count; i++, mesh->triangle_count++)
        for (int corner = 0; corner < 3; corner++)
            mesh->triangles[mesh->triangle_count][corner] =
                piece_vertex_number(piece, piece->triangles[i][corner]);
}

void whole_destroy(whole_mesh *mesh)
{
    ARRAY_FREE(&mesh->vertices);
    free(mesh->triangles);
    *mesh = (whole_mesh){0};
}

mesh_piece whole_as_piece(const whole_mesh *mesh)
{
    return (mesh_piece){.vertices = mesh->vertices.items,
                        .vertex_count = (uint32_t)mesh->vertices.count,
                        .own_count = (uint32_t)mesh->vertices.count,
                        .triangles = (const uint32_t(*)[3])mesh->triangles,
                        .triangle_count = mesh->triangle_count};
}

uint32_t *whole_find_shells(const whole_mesh *mesh, mesh_shells *shells, floret_error *err)
{
    mesh_piece piece = whole_as_piece(mesh);
    uint32_t *labels = allocate(piece.vertex_count, sizeof *labels, err);
    if (labels && shells_add_piece(shells, &piece, labels, err)) return labels;
    free(labels);
    return NULL;
}

bool whole_summarise(const whole_mesh *mesh, floret_mesh *summary, floret_error *err)
{
    mesh_shells shells = {0};
    uint32_t *labels = whole_find_shells(mesh, &shells, err);
    bool ok = labels != NULL;
    if (ok) shells_summarise(&shells, summary);
    shells_destroy(&shells);
    free(labels);
    return ok;
}

void whole_drop_triangles(whole_mesh *mesh, const bool *is_dropped)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++)
        if (!is_dropped[i])
            memmove(mesh->triangles[kept++], mesh->triangles[i], sizeof *mesh->triangles);
    mesh->triangle_count = kept;
}

bool whole_drop_unused_vertices(whole_mesh *mesh, floret_error *err)
{
    /* Each is at first a flag for a vertex in use, and then its new number. */
    uint32_t *numbers = allocate(mesh->vertices.count, sizeof *numbers, err);
    if (!numbers) return false;
    for (size_t i = 0; i < mesh->triangle_count; i++)
        for (int corner = 0; corner < 3; corner++)
            numbers[mesh->triangles[i][corner]] = 1;
    uint32_t kept = 0;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        if (!numbers[i]) continue;
        mesh->vertices.items[kept] = mesh->vertices.items[i];
        numbers[i] = kept++;
    }
    mesh->vertices.count = kept;
    for (size_t i = 0; i < mesh->triangle_count; i++)
        for (int corner = 0; corner < 3; corner++)
            mesh->triangles[i][corner] = numbers[mesh->triangles[i][corner]];
    free(numbers);
    return true;
}

bool whole_derive_normals(whole_mesh *mesh, floret_error *err)
{
    mesh_piece piece = whole_as_piece(mesh);
    double3 *sums = allocate(piece.vertex_count, sizeof *sums, err);
    if (!sums) return false;
    for (size_t i = 0; i < piece.triangle_count; i++) {
        double3 outwards = piece_area_vector(&piece, i);
        for (int corner = 0; corner < 3; corner++) {
            double3 *sum = &sums[piece.triangles[i][corner]];
            *sum = double3_add(*sum, outwards);
        }
    }
    for (size_t i = 0; i < piece.vertex_count; i++)
        if (double3_length(sums[i]) > 0)
            double3_store_floats(mesh->vertices.items[i].normal, double3_unit(sums[i]));
    free(sums);
    return true;
}
