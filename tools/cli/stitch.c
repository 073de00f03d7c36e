/* floret stitch: joins the PNG files of regions, a band of rows at a time. */
#include "commands.h"

#include <png.h>
#include <stdlib.h>

enum { BAND_BYTES = 32 << 20 };

typedef struct part {
    const char *path;
    FILE *stream;
    png_structp png;
    png_infop info;
    floret_rect place;
    uint32_t channels, bits;
} part;

typedef struct stitch {
    part parts[MAX_ARGUMENTS];
    size_t count;
    floret_extent size;
    json_t *scene; /* the parts', without their regions; NULL if they carry none */
    outputs files;
    floret_writer *writer;
    uint8_t *row;
    floret_image band;
    floret_error *err;
    const part *reading; /* for libpng's errors */
} stitch;

static void on_png_error(png_structp png, png_const_charp message)
{
    stitch *s = png_get_error_ptr(png);
    (void)REFUSE(s->err, "%s is not a whole PNG file: %s", s->reading->path, message);
    png_longjmp(png, 1);
}

static void on_png_warning(png_structp png, png_const_charp message)
{
    (void)png, (void)message;
}

static void close_part(part *p)
{
    if (p->png) png_destroy_read_struct(&p->png, &p->info, NULL);
    if (p->stream) fclose(p->stream);
    p->stream = NULL;
}

static bool open_part(stitch *s, part *p)
{
    s->reading = p;
    p->stream = fopen(p->path, "rb");
    if (!p->stream) return REFUSE(s->err, "cannot read %s", p->path);
    p->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, s, on_png_error, on_png_warning);
    p->info = png_create_info_struct(p->png);
    if (!p->info) return FAIL(s->err, "out of memory");
    if (setjmp(png_jmpbuf(p->png))) return false;
    png_init_io(p->png, p->stream);
    png_read_info(p->png, p->info);
    p->place =
        (floret_rect){(uint32_t)png_get_x_offset_pixels(p->png, p->info),
                      (uint32_t)png_get_y_offset_pixels(p->png, p->info),
                      png_get_image_width(p->png, p->info), png_get_image_height(p->png, p->info)};
    p->channels = png_get_channels(p->png, p->info);
    p->bits = png_get_bit_depth(p->png, p->info);
    bool fits = (uint64_t)p->place.x + p->place.width <= FLORET_MAX_SIDE &&
                (uint64_t)p->place.y + p->place.height <= FLORET_MAX_SIDE;
    return (fits && p->channels >= 3 &&
            png_get_interlace_type(p->png, p->info) == PNG_INTERLACE_NONE) ||
           REFUSE(s->err, "%s is not a part that Floret wrote", p->path);
}

static bool check_scene(stitch *s, const part *p)
{
    char *text = floret_picture_scene_text(p->path, NULL);
    json_t *scene = text ? json_loads(text, 0, NULL) : NULL;
    free(text);
    json_object_del(json_object_get(scene, "settings"), "region");
    if (p == s->parts) s->scene = json_incref(scene);
    bool same = scene == s->scene || json_equal(scene, s->scene);
    json_decref(scene);
    return (same && p->channels == s->parts->channels && p->bits == s->parts->bits) ||
           REFUSE(s->err, "%s and %s are parts of different pictures", s->parts->path, p->path);
}

static bool holds(const part *p, uint32_t x, uint32_t y)
{
    return x - p->place.x < p->place.width && y - p->place.y < p->place.height;
}

/* A gap's top left corner lies at the image's edges or at those of parts. */
static bool check_cover(stitch *s)
{
    for (size_t row = 0; row <= s->count; row++) {
        uint32_t y = row < s->count ? s->parts[row].place.y + s->parts[row].place.height : 0;
        for (uint32_t x = 0; y < s->size.height && x < s->size.width;) {
            const part *p = s->parts;
            while (p < s->parts + s->count && !holds(p, x, y))
                p++;
            if (p == s->parts + s->count)
                return REFUSE(s->err, "no part covers pixel %u,%u of the %ux%u picture", x, y,
                              s->size.width, s->size.height);
            x = p->place.x + p->place.width;
        }
    }
    return true;
}

static bool survey_parts(stitch *s, const arguments *args)
{
    for (; argument_at(args, NULL, s->count); s->count++) {
        part *p = &s->parts[s->count];
        p->path = argument_at(args, NULL, s->count);
        bool ok = open_part(s, p) && check_scene(s, p);
        close_part(p);
        if (!ok) return false;
        if (p->place.x + p->place.width > s->size.width)
            s->size.width = p->place.x + p->place.width;
        if (p->place.y + p->place.height > s->size.height)
            s->size.height = p->place.y + p->place.height;
    }
    const char *size =
        json_string_value(json_object_get(json_object_get(s->scene, "settings"), "size"));
    floret_settings full = FLORET_SETTINGS(.width = 0);
    if (size && floret_settings_set(&full, "size", size, NULL) && full.width >= s->size.width &&
        full.height >= s->size.height)
        s->size = (floret_extent){full.width, full.height};
    return check_cover(s);
}

static bool read_row(stitch *s, part *p, uint32_t y, void *to)
{
    if (y == p->place.y && !open_part(s, p)) return false;
    s->reading = p;
    if (setjmp(png_jmpbuf(p->png))) return false;
    png_read_row(p->png, s->row, NULL);
    size_t first = (size_t)p->place.x * p->channels, count = (size_t)p->place.width * p->channels;
    if (p->bits == 8) memcpy((uint8_t *)to + first, s->row, count);
    for (size_t i = 0; p->bits == 16 && i < count; i++)
        ((float *)to)[first + i] = (float)png_get_uint_16(s->row + 2 * i) / 65535;
    if (y + 1 == p->place.y + p->place.height) close_part(p);
    return true;
}

static bool start_output(stitch *s, const char *path)
{
    floret_format format;
    if (!floret_format_of(path, &format, s->err)) return false;
    const part *first = s->parts;
    if (format != FLORET_FORMAT_PNG)
        return REFUSE(s->err, "%s: parts are joined into a .png", path);
    FILE *stream = outputs_add(&s->files, path, s->err);
    if (!stream) return false;
    char *scene = s->scene ? json_dumps(s->scene, JSON_INDENT(2)) : NULL;
    s->writer =
        floret_writer_create(&FLORET_WRITER_DESC(.stream = stream, .name = path, .format = format,
                                                 .region = {0, 0, s->size.width, s->size.height},
                                                 .alpha = first->channels == 4,
                                                 .sixteen_bits = first->bits == 16, .scene = scene),
                             s->err);
    free(scene);
    size_t row_bytes =
        (size_t)s->size.width * first->channels * (first->bits == 16 ? sizeof(float) : 1);
    s->band = (floret_image){s->size.width,     0,         first->channels,
                             first->bits == 16, row_bytes, malloc(BAND_BYTES)};
    s->row = malloc((size_t)FLORET_MAX_SIDE * 8);
    return s->writer && ((s->row && s->band.pixels) || FAIL(s->err, "out of memory"));
}

static bool join_rows(stitch *s, const arguments *args)
{
    progress bar = progress_start("stitching", args);
    bool ok = true;
    for (uint32_t y = 0; ok && y < s->size.height; y++) {
        void *row = (char *)s->band.pixels + s->band.height++ * s->band.row_bytes;
        for (part *p = s->parts; ok && p < s->parts + s->count; p++)
            ok = !holds(p, p->place.x, y) || read_row(s, p, y, row);
        if (!ok ||
            (y + 1 < s->size.height && (s->band.height + 1) * s->band.row_bytes <= BAND_BYTES))
            continue;
        ok = floret_writer_add_rows(s->writer, &s->band, s->err) &&
             (progress_show(&bar, (y + 1.0) / s->size.height) ||
              SET_ERROR(s->err, FLORET_CANCELLED, "interrupted"));
        s->band.height = 0;
    }
    progress_end(&bar);
    return ok;
}

static bool run_stitch(const arguments *args, floret_error *err)
{
    if (!argument(args, "-o")) return REFUSE(err, "usage: floret stitch PART... -o FILE");
    stitch *s = calloc(1, sizeof *s);
    if (!s) return FAIL(err, "out of memory");
    s->err = err;
    catch_interrupts();
    bool ok = survey_parts(s, args) && start_output(s, argument(args, "-o")) &&
              join_rows(s, args) && outputs_commit(&s->files, err);
    for (size_t i = 0; i < s->count; i++)
        close_part(&s->parts[i]);
    floret_writer_destroy(&s->writer);
    outputs_destroy(&s->files);
    json_decref(s->scene);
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
