/* `floret stitch` joins the PNG files of regions, a band of rows at a time. */
#include "arguments.h"
#include "commands.h"
#include "errors.h"
#include "file_set.h"
#include "outputs.h"
#include "parts.h"
#include "paths.h"
#include "png_reader.h"
#include "progress.h"
#include "sys_signals.h"

#include <floret.h>
#include <jansson.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BAND_BYTES = 32 << 20 };
enum { MAX_PIXEL_BYTES = 8 }; /* Four channels of 16 bits. */

typedef struct stitch_options {
    word_list parts;
    const char *output; /* Ends in .png. */
    bool quiet;
} stitch_options;

static const option stitch_option_table[] = {
    {.name = "-o",
     .value = "FILE",
     .group = GROUP_OUTPUT,
     .help = "The .png file to write, which you must name."},
    {.name = "--quiet", .group = GROUP_OUTPUT, .help = "Print no progress."},
    {0},
};

static bool read_options(const arguments *args, stitch_options *options, floret_error *err)
{
    argument_list(args, NULL, &options->parts);
    options->output = argument_text(args, "-o");
    options->quiet = argument_is_given(args, "--quiet");
    if (!options->output) return REFUSE(err, "usage: floret stitch PART... -o FILE");
    if (!has_ending(options->output, ".png"))
        return REFUSE(err, "%s: parts are joined into a .png", options->output);
    return true;
}

typedef struct stitch {
    parts parts;
    outputs files;
    floret_writer *writer;
    uint8_t *row;      /* One row of one part, as its file has it. */
    floret_image band; /* Its height is the number of rows that wait to be written. */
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

static bool check_output(const stitch_options *options, floret_error *err)
{
    file_set files = {0};
    bool ok = file_set_add_output(&files, options->output, err);
    for (size_t i = 0; ok && i < options->parts.count; i++)
        ok = file_set_add_input(&files, options->parts.words[i], err);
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
                            .region = {.width = s->parts.size.width,
                                       .height = s->parts.size.height},
                            .alpha = first->channels == 4, .sixteen_bits = first->bits == 16,
                            .scene = scene, .provenance = s->parts.provenance),
        s->err);
    free(scene);
    if (!s->writer) return false;
    size_t row_bytes =
        (size_t)s->parts.size.width * first->channels * (first->bits == 16 ? sizeof(float) : 1);
    s->band = (floret_image){.width = s->parts.size.width,
                             .channels = first->channels,
                             .is_float = first->bits == 16,
                             .row_bytes = row_bytes,
                             .pixels = malloc(BAND_BYTES)};
    s->row = malloc((size_t)FLORET_MAX_SIDE * MAX_PIXEL_BYTES);
    if (!s->row || !s->band.pixels) return FAIL(s->err, "out of memory");
    return true;
}

/* Adds row `y` to the band, and writes the band if it is full or the picture ends. */
static bool join_row(stitch *s, uint32_t y, progress *bar)
{
    void *row = (char *)s->band.pixels + s->band.height * s->band.row_bytes;
    s->band.height++;
    for (size_t i = 0; i < s->parts.count; i++)
        if (!read_row(s, &s->parts.list[i], y, row)) return false;

    bool is_last = y + 1 == s->parts.size.height;
    bool is_full = (s->band.height + 1) * s->band.row_bytes > BAND_BYTES;
    if (!is_last && !is_full) return true;
    if (!floret_writer_add_rows(s->writer, &s->band, s->err)) return false;
    s->band.height = 0;
    if (!progress_show(bar, (y + 1.0) / s->parts.size.height)) return INTERRUPTED(s->err);
    return true;
}

static bool join_rows(stitch *s, bool quiet)
{
    progress bar = progress_start("stitching", quiet);
    bool ok = true;
    for (uint32_t y = 0; ok && y < s->parts.size.height; y++)
        ok = join_row(s, y, &bar);
    progress_end(&bar);
    return ok;
}

static bool run_stitch(const arguments *args, floret_error *err)
{
    stitch_options options;
    if (!read_options(args, &options, err)) return false;
    if (!check_output(&options, err)) return false;
    stitch *s = calloc(1, sizeof *s);
    if (!s) return FAIL(err, "out of memory");
    s->err = err;
    sys_catch_interrupts();
    bool ok = parts_read(&s->parts, &options.parts, err);
    if (ok) ok = start_output(s, options.output);
    if (ok) ok = join_rows(s, options.quiet);
    if (ok) ok = outputs_commit(&s->files, err);
    parts_destroy(&s->parts);
    floret_writer_destroy(&s->writer);
    outputs_destroy(&s->files);
    free(s->band.pixels);
    free(s->row);
    free(s);
    return ok;
}

static const example examples[] = {
    {.purpose = "Render the top half of a picture.",
     .line = "floret render menger --size 600x400 --region 0,0,600,200 -o top.png"},
    {.purpose = "Render the bottom half, perhaps on another machine.",
     .line = "floret render menger --size 600x400 --region 0,200,600,200 -o bottom.png"},
    {.purpose = "Join the two.", .line = "floret stitch top.png bottom.png -o poster.png"},
    {0},
};

const command stitch_command = {
    .name = "stitch",
    .operands = "PART... -o FILE",
    .summary = "Join the PNG files that --region made",
    .description = "Each part records where it lies, so their order does not matter. A gap is "
                   "refused, and so are parts of different pictures.",
    .min_operands = 1,
    .max_operands = MAX_ARGUMENTS - 2,
    .tables = {stitch_option_table},
    .examples = examples,
    .run = run_stitch,
};
