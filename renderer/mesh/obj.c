/* Wavefront OBJ: lines of text. A face may follow as soon as its vertices have come. A colour after
 * a vertex's position is an extension that Blender and MeshLab read. */
#include "mesh/writer.h"

#include "platform/number.h"

static bool begin_obj(mesh_writer *w)
{
    return writer_print(w, "# Floret\ns 1\n"); /* The second line asks for smooth shading. */
}

/* Four digits tell 8-bit colours apart, and directions that are a hundredth of a degree apart. */
static number_text rounded(double number)
{
    return number_format_digits(number, 4);
}

static bool put_vertex(mesh_writer *w, const mesh_piece *piece, uint32_t index)
{
    const floret_mesh_vertex *v = &piece->vertices[index];
    return writer_print(
        w, "v %s %s %s %s %s %s\nvn %s %s %s\n", number_format_float(v->position[0]).digits,
        number_format_float(v->position[1]).digits, number_format_float(v->position[2]).digits,
        rounded(v->colour[0] / 255.0).digits, rounded(v->colour[1] / 255.0).digits,
        rounded(v->colour[2] / 255.0).digits, rounded(v->normal[0]).digits,
        rounded(v->normal[1]).digits, rounded(v->normal[2]).digits);
}

static bool put_face(mesh_writer *w, const mesh_piece *piece, uint32_t triangle)
{
    /* The format counts from one. A vertex and its normal have the same number. */
    const uint32_t *corners = piece->triangles[triangle];
    uint32_t a = piece_vertex_number(piece, corners[0]) + 1;
    uint32_t b = piece_vertex_number(piece, corners[1]) + 1;
    uint32_t c = piece_vertex_number(piece, corners[2]) + 1;
    return writer_print(w, "f %u//%u %u//%u %u//%u\n", a, a, b, b, c, c);
}

static bool add_to_obj(mesh_writer *w, const mesh_piece *piece)
{
    if (!writer_put_items(w, piece, piece->own_count, put_vertex)) return false;
    return writer_put_items(w, piece, piece->triangle_count, put_face);
}

const mesh_format obj_format = {.ending = ".obj",
                                .vertex_bytes = 40,
                                .triangle_bytes = 30,
                                .begin = begin_obj,
                                .add = add_to_obj};
