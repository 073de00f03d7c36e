#include "tracing_options.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

const option tracing_option_table[] = {
    {.name = "--region",
     .value = "X,Y,W,H",
     .group = GROUP_LARGE_JOBS,
     .help = "Render only this rectangle, in pixels from the top left corner. `floret stitch` "
             "joins such parts. The default is the whole image. The viewer ignores this option."},
    {.name = "--precision",
     .value = "NAME",
     .group = GROUP_QUALITY,
     .help = "The precision of the arithmetic. Deep zooms need double, which is slower. The "
             "default, auto, uses it where it is needed.",
     .choices_of_setting = "precision"},
    {.name = "--profile",
     .value = "LEVEL",
     .group = GROUP_MEASURING,
     .help = "Time the GPU's work for the whole frame (coarse) or for each pass (fine). The "
             "default is coarse, or fine in a benchmark and with --stats.",
     .choices_of_setting = "profile"},
    {.name = "--path",
     .value = "NAME|FILE",
     .group = GROUP_TRACING,
     .help = "How the marching of rays is divided among passes and threads. The default is auto. "
             "`floret render` and `floret bench` also take a compute shader of your own, as a "
             ".comp file.",
     .choices_of_setting = "path"},
    {.name = "--layout",
     .value = "WxH",
     .group = GROUP_TRACING,
     .help = "The pixels that one workgroup covers. The default is 8x8, or what `floret tune` "
             "chose."},
    {.name = "--order",
     .value = "NAME",
     .group = GROUP_TRACING,
     .help = "The order in which a workgroup's threads take its pixels. The default is native, "
             "or what `floret tune` chose.",
     .choices_of_setting = "order"},
    {.name = "--shortcuts",
     .value = "LIST",
     .group = GROUP_TRACING,
     .help = "The speed-ups to use, with commas between them. They may change the picture "
             "slightly. By default the auto path uses those that suit the formula, and other "
             "paths use none.",
     .choices_of_setting = "shortcuts"},
    {.name = "--relaxation",
     .value = "X",
     .group = GROUP_TRACING,
     .help = "Step this many times the distance estimate, from 1 (off) to 2, and go back if that "
             "was too far. The default is 1.4 where that shortcut is on."},
    {.name = "--block",
     .value = "N",
     .group = GROUP_TRACING,
     .help = "The side of the square of pixels whose rays start from one cone, from 2 to 32. The "
             "default is 4."},
    {.name = "--subgroup-size",
     .value = "N",
     .group = GROUP_TRACING,
     .help = "The lanes in a subgroup, where `floret devices` shows a choice. By default the "
             "driver chooses."},
    {.name = "--tile",
     .value = "N",
     .group = GROUP_TRACING,
     .help = "The side, in pixels, of the tiles that the GPU is given. By default they are sized "
             "to keep each submission short. The viewer ignores this option."},
    {.name = "--pitch",
     .value = "N",
     .group = GROUP_TRACING,
     .help = "Pad the rows in GPU memory to a multiple of N pixels. The default is 1."},
    {.name = "--reduce-threads",
     .value = "N",
     .group = GROUP_TRACING,
     .help = "The threads in a workgroup of the reduction that sums counts. The default is 128, "
             "or what `floret tune` chose."},
    {.name = "--reduce-items",
     .value = "N",
     .group = GROUP_TRACING,
     .help = "The items that each thread of that reduction sums. The default is 16, or what "
             "`floret tune` chose."},
    {0},
};

bool names_schedule(const char *path)
{
    return strpbrk(path, "./") != NULL;
}

bool tracing_options_read(const arguments *args, tracing_options *options, floret_error *err)
{
    *options = (tracing_options){
        .has_size = argument_is_given(args, "--size"),
        .has_path = argument_is_given(args, "--path"),
        .has_layout = argument_is_given(args, "--layout"),
        .has_shortcuts = argument_is_given(args, "--shortcuts"),
        .has_block = argument_is_given(args, "--block"),
        .has_relaxation = argument_is_given(args, "--relaxation"),
        .has_profile = argument_is_given(args, "--profile"),
        .has_precision = argument_is_given(args, "--precision"),
    };
    floret_settings trial = FLORET_SETTINGS(.width = 0);
    for (const char *const *name = floret_setting_names(); *name; name++) {
        char option_name[64];
        snprintf(option_name, sizeof option_name, "--%s", *name);
        struct given_setting setting = {.name = *name, .value = argument_text(args, option_name)};
        if (!setting.value) continue;
        if (strcmp(setting.name, "path") == 0 && names_schedule(setting.value)) {
            options->schedule = setting.value;
            continue;
        }
        if (!floret_settings_set(&trial, setting.name, setting.value, err)) return false;
        assert(options->count < MAX_SETTINGS);
        options->given[options->count++] = setting;
    }
    return true;
}

void tracing_options_apply(const tracing_options *options, floret_settings *settings)
{
    for (size_t i = 0; i < options->count; i++)
        floret_settings_set(settings, options->given[i].name, options->given[i].value, NULL);
}
