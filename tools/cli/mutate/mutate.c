/* `floret mutate` makes variations of a scene, as a contact sheet and scene files. */
#include "arguments.h"
#include "commands.h"
#include "console.h"
#include "contact_sheet.h"
#include "device_options.h"
#include "errors.h"
#include "preview.h"
#include "progress.h"
#include "scene_input.h"
#include "sys_files.h"
#include "sys_folders.h"
#include "sys_signals.h"
#include "variation.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_VARIATIONS = 100, MAX_SIDE = 1024, TRIES_PER_VARIATION = 20 };

/* The choices of --vary. The first is the default. */
static const char *const vary_words[] = {"both", "shape", "colours", NULL};

static const option mutate_option_table[] = {
    {.name = "-o",
     .value = "FOLDER",
     .group = GROUP_OUTPUT,
     .help = "The folder for sheet.png, and for the scenes 1.json, 2.json and so on. The default "
             "is SCENE-SEED."},
    {.name = "--size",
     .value = "WxH",
     .group = GROUP_OUTPUT,
     .help = "The size of each picture in the sheet, up to 1024 pixels a side. The default is "
             "320x180."},
    {.name = "--vary",
     .value = "WHAT",
     .group = GROUP_VARIATIONS,
     .help = "What to change. The default is both.",
     .choices = vary_words},
    {.name = "--strength",
     .value = "X",
     .group = GROUP_VARIATIONS,
     .help = "How far to change it, from 0.01 to 1. The default is 0.3."},
    {.name = "--count",
     .value = "N",
     .group = GROUP_VARIATIONS,
     .help = "How many variations to make, up to 100. The default is 9."},
    {.name = "--seed",
     .value = "N",
     .group = GROUP_VARIATIONS,
     .help = "The seed of the random numbers. Another seed gives other variations. The default "
             "is 1."},
    {0},
};

typedef struct mutation {
    uint64_t seed;
    bool varies_shape, varies_colours;
    double strength;
    size_t count;
    floret_extent size;
    char folder[PATH_SIZE / 2];
    bool made_folder, is_quiet;

    floret_scene *original;
    floret_renderer *renderer;
    floret_scene *found[MAX_VARIATIONS];
    size_t found_count;
    floret_image sheet;
    bool is_varying; /* The original is ready, and its variations are being rendered. */
} mutation;

static bool read_options(const arguments *args, mutation *m, floret_error *err)
{
    const char *vary = argument_text(args, "--vary"), *size = argument_text(args, "--size");
    int kind = vary ? floret_find_name(vary, vary_words, "value of --vary", err) : 0;
    if (kind < 0) return false;
    m->varies_shape = strcmp(vary_words[kind], "colours") != 0;
    m->varies_colours = strcmp(vary_words[kind], "shape") != 0;

    double seed = 1, count = 9;
    m->strength = 0.3;
    if (!argument_whole_number(args, "--seed", 0, UINT32_MAX, &seed, err)) return false;
    if (!argument_whole_number(args, "--count", 1, MAX_VARIATIONS, &count, err)) return false;
    if (!argument_number(args, "--strength", 0.01, 1, &m->strength, err)) return false;
    m->seed = (uint64_t)seed;
    m->count = (size_t)count;

    floret_settings settings = FLORET_SETTINGS(.width = 320, .height = 180);
    if (size && !floret_settings_set(&settings, "size", size, err)) return false;
    m->size = (floret_extent){settings.width, settings.height};
    if (settings.width > MAX_SIDE || settings.height > MAX_SIDE)
        return REFUSE(err, "--size: found %s, expected sides of up to %d", size, MAX_SIDE);
    return true;
}

/* The user does not choose the files' names, so a name that is taken is refused. */
static bool prepare_folder(mutation *m, const char *named, floret_error *err)
{
    int length = named ? snprintf(m->folder, sizeof m->folder, "%s", named)
                       : snprintf(m->folder, sizeof m->folder, "%s-%ju",
                                  base_name(floret_scene_name(m->original)), (uintmax_t)m->seed);
    if (length == 0 || length >= (int)sizeof m->folder)
        return REFUSE(err, "-o: the folder's name is empty or too long");
    for (size_t number = 0; number <= m->count; number++) {
        file_name path = contact_sheet_path(m->folder, number);
        if (sys_link_describe(path.text, &(sys_file_info){0}))
            return REFUSE(err, "%.1900s is there already; choose another --seed or -o", path.text);
    }
    m->made_folder = sys_folder_create(m->folder);
    if (!m->made_folder && errno != EEXIST)
        return REFUSE(err, "cannot create %.1900s: %s", m->folder, strerror(errno));
    /* Start a file and discard it, so that a folder that cannot be written is refused before the
     * work. */
    floret_file *trial = floret_file_create(contact_sheet_path(m->folder, 0).text, err);
    bool is_writable = trial != NULL;
    floret_file_destroy(&trial);
    return is_writable;
}

static bool add_to_sheet(mutation *m, const floret_scene *scene, floret_error *err)
{
    floret_result *result = render_preview(m->renderer, scene, m->size, err);
    if (!result) return false;
    const floret_image *picture = floret_result_layer(result, FLORET_LAYER_PICTURE);
    floret_rect cell = contact_sheet_cell(m->found_count, m->count, m->size);
    for (size_t y = 0; y < cell.height; y++)
        memcpy((char *)m->sheet.pixels + (cell.y + y) * m->sheet.row_bytes + 4UL * cell.x,
               (const char *)picture->pixels + y * picture->row_bytes, 4UL * cell.width);
    floret_result_destroy(&result);
    return true;
}

/* Adds a variation to those that were found, unless its shape is not worth showing. */
static bool try_variation(mutation *m, const floret_result *original, generator *random,
                          floret_error *err)
{
    floret_scene *scene = floret_scene_copy(m->original, err);
    if (!scene) return false;
    bool ok = true, is_kept = true;
    if (m->varies_shape && vary_shape(scene, m->strength, random)) {
        floret_result *tiny = render_tiny(m->renderer, scene, m->size, err);
        ok = tiny != NULL;
        is_kept = ok && is_worth_showing(tiny, original);
        floret_result_destroy(&tiny);
    } else if (!m->varies_colours) {
        ok = REFUSE(err, "the formula has no parameter with a range to vary; use --vary colours");
    } else if (m->varies_shape) {
        print_warning_line(
            "the formula has no parameter with a range to vary, so only the colours do");
        m->varies_shape = false;
    }
    if (ok && is_kept && m->varies_colours) vary_colours(scene, m->strength, random);
    if (ok && is_kept) ok = add_to_sheet(m, scene, err);
    if (ok && is_kept)
        m->found[m->found_count++] = scene;
    else
        floret_scene_destroy(&scene);
    return ok;
}

static bool find_variations(mutation *m, floret_error *err)
{
    floret_extent size = contact_sheet_size(m->count, m->size);
    m->sheet = (floret_image){.width = size.width,
                              .height = size.height,
                              .channels = 4,
                              .row_bytes = 4UL * size.width,
                              .pixels = calloc(size.height, 4UL * size.width)};
    if (!m->sheet.pixels) return FAIL(err, "out of memory");
    floret_result *original = render_tiny(m->renderer, m->original, m->size, err);
    generator random = {m->seed};
    progress bar = progress_start("mutating", m->is_quiet);
    bool ok = original != NULL;
    for (size_t i = 0; ok && m->found_count < m->count && i < TRIES_PER_VARIATION * m->count; i++) {
        ok = try_variation(m, original, &random, err);
        if (ok && !progress_show(&bar, (double)m->found_count / (double)m->count))
            ok = INTERRUPTED(err);
    }
    progress_end(&bar);
    floret_result_destroy(&original);
    if (ok && m->found_count == 0)
        return REFUSE(err, "every shape that was tried was empty, solid or unchanged; choose "
                           "another strength, move the camera back, or vary only the colours");
    if (ok && m->found_count < m->count)
        print_warning_line(
            "found only %zu of the variations; the other shapes were empty, solid or "
            "unchanged",
            m->found_count);
    return ok;
}

static bool write_files(const mutation *m, floret_error *err)
{
    for (size_t i = 0; i < m->found_count; i++)
        if (!floret_scene_save(m->found[i], NULL, contact_sheet_path(m->folder, i + 1).text, false,
                               err))
            return false;
    file_name path = contact_sheet_path(m->folder, 0);
    if (!floret_image_save(&m->sheet, path.text, err)) return false;
    if (!m->is_quiet)
        print_escaped(stderr,
                      "wrote %s, and a scene for each picture, in reading order from 1.json\n",
                      path.text);
    return true;
}

/* Passes on only the warnings about the original scene. Some variations are bound to overshoot or
 * to enclose the camera, and the user need not hear of each. */
static void warn_of_original(void *user, const char *message)
{
    const mutation *m = user;
    if (!m->is_varying) print_warning(NULL, message);
}

static bool open_renderer_and_frame(mutation *m, const device_options *options, floret_error *err)
{
    floret_renderer_desc desc = describe_renderer(options);
    if (!desc.validate) {
        desc.on_warning = warn_of_original;
        desc.user = m;
    }
    m->renderer = floret_renderer_create(&desc, err);
    if (!m->renderer) return false;
    report_device(options, m->renderer);
    if (!frame_if_needed(m->renderer, m->original, err)) return false;
    m->is_varying = true;
    if (!floret_scene_is_as_written(m->original)) return true;
    return REFUSE(err, "%s runs as written, so it has no shape or colours for Floret to vary",
                  floret_scene_name(m->original));
}

static bool mutate(mutation *m, const arguments *args, floret_error *err)
{
    static scene_options scene;
    device_options device = device_options_read(args);
    m->is_quiet = device.quiet;
    if (!read_options(args, m, err)) return false;
    if (!scene_options_read(args, &scene, err)) return false;
    m->original = open_scene(argument_operand(args), &scene, NULL, err);
    if (!m->original) return false;
    if (!prepare_folder(m, argument_text(args, "-o"), err)) return false;
    sys_catch_interrupts();
    bool ok = open_renderer_and_frame(m, &device, err);
    if (ok) ok = find_variations(m, err);
    if (ok) return write_files(m, err);
    if (m->made_folder) sys_folder_remove(m->folder);
    return false;
}

static bool run_mutate(const arguments *args, floret_error *err)
{
    mutation m = {0};
    bool ok = mutate(&m, args, err);
    for (size_t i = 0; i < m.found_count; i++)
        floret_scene_destroy(&m.found[i]);
    free(m.sheet.pixels);
    floret_renderer_destroy(&m.renderer);
    floret_scene_destroy(&m.original);
    return ok;
}

static const example examples[] = {
    {.purpose = "Make nine variations in the folder hybrid-1.", .line = "floret mutate hybrid"},
    {.purpose = "Keep the shape, and try sixteen bolder sets of colours.",
     .line = "floret mutate mandelbulb --vary colours --strength 0.7 --count 16"},
    {.purpose = "Make other variations, in a folder that you name.",
     .line = "floret mutate hybrid --seed 7 -o ideas"},
    {0},
};

const command mutate_command = {
    .name = "mutate",
    .operands = "SCENE [options]",
    .summary = "Make random variations of a scene's shape and colours",
    .description = "It writes one picture of all the variations, and a scene file for each in "
                   "reading order. Any command opens those, so you can mutate a favourite again.",
    .min_operands = 1,
    .max_operands = 1,
    .tables = {mutate_option_table, scene_option_table, picture_option_table, device_option_table},
    .examples = examples,
    .run = run_mutate,
};
