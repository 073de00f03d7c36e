/* Binary glTF 2.0: a header, a chunk of JSON, and a chunk with the vertices and the indices. Its y
 * points up, its unit is the metre, and its colours are linear.
 *
 * The JSON must state the least and the greatest position, so it is written last, into room that
 * was left for it. */
#include "mesh/writer.h"

#include "base/colour.h"

#include <assert.h>
#include <jansson.h>

typedef struct glb_vertex {
    float position[3], normal[3];
    uint16_t colour[4]; /* Eight bits of linear light would leave steps in the dark. */
} glb_vertex;

enum {
    JSON_BYTES = 2048, /* with spaces at its end, which the format allows */
    /* Three words start the file, and two start each chunk. */
    DATA_OFFSET = sizeof(uint32_t[3 + 2 + 2]) + JSON_BYTES,
};

/* The specification takes these numbers from OpenGL. */
enum {
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    ARRAY_BUFFER = 34962,
    ELEMENT_ARRAY_BUFFER = 34963
};

static uint64_t vertex_bytes(const mesh_writer *w)
{
    return w->vertex_count * sizeof(glb_vertex);
}

static uint64_t index_bytes(const mesh_writer *w)
{
    return w->triangle_count * sizeof(uint32_t[3]);
}

static bool begin_glb(mesh_writer *w)
{
    if (DATA_OFFSET + vertex_bytes(w) + index_bytes(w) > UINT32_MAX)
        return REFUSE(w->err,
                      "%s: a .glb file holds at most 4 GiB; lower the resolution, or use .ply",
                      w->name);
    mesh_axes upright = axes_with_z_up(w->up);
    /* A quarter turn about x then brings z to y. */
    w->axes = (mesh_axes){.x = upright.x, .y = upright.z, .z = double3_scale(upright.y, -1)};
    w->min = (double3){INFINITY, INFINITY, INFINITY};
    w->max = double3_scale(w->min, -1);
    for (int i = 0; i < 256; i++)
        w->linear_colours[i] = (uint16_t)lround(UINT16_MAX * srgb_decode(i / 255.0));
    writer_place_sections(w, DATA_OFFSET);
    return true;
}

static bool put_vertex(mesh_writer *w, const mesh_piece *piece, uint32_t index)
{
    const floret_mesh_vertex *from = &piece->vertices[index];
    double3 position = axes_turn(&w->axes, double3_from_floats(from->position));
    glb_vertex v;
    double3_store_floats(v.position, double3_scale(position, w->is_in_millimetres ? 1e-3 : 1));
    double3_store_floats(v.normal, axes_turn(&w->axes, double3_from_floats(from->normal)));
    for (int i = 0; i < 4; i++)
        v.colour[i] = w->linear_colours[from->colour[i]];
    w->min = double3_min(w->min, double3_from_floats(v.position));
    w->max = double3_max(w->max, double3_from_floats(v.position));
    return writer_put(w, &v, sizeof v);
}

static bool put_triangle(mesh_writer *w, const mesh_piece *piece, uint32_t triangle)
{
    char *room = writer_take_room(w, sizeof(uint32_t[3]));
    if (room) store_indices(room, piece, triangle);
    return room != NULL;
}

static bool add_to_glb(mesh_writer *w, const mesh_piece *piece)
{
    return writer_fill_sections(w, piece, put_vertex, put_triangle);
}

static json_t *make_accessors(const mesh_writer *w)
{
    json_int_t vertices = (json_int_t)w->vertex_count, indices = 3 * (json_int_t)w->triangle_count;
    // clang-format off
    return json_pack("[{si si sI ss s[fff] s[fff]} {si si si sI ss} {si si si sb sI ss} {si si sI ss}]",
        "bufferView", 0, "componentType", FLOAT, "count", vertices, "type", "VEC3",
            "min", w->min.x, w->min.y, w->min.z, "max", w->max.x, w->max.y, w->max.z,
        "bufferView", 0, "byteOffset", (int)offsetof(glb_vertex, normal),
            "componentType", FLOAT, "count", vertices, "type", "VEC3",
        "bufferView", 0, "byteOffset", (int)offsetof(glb_vertex, colour),
            "componentType", UNSIGNED_SHORT, "normalized", true, "count", vertices, "type", "VEC4",
        "bufferView", 1, "componentType", UNSIGNED_INT, "count", indices, "type", "SCALAR");
    // clang-format on
}

/* The material is white paint, which the vertices' colours multiply. */
static json_t *make_document(const mesh_writer *w)
{
    json_int_t vertices = (json_int_t)vertex_bytes(w), indices = (json_int_t)index_bytes(w);
    // clang-format off
    return json_pack("{s{ss ss} si s[{s[i]}] s[{si ss}] s[{s[{s{si si si} si si}]}] s[{ss s{sf sf}}]"
                     " so s[{si sI si si} {si sI sI si}] s[{sI}]}",
        "asset", "version", "2.0", "generator", "Floret",
        "scene", 0, "scenes", "nodes", 0, "nodes", "mesh", 0, "name", "Floret",
        "meshes", "primitives", "attributes", "POSITION", 0, "NORMAL", 1, "COLOR_0", 2,
            "indices", 3, "material", 0,
        "materials", "name", "Floret", "pbrMetallicRoughness", "metallicFactor", 0.0, "roughnessFactor", 0.5,
        "accessors", make_accessors(w),
        "bufferViews",
            "buffer", 0, "byteLength", vertices, "byteStride", (int)sizeof(glb_vertex), "target", ARRAY_BUFFER,
            "buffer", 0, "byteOffset", vertices, "byteLength", indices, "target", ELEMENT_ARRAY_BUFFER,
        "buffers", "byteLength", vertices + indices);
    // clang-format on
}

static bool put_word(mesh_writer *w, uint64_t word)
{
    return writer_put(w, &(uint32_t){(uint32_t)word}, sizeof(uint32_t));
}

static bool put_chunk_header(mesh_writer *w, uint64_t length, const char type[4])
{
    if (!put_word(w, length)) return false;
    return writer_put(w, type, 4);
}

static bool finish_glb(mesh_writer *w)
{
    char json[JSON_BYTES];
    memset(json, ' ', sizeof json);
    json_t *document = make_document(w);
    size_t length = json_dumpb(document, json, sizeof json, JSON_COMPACT);
    json_decref(document);
    if (length == 0) return OUT_OF_MEMORY(w->err);
    assert(length <= sizeof json);

    const uint32_t version = 2;
    uint64_t data_bytes = vertex_bytes(w) + index_bytes(w), end = DATA_OFFSET + data_bytes;
    if (!writer_seek(w, 0)) return false;
    if (!writer_put(w, "glTF", 4)) return false;
    if (!put_word(w, version)) return false;
    if (!put_word(w, end)) return false;
    if (!put_chunk_header(w, JSON_BYTES, "JSON")) return false;
    if (!writer_put(w, json, sizeof json)) return false;
    if (!put_chunk_header(w, data_bytes, "BIN\0")) return false;
    return writer_seek(w, end);
}

const mesh_format glb_format = {.ending = ".glb",
                                .vertex_bytes = sizeof(glb_vertex),
                                .triangle_bytes = sizeof(uint32_t[3]),
                                .begin = begin_glb,
                                .add = add_to_glb,
                                .finish = finish_glb};
