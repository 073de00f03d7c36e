#include "render_options.h"

#include "arrays.h"
#include "errors.h"
#include "frame_time.h"
#include "paths.h"

#include <stdlib.h>
#include <string.h>

const option render_option_table[] = {
    {"-o", "FILE", ".png (SCENE.png by default), .jpg, .exr, .pfm; name%04d.png; .mp4, .webm",
     false},
    {"--bits", "8|16", "of a channel in every PNG", false},
    {"--no-scene", NULL, "leave the scene and the formula out of a PNG", false},
    {"--pass", "NAME=FILE",
     "depth, normal, position, alpha, albedo, mean-normal, emission, object, steps, lanes, "
     "waste, samples; repeatable",
     true},
    {"--heatmap", "FILE", "steps per pixel, coloured, with a legend", false},
    {"--count", "WHICH", "steps to show: march (default), cone, primary, lighting, all", false},
    {"--heatmap-max", "N", "the top of the scale, so that two heatmaps compare", false},
    {"--slice", "FILE", "the field in a plane through the target, with its gradient's length",
     false},
    {"--stats", "FILE", "times and counts, as JSON", false},
    {"--frames", "A-B", "an inclusive range of a film's frames", false},
    {"--shard", "I/N", "only the frames whose number mod N is I", false},
    {"--turntable", "SECONDS", "a film that goes once round the target", false},
    {"--cameras", "FILE", "each frame's camera, as JSON", false},
    {"--resume", NULL, "go on from what an interrupted run left", false},
    {0},
};

/* The layers that --pass offers. The library has their names. */
static const floret_layer aov_layers[] = {
    FLORET_LAYER_DEPTH,  FLORET_LAYER_NORMAL,      FLORET_LAYER_POSITION, FLORET_LAYER_ALPHA,
    FLORET_LAYER_ALBEDO, FLORET_LAYER_MEAN_NORMAL, FLORET_LAYER_EMISSION, FLORET_LAYER_OBJECT,
    FLORET_LAYER_STEPS,  FLORET_LAYER_LANES,       FLORET_LAYER_WASTE,    FLORET_LAYER_SAMPLES};

/* The choices of --count. The first is the default. */
static const struct {
    const char *name;
    uint32_t bits;
} count_choices[] = {
    {"march", FLORET_COUNT_MARCH},     {"cone", FLORET_COUNT_CONE},
    {"primary", FLORET_COUNT_PRIMARY}, {"lighting", FLORET_COUNT_LIGHTING},
    {"all", FLORET_COUNT_ALL},
};

static bool read_bits(const char *bits, render_options *options, floret_error *err)
{
    static const char *const choices[] = {"8", "16", NULL};
    if (!bits) return true;
    if (floret_find_name(bits, choices, "number of bits", err) < 0) return false;
    options->has_bits = true;
    options->sixteen_bits = strcmp(bits, "16") == 0;
    return true;
}

static bool read_count(const char *count, render_options *options, floret_error *err)
{
    const char *names[COUNT_OF(count_choices) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(count_choices); i++)
        names[i] = count_choices[i].name;
    int index = count ? floret_find_name(count, names, "count", err) : 0;
    if (index < 0) return false;
    options->has_count = count != NULL;
    options->counts = count_choices[index].bits;
    options->counts_name = count_choices[index].name;
    return true;
}

static bool read_aovs(const arguments *args, render_options *options, floret_error *err)
{
    const char *names[COUNT_OF(aov_layers) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(aov_layers); i++)
        names[i] = floret_layer_describe(aov_layers[i])->name;
    word_list given;
    argument_list(args, "--pass", &given);
    if (given.count > MAX_OUTPUTS) return REFUSE(err, "more than %d output files", MAX_OUTPUTS);
    for (size_t i = 0; i < given.count; i++) {
        assignment aov;
        if (!split_assignment(given.words[i], "--pass NAME=FILE, as in depth=depth.pfm", &aov, err))
            return false;
        int index = floret_find_name(aov.name, names, "pass", err);
        if (index < 0) return false;
        options->aovs[options->aov_count++] =
            (aov_option){.layer = aov_layers[index], .path = aov.value};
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
