#include "mesh/writer.h"

#include "base/text.h"
#include "platform/file.h"
#include "platform/os.h"

#include <assert.h>
#include <stdarg.h>

static const mesh_format *const formats[] = {
    [FLORET_MESH_STL] = &stl_format,      [FLORET_MESH_PLY] = &ply_format,
    [FLORET_MESH_OBJ] = &obj_format,      [FLORET_MESH_GLB] = &glb_format,
    [FLORET_MESH_3MF] = &three_mf_format,
};

const mesh_format *mesh_format_describe(floret_mesh_format format, floret_error *err)
{
    if ((size_t)format >= COUNT_OF(formats)) {
        error_set(err, FLORET_BAD_INPUT, "unknown mesh format %d", (int)format);
        return NULL;
    }
    const mesh_format *row = formats[format];
    if (row->require && !row->require(err)) return NULL;
    return row;
}

bool floret_mesh_format_of(const char *path, floret_mesh_format *format, floret_error *err)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (!ends_with_ignoring_case(path, formats[i]->ending)) continue;
        *format = (floret_mesh_format)i;
        return mesh_format_describe(*format, err) != NULL;
    }
    return REFUSE(err, "%s: a mesh's name must end in .stl, .ply, .obj, .glb or .3mf", path);
}

bool mesh_writer_begin(mesh_writer *w)
{
    double needed = (double)(w->vertex_count * w->format->vertex_bytes +
                             w->triangle_count * w->format->triangle_bytes);
    double room = os_free_bytes(w->stream);
    if (needed > room)
        return FAIL(w->err,
                    "cannot write %s: it takes at least %.0f MB, and the disk has only %.0f MB of "
                    "space left",
                    w->name, ceil(needed / 1e6), floor(room / 1e6));
    /* For a pipe this is -1, which matters only if the format seeks. */
    w->start = ftell(w->stream);
    w->buffer = allocate(WRITER_BUFFER_BYTES, 1, w->err);
    if (!w->buffer) return false;
    return !w->format->begin || w->format->begin(w);
}

bool mesh_writer_finish(mesh_writer *w)
{
    if (w->format->finish && !w->format->finish(w)) return false;
    if (!writer_flush(w)) return false;
    return file_flush(w->stream, w->name, w->err);
}

void mesh_writer_destroy(mesh_writer *w)
{
    free(w->buffer);
    w->buffer = NULL;
}

bool writer_flush(mesh_writer *w)
{
    if (fwrite(w->buffer, 1, w->buffered, w->stream) != w->buffered)
        return file_write_failed(w->name, w->err);
    w->buffered = 0;
    double items = (double)(w->vertex_count + w->triangle_count);
    return mesh_progress_show(w->progress, (double)w->items_done / items, w->err);
}

bool writer_print(mesh_writer *w, const char *format, ...)
{
    char line[1024];
    va_list values;
    va_start(values, format);
    int length = vsnprintf(line, sizeof line, format, values);
    va_end(values);
    assert(length >= 0 && length < (int)sizeof line);
    return writer_put(w, line, (size_t)length);
}

bool writer_seek(mesh_writer *w, uint64_t offset)
{
    if (offset == w->offset) return true;
    if (!writer_flush(w)) return false;
    if (fseek(w->stream, w->start + (long)offset, SEEK_SET) != 0)
        return file_write_failed(w->name, w->err);
    w->offset = offset;
    return true;
}

void writer_place_sections(mesh_writer *w, uint64_t offset)
{
    w->vertex_offset = offset;
    w->triangle_offset = offset + w->vertex_count * w->format->vertex_bytes;
}

bool writer_put_items(mesh_writer *w, const mesh_piece *piece, uint32_t count, item_writer put)
{
    for (uint32_t i = 0; i < count; i++, w->items_done++)
        if (!put(w, piece, i)) return false;
    return true;
}

bool writer_fill_sections(mesh_writer *w, const mesh_piece *piece, item_writer put_vertex,
                          item_writer put_triangle)
{
    if (!writer_seek(w, w->vertex_offset)) return false;
    if (!writer_put_items(w, piece, piece->own_count, put_vertex)) return false;
    w->vertex_offset = w->offset;
    if (!writer_seek(w, w->triangle_offset)) return false;
    if (!writer_put_items(w, piece, piece->triangle_count, put_triangle)) return false;
    w->triangle_offset = w->offset;
    return true;
}
