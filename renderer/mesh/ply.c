/* Binary PLY: a header of text, which describes the vertices and the faces that follow it. */
#include "mesh/writer.h"

#include <inttypes.h>

/* A vertex is a floret_mesh_vertex without its alpha. A face is a count of three, and the
 * indices. */
enum { VERTEX_BYTES = sizeof(floret_mesh_vertex) - 1, FACE_BYTES = 1 + sizeof(uint32_t[3]) };

static bool begin_ply(mesh_writer *w)
{
    bool ok = writer_print(w,
                           "ply\n"
                           "format binary_little_endian 1.0\n"
                           "comment Floret\n"
                           "element vertex %" PRIu64 "\n"
                           "property float x\nproperty float y\nproperty float z\n"
                           "property float nx\nproperty float ny\nproperty float nz\n"
                           "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                           "element face %" PRIu64 "\n"
                           "property list uchar int vertex_indices\n"
                           "end_header\n",
                           w->vertex_count, w->triangle_count);
    writer_place_sections(w, w->offset);
    return ok;
}

static bool put_vertex(mesh_writer *w, const mesh_piece *piece, uint32_t vertex)
{
    return writer_put(w, &piece->vertices[vertex], VERTEX_BYTES);
}

static bool put_face(mesh_writer *w, const mesh_piece *piece, uint32_t triangle)
{
    char *room = writer_take_room(w, FACE_BYTES);
    if (!room) return false;
    room[0] = 3;
    store_indices(room + 1, piece, triangle);
    return true;
}

static bool add_to_ply(mesh_writer *w, const mesh_piece *piece)
{
    return writer_fill_sections(w, piece, put_vertex, put_face);
}

const mesh_format ply_format = {.ending = ".ply",
                                .vertex_bytes = VERTEX_BYTES,
                                .triangle_bytes = FACE_BYTES,
                                .begin = begin_ply,
                                .add = add_to_ply};
