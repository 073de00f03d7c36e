/* 3MF: a zip archive with the model as XML, and two small files that point to it. The colours use
 * the format's materials extension, which a program that has no use for them may ignore.
 *
 * The XML is many times the mesh's size, so it is made a line at a time as libzip reads it. */
#include "mesh/writer.h"

#include "base/array.h"
#include "base/text.h"
#include "platform/number.h"

#include <zip.h>

#define XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
#define MODEL_PATH "3D/3dmodel.model"

static const char content_types[] = XML_DECLARATION
    "<Types xmlns=\"http://schemas.openxmlformats.org/package/2006/content-types\">\n"
    "<Default Extension=\"rels\" "
    "ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>\n"
    "<Default Extension=\"model\" "
    "ContentType=\"application/vnd.ms-package.3dmanufacturing-3dmodel+xml\"/>\n"
    "</Types>\n";

static const char relationships[] = XML_DECLARATION
    "<Relationships xmlns=\"http://schemas.openxmlformats.org/package/2006/relationships\">\n"
    "<Relationship Target=\"/" MODEL_PATH "\" Id=\"model\" "
    "Type=\"http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel\"/>\n"
    "</Relationships>\n";

/* The model has three lists. One of these texts stands before each, and the last ends the model. */
enum { COLOURS, VERTICES, TRIANGLES, LISTS };
static const char *const between_lists[LISTS + 1] = {
    XML_DECLARATION
    "<model unit=\"millimeter\" "
    "xmlns=\"http://schemas.microsoft.com/3dmanufacturing/core/2015/02\" "
    "xmlns:m=\"http://schemas.microsoft.com/3dmanufacturing/material/2015/02\">\n"
    "<metadata name=\"Application\">Floret</metadata>\n<resources>\n<m:colorgroup id=\"1\">\n",
    "</m:colorgroup>\n<object id=\"2\" type=\"model\" pid=\"1\" "
    "pindex=\"0\">\n<mesh>\n<vertices>\n",
    "</vertices>\n<triangles>\n",
    "</triangles>\n</mesh>\n</object>\n</resources>\n<build><item "
    "objectid=\"2\"/></build>\n</model>\n",
};

typedef struct model {
    mesh_writer *writer;
    const mesh_piece *mesh;
    ARRAY_OF(uint32_t) palette; /* each colour once, as 0xRRGGBB */
    uint32_t *palette_indices;  /* for each such number: one more than its index there, or zero */
    uint64_t bytes;             /* of all the XML */
    /* These say which line of XML comes next. Line zero of a list is the text before it. */
    size_t list, line;
    text pending;
    bool was_stopped; /* The writer's error says why. */
} model;

static uint32_t colour_of(const model *m, uint32_t vertex)
{
    const uint8_t *rgb = m->mesh->vertices[vertex].colour;
    return ((uint32_t)rgb[0] << 16) | ((uint32_t)rgb[1] << 8) | rgb[2];
}

static bool make_palette(model *m)
{
    /* Only the pages that are touched take memory. */
    m->palette_indices = allocate(1 << 24, sizeof *m->palette_indices, m->writer->err);
    if (!m->palette_indices) return false;
    for (uint32_t i = 0; i < m->mesh->vertex_count; i++) {
        uint32_t colour = colour_of(m, i);
        if (m->palette_indices[colour]) continue;
        ARRAY_PUSH(&m->palette, colour);
        m->palette_indices[colour] = (uint32_t)m->palette.count;
    }
    return !m->palette.failed || OUT_OF_MEMORY(m->writer->err);
}

static void append_item(model *m, size_t index)
{
    if (m->list == COLOURS) {
        text_printf(&m->pending, "<m:color color=\"#%06X\"/>\n", m->palette.items[index]);
    } else if (m->list == VERTICES) {
        const float *p = m->mesh->vertices[index].position;
        text_printf(&m->pending, "<vertex x=\"%s\" y=\"%s\" z=\"%s\"/>\n",
                    number_format_float(p[0]).digits, number_format_float(p[1]).digits,
                    number_format_float(p[2]).digits);
    } else {
        const uint32_t *v = m->mesh->triangles[index], *indices = m->palette_indices;
        text_printf(
            &m->pending,
            "<triangle v1=\"%u\" v2=\"%u\" v3=\"%u\" pid=\"1\" p1=\"%u\" p2=\"%u\" p3=\"%u\"/>\n",
            v[0], v[1], v[2], indices[colour_of(m, v[0])] - 1, indices[colour_of(m, v[1])] - 1,
            indices[colour_of(m, v[2])] - 1);
    }
}

/* Moves up to `room` bytes of the XML to `bytes`. Returns how many, or -1 on failure. */
static zip_int64_t read_model(model *m, char *bytes, size_t room)
{
    const size_t lengths[LISTS + 1] = {m->palette.count, m->mesh->vertex_count,
                                       m->mesh->triangle_count};
    while (m->pending.length < room && m->list <= LISTS && !m->pending.failed) {
        if (m->line == 0)
            text_add(&m->pending, between_lists[m->list]);
        else
            append_item(m, m->line - 1);
        if (m->line++ < lengths[m->list]) continue;
        m->list++;
        m->line = 0;
    }
    if (m->pending.failed) {
        (void)OUT_OF_MEMORY(m->writer->err);
        m->was_stopped = true;
        return -1;
    }
    size_t length = MIN(room, m->pending.length);
    memcpy(bytes, m->pending.data, length);
    memmove(m->pending.data, m->pending.data + length, m->pending.length - length);
    m->pending.length -= length;
    return (zip_int64_t)length;
}

/* Makes all the XML once, only to count its bytes. Without the size, libzip would write a ZIP64
 * header, which some slicers cannot read. */
static bool measure_model(model *m)
{
    char scratch[1 << 16];
    for (zip_int64_t length; (length = read_model(m, scratch, sizeof scratch)) != 0;) {
        if (length < 0 || !mesh_progress_poll(m->writer->progress, m->writer->err)) return false;
        m->bytes += (uint64_t)length;
    }
    return true;
}

/* This is the callback through which libzip reads the model. */
static zip_int64_t serve_model(void *user, void *data, zip_uint64_t length,
                               zip_source_cmd_t command)
{
    model *m = user;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_READABLE;
    case ZIP_SOURCE_OPEN: m->list = m->line = m->pending.length = 0; return 0;
    case ZIP_SOURCE_READ: return read_model(m, data, length);
    case ZIP_SOURCE_STAT:
        zip_stat_init(data);
        ((zip_stat_t *)data)->size = m->bytes;
        ((zip_stat_t *)data)->valid |= ZIP_STAT_SIZE;
        return sizeof(zip_stat_t);
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&(zip_error_t){.zip_err = ZIP_ER_READ}, data, length);
    default: return 0;
    }
}

static void show_progress(zip_t *archive, double done, void *user)
{
    (void)archive;
    model *m = user;
    if (!m->was_stopped)
        m->was_stopped = !mesh_progress_show(m->writer->progress, done, m->writer->err);
}

static int must_stop(zip_t *archive, void *user)
{
    (void)archive;
    return ((const model *)user)->was_stopped;
}

/* This takes over the source, which may be NULL. */
static bool add_entry(zip_t *archive, const char *name, zip_source_t *source)
{
    /* A fixed date, 1 January 1980, gives the same file in every run. The default compression takes
     * ten times as long as this one, to save a fifth. */
    const zip_uint16_t date = (1 << 5) | 1, level = 2;
    zip_int64_t index = source ? zip_file_add(archive, name, source, 0) : -1;
    if (index < 0) {
        zip_source_free(source);
        return false;
    }
    if (zip_file_set_dostime(archive, (zip_uint64_t)index, 0, date, 0) != 0) return false;
    return zip_set_file_compression(archive, (zip_uint64_t)index, ZIP_CM_DEFLATE, level) == 0;
}

/* Builds the archive in `memory`. That fails only if memory runs out, or the model has set
 * `was_stopped`. */
static bool pack(model *m, zip_source_t *memory)
{
    zip_t *archive = zip_open_from_source(memory, ZIP_TRUNCATE, NULL);
    if (!archive) return OUT_OF_MEMORY(m->writer->err);
    zip_source_keep(memory); /* Closing the archive releases it once. */
    zip_register_progress_callback_with_state(archive, 1e-3, show_progress, NULL, m);
    zip_register_cancel_callback_with_state(archive, must_stop, NULL, m);
    bool ok = add_entry(archive, "[Content_Types].xml",
                        zip_source_buffer(archive, content_types, strlen(content_types), 0));
    if (ok)
        ok = add_entry(archive, "_rels/.rels",
                       zip_source_buffer(archive, relationships, strlen(relationships), 0));
    if (ok) ok = add_entry(archive, MODEL_PATH, zip_source_function(archive, serve_model, m));
    if (ok && zip_close(archive) == 0) return !m->was_stopped;
    zip_discard(archive);
    if (m->was_stopped) return false;
    return OUT_OF_MEMORY(m->writer->err);
}

static bool copy_out(mesh_writer *w, zip_source_t *memory)
{
    char chunk[1 << 16];
    if (zip_source_open(memory) != 0) return OUT_OF_MEMORY(w->err);
    bool ok = true;
    for (zip_int64_t length; ok && (length = zip_source_read(memory, chunk, sizeof chunk)) != 0;)
        ok = length > 0 ? writer_put(w, chunk, (size_t)length) : OUT_OF_MEMORY(w->err);
    zip_source_close(memory);
    return ok;
}

static bool write_3mf(mesh_writer *w, const mesh_piece *mesh)
{
    model m = {.writer = w, .mesh = mesh};
    zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
    bool ok = memory || OUT_OF_MEMORY(w->err);
    if (ok) ok = make_palette(&m);
    if (ok) ok = measure_model(&m);
    if (ok) ok = pack(&m, memory);
    if (ok) ok = copy_out(w, memory);
    zip_source_free(memory);
    text_free(&m.pending);
    ARRAY_FREE(&m.palette);
    free(m.palette_indices);
    return ok;
}

const mesh_format three_mf_format = {.ending = ".3mf", .needs_whole_mesh = true, .add = write_3mf};
