/* Writing a mesh's file as its pieces arrive. Each format is a row of one table, and a file of its
 * own. The binary ones are little-endian, as is every machine that Floret runs on. */
#ifndef FLORET_MESH_WRITER_H
#define FLORET_MESH_WRITER_H

#include "mesh/progress.h"
#include "mesh/upright.h"

typedef struct mesh_writer mesh_writer;

typedef struct mesh_format {
    const char *ending;
    /* A file has at least this many bytes for each vertex, and for each triangle. */
    uint32_t vertex_bytes, triangle_bytes;
    bool needs_whole_mesh; /* `add` must be given the whole mesh as one piece. */
    /* This is NULL, or refuses a format that this build lacks. */
    bool (*require)(floret_error *err);
    /* These write what comes before the pieces, and what comes after them. Either may be NULL. */
    bool (*begin)(mesh_writer *w);
    bool (*finish)(mesh_writer *w);
    /* This writes one piece. */
    bool (*add)(mesh_writer *w, const mesh_piece *piece);
} mesh_format;

extern const mesh_format stl_format, ply_format, obj_format, glb_format, three_mf_format;

/* Returns the row, or NULL if the format is unknown or this build lacks it. */
const mesh_format *mesh_format_describe(floret_mesh_format format, floret_error *err);

enum { WRITER_BUFFER_BYTES = 1 << 20 };

/* The caller fills in the members down to `err`, all of which are borrowed, and zeroes the rest. */
struct mesh_writer {
    const mesh_format *format;
    FILE *stream;
    const char *name;                      /* for messages */
    uint64_t vertex_count, triangle_count; /* of the whole mesh */
    double3 up;
    bool is_in_millimetres;
    mesh_progress *progress;
    floret_error *err; /* for every function below, and those of the format */

    /* A format that has all its vertices before its triangles writes each piece to two sections.
     * These say where the next vertex and the next triangle go. */
    uint64_t vertex_offset, triangle_offset;
    /* These four are for glTF. */
    mesh_axes axes;
    double3 min, max;             /* of the positions so far */
    uint16_t linear_colours[256]; /* by their sRGB bytes */

    uint64_t items_done; /* vertices and triangles written, for the progress */
    long start;          /* the stream's position before the first byte */
    uint64_t offset;     /* of the next byte, counted from `start` */
    size_t buffered;
    char *buffer;
};

/* Refuses a file that the disk has no room for, and writes the header. Whether or not this
 * succeeds, call mesh_writer_destroy. */
bool mesh_writer_begin(mesh_writer *w);

/* Completes the file after its last piece, and flushes the stream. */
bool mesh_writer_finish(mesh_writer *w);
void mesh_writer_destroy(mesh_writer *w);

/* ---- For the formats ---- */

/* Hands the buffer to the stream, and reports the progress. */
bool writer_flush(mesh_writer *w);

/* Returns room in the buffer for the next `length` bytes, for the caller to fill, or NULL on
 * failure. `length` may be up to WRITER_BUFFER_BYTES. */
static inline char *writer_take_room(mesh_writer *w, size_t length)
{
    if (w->buffered + length > WRITER_BUFFER_BYTES && !writer_flush(w)) return NULL;
    w->buffered += length;
    w->offset += length;
    return w->buffer + w->buffered - length;
}

static inline bool writer_put(mesh_writer *w, const void *bytes, size_t length)
{
    char *room = writer_take_room(w, length);
    if (room) memcpy(room, bytes, length);
    return room != NULL;
}

/* Stores the numbers of a triangle's vertices in the whole mesh, as 32-bit words. */
static inline void store_indices(char *room, const mesh_piece *piece, uint32_t triangle)
{
    for (size_t corner = 0; corner < 3; corner++) {
        uint32_t number = piece_vertex_number(piece, piece->triangles[triangle][corner]);
        memcpy(room + corner * sizeof number, &number, sizeof number);
    }
}

/* Writes formatted text, which must be shorter than a kilobyte. */
bool writer_print(mesh_writer *w, const char *format, ...) PRINTF_LIKE(2, 3);

/* Moves to an offset from the file's start. The stream need not be able to seek if it is there
 * already. */
bool writer_seek(mesh_writer *w, uint64_t offset);

/* Notes that the vertices start at `offset`, and that the triangles follow them. */
void writer_place_sections(mesh_writer *w, uint64_t offset);

/* Writes the piece's vertex or triangle `index`. */
typedef bool (*item_writer)(mesh_writer *w, const mesh_piece *piece, uint32_t index);

/* Writes a piece's own vertices to the first of those sections, and its triangles to the second. */
bool writer_fill_sections(mesh_writer *w, const mesh_piece *piece, item_writer put_vertex,
                          item_writer put_triangle);

/* Calls `put` for the first `count` indices. */
bool writer_put_items(mesh_writer *w, const mesh_piece *piece, uint32_t count, item_writer put);

#endif
