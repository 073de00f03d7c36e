#include "render_options.h"

#include "arrays.h"
#include "errors.h"
#include "frame_time.h"
#include "paths.h"

#include <stdlib.h>
#include <string.h>

static const char *const bit_depths[] = {"8", "16", NULL};

/* The layers that --pass offers, by the names that floret_layer_describe gives them. */
static const char *const aov_names[] = {"depth",       "normal",   "position", "alpha", "albedo",
                                        "mean-normal", "emission", "object",   "steps", "lanes",
                                        "waste",       "samples",  NULL};

/* The choices of --count, and the bits of each. The first is the default. */
static const char *const count_names[] = {"march", "cone", "primary", "lighting", "all", NULL};
static const uint32_t count_bits[] = {FLORET_COUNT_MARCH, FLORET_COUNT_CONE, FLORET_COUNT_PRIMARY,
                                      FLORET_COUNT_LIGHTING, FLORET_COUNT_ALL};
_Static_assert(COUNT_OF(count_bits) + 1 == COUNT_OF(count_names), "every choice has its bits");

const option render_option_table[] = {
    {.name = "-o",
     .value = "FILE",
     .group = GROUP_OUTPUT,
     .help = "The file to write: a .png, .jpg, .exr or .pfm picture, an .mp4 or .webm video, or "
             "numbered frames such as frame%04d.png. The default is SCENE.png, or SCENE.mp4 for "
             "a film."},
    {.name = "--size",
     .value = "WxH",
     .group = GROUP_OUTPUT,
     .help = "The width and height in pixels, each up to 100000. The default is the scene's own, "
             "or 1920x1080."},
    {.name = "--bits",
     .value = "N",
     .group = GROUP_OUTPUT,
     .help = "The bits for each channel of every PNG. The default is 8.",
     .choices = bit_depths},
    {.name = "--no-scene",
     .group = GROUP_OUTPUT,
     .help = "Leave the scene and its formula out of a PNG. By default a PNG carries them, so "
             "that Floret can open it again."},
    {.name = "--turntable",
     .value = "SECONDS",
     .group = GROUP_FILM,
     .help = "Make a film of this length, in which the camera goes once round its target."},
    {.name = "--frames",
     .value = "A-B",
     .group = GROUP_FILM,
     .help = "Render the frames from A to B, both included. They count from 0. The default is "
             "the whole film."},
    {.name = "--resume",
     .group = GROUP_LARGE_JOBS,
     .help = "Go on from where the same command was interrupted, and keep the rows and frames "
             "that it finished."},
    {.name = "--shard",
     .value = "I/N",
     .group = GROUP_LARGE_JOBS,
     .help = "Share a film among N machines: render only frames I, I+N, I+2N and so on, with I "
             "from 0 to N-1."},
    {.name = "--pass",
     .value = "NAME=FILE",
     .group = GROUP_COMPOSITING,
     .help = "Also write a layer (an AOV) to a file of its own, as in depth=depth.pfm. A .pfm or "
             ".exr holds the values, and a .png or .jpg a picture of them.",
     .choices = aov_names,
     .repeats = true},
    {.name = "--cameras",
     .value = "FILE",
     .group = GROUP_COMPOSITING,
     .help = "Write the camera of each of a film's frames, as JSON."},
    {.name = "--stats",
     .value = "FILE",
     .group = GROUP_MEASURING,
     .help = "Write the GPU times and the counts of work, as JSON."},
    {.name = "--heatmap",
     .value = "FILE",
     .group = GROUP_MEASURING,
     .help = "Write a picture of how many steps each pixel took, with a legend."},
    {.name = "--count",
     .value = "KIND",
     .group = GROUP_MEASURING,
     .help = "The steps that a heatmap counts. The default is march, which is cone and primary "
             "together.",
     .choices = count_names},
    {.name = "--heatmap-max",
     .value = "N",
     .group = GROUP_MEASURING,
     .help = "The top of a heatmap's scale, so that two can be compared. By default it fits the "
             "picture."},
    {.name = "--slice",
     .value = "FILE",
     .group = GROUP_DEBUGGING,
     .help = "Write a .png of the distance field in a plane through the camera's target, with "
             "the length of its gradient."},
    {0},
};

static bool read_bits(const char *bits, render_options *options, floret_error *err)
{
    if (!bits) return true;
    if (floret_find_name(bits, bit_depths, "number of bits", err) < 0) return false;
    options->has_bits = true;
    options->sixteen_bits = strcmp(bits, "16") == 0;
    return true;
}

static bool read_count(const char *count, render_options *options, floret_error *err)
{
    int index = count ? floret_find_name(count, count_names, "count", err) : 0;
    if (index < 0) return false;
    options->has_count = count != NULL;
    options->counts = count_bits[index];
    options->counts_name = count_names[index];
    return true;
}

/* The name must be a layer's. */
static floret_layer layer_named(const char *name)
{
    floret_layer layer = 0;
    while (strcmp(floret_layer_describe(layer)->name, name) != 0)
        layer++;
    return layer;
}

static bool read_aovs(const arguments *args, render_options *options, floret_error *err)
{
    word_list given;
    argument_list(args, "--pass", &given);
    if (given.count > MAX_OUTPUTS) return REFUSE(err, "more than %d output files", MAX_OUTPUTS);
    for (size_t i = 0; i < given.count; i++) {
        assignment aov;
        if (!split_assignment(given.words[i], "--pass NAME=FILE, as in depth=depth.pfm", &aov, err))
            return false;
        int index = floret_find_name(aov.name, aov_names, "pass", err);
        if (index < 0) return false;
        options->aovs[options->aov_count++] =
            (aov_option){.layer = layer_named(aov_names[index]), .path = aov.value};
    }
    return true;
}

/* Reads digits, and moves *text past them. */
static bool read_frame_number(const char **text, long *number)
{
    if (**text < '0' || **text > '9') return false;
    char *end;
    *number = strtol(*text, &end, 10);
    *text = end;
    return *number <= MAX_FRAME;
}

/* Reads "A<separator>B", or "A" alone as both numbers. */
static bool read_pair(const char *text, char separator, long *first, long *second)
{
    if (!read_frame_number(&text, first)) return false;
    *second = *first;
    if (*text == separator) {
        text++;
        if (!read_frame_number(&text, second)) return false;
    }
    return *text == '\0';
}

static bool read_frames(const char *range, render_options *options, floret_error *err)
{
    if (!range) return true;
    options->has_frames = true;
    bool is_pair = read_pair(range, '-', &options->first_frame, &options->last_frame);
    if (is_pair && options->first_frame <= options->last_frame) return true;
    return REFUSE(err, "--frames: found \"%s\", expected FIRST-LAST from 0 to %d, as in 0-99",
                  range, MAX_FRAME);
}

static bool read_shard(const char *shard, render_options *options, floret_error *err)
{
    if (!shard) return true;
    options->has_shard = true;
    bool is_pair = read_pair(shard, '/', &options->shard_index, &options->shard_count);
    if (is_pair && options->shard_index < options->shard_count) return true;
    return REFUSE(err, "--shard: found \"%s\", expected I/N with I from 0 to N - 1", shard);
}

bool render_options_read(const arguments *args, render_options *options, floret_error *err)
{
    *options = (render_options){
        .scene_name = argument_operand(args),
        .device = device_options_read(args),
        .output = argument_text(args, "-o"),
        .no_scene = argument_is_given(args, "--no-scene"),
        .heatmap = argument_text(args, "--heatmap"),
        .slice = argument_text(args, "--slice"),
        .stats = argument_text(args, "--stats"),
        .march = argument_text(args, "--march"),
        .dump = argument_text(args, "--dump"),
        .cameras = argument_text(args, "--cameras"),
        .shard_count = 1,
        .resume = argument_is_given(args, "--resume"),
    };
    if (!scene_options_read(args, &options->scene, err)) return false;
    if (!tracing_options_read(args, &options->tracing, err)) return false;
    if (!read_bits(argument_text(args, "--bits"), options, err)) return false;
    if (!read_count(argument_text(args, "--count"), options, err)) return false;
    if (!argument_number(args, "--heatmap-max", 0.001, 1e9, &options->heatmap_max, err))
        return false;
    if (!read_aovs(args, options, err)) return false;
    if (options->slice && !has_ending(options->slice, ".png"))
        return REFUSE(err, "--slice needs a .png");
    if (!read_frames(argument_text(args, "--frames"), options, err)) return false;
    return read_shard(argument_text(args, "--shard"), options, err);
}
