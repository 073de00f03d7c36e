#include "tracing_options.h"

#include "arrays.h"

#include <string.h>

const option tracing_option_table[] = {
    {"--size", "WxH", "of the full image", false},
    {"--path", "P",
     "auto (default), single, lds, two-pass, persistent, fragment, fragment-two-pass, FILE.comp",
     false},
    {"--layout", "WxH", "pixels of one workgroup, such as 8x8, 8x32 or 2x128", false},
    {"--order", "O", "how threads take their pixels: native, rows, columns, morton", false},
    {"--shortcuts", "LIST", "all, none, or names such as bounds,constants", false},
    {"--block", "N", "pixels a side of the square that shares a cone, from 2 to 32; 4 by default",
     false},
    {"--subgroup-size", "N", "lanes of a subgroup, where the driver offers a choice", false},
    {"--relaxation", "X",
     "a relaxed step over the estimate, from 1 (off) to 2; 1.4 with that shortcut", false},
    {"--profile", "LEVEL", "timestamps: off, coarse (a frame) or fine (each pass)", false},
    {"--tile", "N", "tile edge in pixels; automatic by default", false},
    {"--region", "X,Y,W,H", "a part of the full image", false},
    {"--pitch", "N", "pad rows in GPU memory to a multiple of N pixels", false},
    {"--reduce-threads", "N", "threads a group in the reduction that sums counts", false},
    {"--reduce-items", "N", "items a thread in that reduction", false},
    {"--precision", "P", "auto (default), single or double", false},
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
    _Static_assert(COUNT_OF(tracing_option_table) <= MAX_SETTINGS, "every option can be given");
    floret_settings trial = FLORET_SETTINGS(.width = 0);
    for (const option *o = tracing_option_table; o->name; o++) {
        struct given_setting setting = {.name = o->name + strlen("--"),
                                        .value = argument_text(args, o->name)};
        if (!setting.value) continue;
        if (strcmp(setting.name, "path") == 0 && names_schedule(setting.value)) {
            options->schedule = setting.value;
            continue;
        }
        if (!floret_settings_set(&trial, setting.name, setting.value, err)) return false;
        options->given[options->count++] = setting;
    }
    return true;
}

void tracing_options_apply(const tracing_options *options, floret_settings *settings)
{
    for (size_t i = 0; i < options->count; i++)
        floret_settings_set(settings, options->given[i].name, options->given[i].value, NULL);
}
