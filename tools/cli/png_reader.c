#include "png_reader.h"

#include "errors.h"

#include <errno.h>
#include <string.h>

static void on_error(png_structp png, png_const_charp message)
{
    png_reader *reader = png_get_error_ptr(png);
    (void)REFUSE(reader->err, "%s is not a whole PNG file: %s", reader->path, message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png, (void)message;
}

/* Floret's encoder gives zlib's two-byte header an IDAT chunk of its own, which common encoders do
 * not. libpng has just read that chunk's length and type, and the stream is left there. */
static bool has_floret_first_chunk(FILE *stream)
{
    static const char expected[8] = {0, 0, 0, 2, 'I', 'D', 'A', 'T'};
    char found[sizeof expected];
    if (fseek(stream, -(long)sizeof found, SEEK_CUR) != 0) return false;
    if (fread(found, sizeof found, 1, stream) != 1) return false;
    return memcmp(found, expected, sizeof found) == 0;
}

static void read_texts(png_reader *reader)
{
    png_header *header = &reader->header;
    png_textp texts;
    int count = png_get_text(reader->png, reader->info, &texts, NULL);
    for (int i = 0; i < count; i++) {
        if (strcmp(texts[i].key, FLORET_PNG_PROVENANCE) == 0)
            snprintf(header->provenance, sizeof header->provenance, "%s", texts[i].text);
        if (strcmp(texts[i].key, FLORET_PNG_FULL_SIZE) != 0) continue;
        floret_settings full = FLORET_SETTINGS(.width = 0);
        if (floret_settings_set(&full, "size", texts[i].text, NULL))
            header->full_size = (floret_extent){.width = full.width, .height = full.height};
    }
}

bool png_reader_open(png_reader *reader, const char *path, floret_error *err)
{
    *reader = (png_reader){.path = path, .stream = fopen(path, "rb"), .err = err};
    if (!reader->stream) return REFUSE(err, "cannot read %s: %s", path, strerror(errno));
    reader->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, reader, on_error, on_warning);
    reader->info = png_create_info_struct(reader->png);
    if (!reader->info) return FAIL(err, "out of memory");
    png_structp png = reader->png;
    png_infop info = reader->info;
    if (setjmp(png_jmpbuf(png))) return false;
    png_init_io(png, reader->stream);
    /* Skip the embedded scene, which may be large. floret_picture_scene_text reads that. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, (png_const_bytep) "iTXt", 1);
    png_read_info(png, info);
    reader->header = (png_header){
        .region = {.x = (uint32_t)png_get_x_offset_pixels(png, info),
                   .y = (uint32_t)png_get_y_offset_pixels(png, info),
                   .width = png_get_image_width(png, info),
                   .height = png_get_image_height(png, info)},
        .channels = png_get_channels(png, info),
        .bits = png_get_bit_depth(png, info),
        .is_interlaced = png_get_interlace_type(png, info) != PNG_INTERLACE_NONE,
        .is_from_floret = has_floret_first_chunk(reader->stream),
    };
    read_texts(reader);
    return true;
}

bool png_reader_read_row(png_reader *reader, uint8_t *row, floret_error *err)
{
    reader->err = err;
    if (setjmp(png_jmpbuf(reader->png))) return false;
    png_read_row(reader->png, row, NULL);
    return true;
}

void png_reader_close(png_reader *reader)
{
    if (reader->png) png_destroy_read_struct(&reader->png, &reader->info, NULL);
    if (reader->stream) fclose(reader->stream);
    reader->stream = NULL;
}

bool png_read_header(const char *path, png_header *header, floret_error *err)
{
    png_reader reader;
    bool ok = png_reader_open(&reader, path, err);
    png_reader_close(&reader);
    *header = reader.header;
    return ok;
}
