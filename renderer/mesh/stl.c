/* Binary STL: a header, a count, and then each triangle with its normal and its three corners. */
#include "mesh/writer.h"

typedef struct facet {
    float normal[3], corners[3][3];
    uint16_t attributes; /* Programs disagree on how these hold a colour, so they stay zero. */
} facet;

enum { FACET_BYTES = 50 }; /* which leaves out the struct's padding */

static bool begin_stl(mesh_writer *w)
{
    /* A header that starts with "solid" would make readers take the file for text. */
    const char header[80] = "Floret";
    uint32_t count = (uint32_t)w->triangle_count;
    if (!writer_put(w, header, sizeof header)) return false;
    return writer_put(w, &count, sizeof count);
}

static bool put_facet(mesh_writer *w, const mesh_piece *piece, uint32_t triangle)
{
    facet f = {0};
    double3 outwards = piece_area_vector(piece, triangle);
    if (double3_length(outwards) > 0) double3_store_floats(f.normal, double3_unit(outwards));
    for (int i = 0; i < 3; i++)
        memcpy(f.corners[i], piece->vertices[piece->triangles[triangle][i]].position,
               sizeof f.corners[i]);
    return writer_put(w, &f, FACET_BYTES);
}

static bool add_to_stl(mesh_writer *w, const mesh_piece *piece)
{
    /* STL has no list of vertices, but the progress counts them. */
    w->items_done += piece->own_count;
    return writer_put_items(w, piece, piece->triangle_count, put_facet);
}

const mesh_format stl_format = {
    .ending = ".stl", .triangle_bytes = FACET_BYTES, .begin = begin_stl, .add = add_to_stl};
