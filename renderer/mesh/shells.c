#include "mesh/shells.h"

#include "base/disjoint_sets.h"
#include "base/error.h"

/* Gives a new label to each connected set of the piece's vertices, and joins it with the labels of
 * the borrowed vertices in that set. */
static bool label_vertices(mesh_shells *shells, const mesh_piece *piece, uint32_t *labels,
                           floret_error *err)
{
    uint32_t *connected = allocate(piece->vertex_count, sizeof *connected, err);
    if (!connected) return false;
    for (uint32_t i = 0; i < piece->vertex_count; i++)
        connected[i] = i;
    for (size_t i = 0; i < piece->triangle_count; i++) {
        join_sets(connected, piece->triangles[i][0], piece->triangles[i][1]);
        join_sets(connected, piece->triangles[i][0], piece->triangles[i][2]);
    }
    /* A root comes before the rest of its set, and so has its label by then. */
    for (uint32_t i = 0; i < piece->own_count; i++) {
        uint32_t root = set_root(connected, i);
        labels[i] = root == i ? (uint32_t)shells->joined.count : labels[root];
        if (root != i) continue;
        ARRAY_PUSH(&shells->joined, labels[i]);
        ARRAY_PUSH(&shells->volumes, 0);
    }
    bool ok = !shells->joined.failed && !shells->volumes.failed;
    for (uint32_t i = piece->own_count; ok && i < piece->vertex_count; i++)
        join_sets(shells->joined.items, labels[i], labels[set_root(connected, i)]);
    free(connected);
    return ok || OUT_OF_MEMORY(err);
}

static void measure_extent(mesh_shells *shells, const mesh_piece *piece)
{
    double3 min = shells->min, max = shells->max;
    for (size_t i = 0; i < piece->own_count; i++) {
        double3 position = double3_from_floats(piece->vertices[i].position);
        min = double3_min(min, position);
        max = double3_max(max, position);
    }
    shells->min = min;
    shells->max = max;
}

/* Each triangle makes a tetrahedron with the apex. Their signed volumes add up to the shell's. */
static void measure_triangles(mesh_shells *shells, const mesh_piece *piece, const uint32_t *labels)
{
    const double3 apex = shells->apex;
    double twice_area = 0;
    for (size_t i = 0; i < piece->triangle_count; i++) {
        double3 outwards = piece_area_vector(piece, i);
        double3 from_apex = double3_subtract(piece_corner(piece, i, 0), apex);
        shells->volumes.items[labels[piece->triangles[i][0]]] +=
            double3_dot(outwards, from_apex) * (1.0 / 6);
        twice_area += double3_length(outwards);
    }
    shells->area += twice_area / 2;
}

bool shells_add_piece(mesh_shells *shells, const mesh_piece *piece, uint32_t *labels,
                      floret_error *err)
{
    if (!label_vertices(shells, piece, labels, err)) return false;
    if (shells->vertex_count == 0 && piece->own_count > 0)
        shells->apex = shells->min = shells->max = double3_from_floats(piece->vertices->position);
    measure_extent(shells, piece);
    measure_triangles(shells, piece, labels);
    shells->vertex_count += piece->own_count;
    shells->triangle_count += piece->triangle_count;
    return true;
}

void shells_summarise(mesh_shells *shells, floret_mesh *summary)
{
    summary->vertex_count = shells->vertex_count;
    summary->triangle_count = shells->triangle_count;
    summary->area = shells->area;
    double3_store(summary->extent.min, shells->min);
    double3_store(summary->extent.max, shells->max);
    summary->volume = 0;
    summary->parts = summary->hollows = 0;
    /* Going backwards, a root is reached after all its set has been added to it. */
    double *volumes = shells->volumes.items;
    for (uint32_t label = (uint32_t)shells->joined.count; label-- > 0;) {
        uint32_t root = set_root(shells->joined.items, label);
        if (root != label) {
            volumes[root] += volumes[label];
            continue;
        }
        summary->volume += volumes[label];
        summary->parts += volumes[label] >= 0;
        summary->hollows += volumes[label] < 0;
    }
}

void shells_destroy(mesh_shells *shells)
{
    ARRAY_FREE(&shells->joined);
    ARRAY_FREE(&shells->volumes);
}
