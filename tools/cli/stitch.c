/* floret stitch: joins the PNG files of regions, a band of rows at a time. */
#include "commands.h"
#include "file_set.h"
#include "parts.h"

#include <stdlib.h>

enum { BAND_BYTES = 32 << 20 };

typedef struct stitch {
    parts parts;
    outputs files;
    floret_writer *writer;
    uint8_t *row;
    floret_image band;
    floret_error *err;
} stitch;

/* Copies row `y` of the whole picture from a part, if the part has any of it. A part is open only
 * from its first row to its last. */
static bool read_row(stitch *s, png_reader *part, uint32_t y, void *to)
{
    png_header header = part->header;
    floret_rect region = header.region;
    if (y < region.y || y - region.y >= region.height) return true;
    if (y == region.y) {
        if (!png_reader_open(part, part->path, s->err)) return false;
        const png_header *now = &part->header;
        if (memcmp(&now->region, &region, sizeof region) != 0 || now->bits != header.bits ||
            now->channels != header.channels || strcmp(now->provenance, header.provenance) != 0)
            return REFUSE(s->err, "%s changed while the parts were being joined", part->path);
    }
    if (!png_reader_read_row(part, s->row, s->err)) return false;
    size_t first = (size_t)region.x * header.channels;
    size_t count = (size_t)region.width * header.channels;
    if (header.bits == 8) memcpy((uint8_t *)to + first, s->row, count);
    for (size_t i = 0; header.bits == 16 && i < count; i++)
        ((float *)to)[first + i] = (float)png_get_uint_16(s->row + 2 * i) / 65535;
    if (y + 1 == region.y + region.height) png_reader_close(part);
    return true;
}

static bool check_output(const arguments *args, floret_error *err)
{
    const char *path = argument(args, "-o");
    if (!path) return REFUSE(err, "usage: floret stitch PART... -o FILE");
    if (!has_ending(path, ".png")) return REFUSE(err, "%s: parts are joined into a .png", path);
    file_set files = {0};
    bool ok = file_set_add_output(&files, path, err);
    for (size_t i = 0; ok && argument_at(args, NULL, i); i++)
        ok = file_set_add_input(&files, argument_at(args, NULL, i), err);
    file_set_destroy(&files);
    return ok;
}

static bool start_output(stitch *s, const char *path)
{
    const png_header *first = &s->parts.list->header;
    FILE *stream = outputs_add(&s->files, path, s->err);
    if (!stream) return false;
    char *scene = s->parts.scene ? json_dumps(s->parts.scene, JSON_INDENT(2)) : NULL;
    s->writer = floret_writer_create(
        &FLORET_WRITER_DESC(.stream = stream, .name = path, .format = FLORET_FORMAT_PNG,
                            .region = {0, 0, s->parts.size.width, s->parts.size.height},
                            .alpha = first->channels == 4, .sixteen_bits = first->bits == 16,
                            .scene = scene, .provenance = s->parts.provenance),
        s->err);
    free(scene);
    size_t row_bytes =
        (size_t)s->parts.size.width * first->channels * (first->bits == 16 ? sizeof(float) : 1);
    s->band = (floret_image){s->parts.size.width, 0,         first->channels,
                             first->bits == 16,   row_bytes, malloc(BAND_BYTES)};
    s->row = malloc((size_t)FLORET_MAX_SIDE * 8);
    return s->writer && ((s->row && s->band.pixels) || FAIL(s->err, "out of memory"));
}

static bool join_rows(stitch *s, const arguments *args)
{
    progress bar = progress_start("stitching", args);
    bool ok = true;
    for (uint32_t y = 0; ok && y < s->parts.size.height; y++) {
        void *row = (char *)s->band.pixels + s->band.height++ * s->band.row_bytes;
        for (size_t i = 0; ok && i < s->parts.count; i++)
            ok = read_row(s, &s->parts.list[i], y, row);
        if (!ok || (y + 1 < s->parts.size.height &&
                    (s->band.height + 1) * s->band.row_bytes <= BAND_BYTES))
            continue;
        ok = floret_writer_add_rows(s->writer, &s->band, s->err) &&
             (progress_show(&bar, (y + 1.0) / s->parts.size.height) ||
              SET_ERROR(s->err, FLORET_CANCELLED, "interrupted"));
        s->band.height = 0;
    }
    progress_end(&bar);
    return ok;
}

static bool run_stitch(const arguments *args, floret_error *err)
{
    if (!check_output(args, err)) return false;
    stitch *s = calloc(1, sizeof *s);
    if (!s) return FAIL(err, "out of memory");
    s->err = err;
    catch_interrupts();
    bool ok = parts_survey(&s->parts, args, err);
    if (ok) ok = start_output(s, argument(args, "-o"));
    if (ok) ok = join_rows(s, args);
    if (ok) ok = outputs_commit(&s->files, err);
    parts_destroy(&s->parts);
    floret_writer_destroy(&s->writer);
    outputs_destroy(&s->files);
    free(s->band.pixels);
    free(s->row);
    free(s);
    return ok;
}

static const option stitch_options[] = {{"-o", "FILE", "the whole picture, a .png", false},
                                        {"--quiet", NULL, "print no progress", false},
                                        {0}};

const command stitch_command = {
    "stitch",  "PART... -o FILE", "Join the PNG files that --region made",
    1,         MAX_ARGUMENTS - 2, {stitch_options},
    run_stitch};
