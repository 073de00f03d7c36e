#include "device_options.h"

#include "console.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const option device_option_table[] = {
    {.name = "--device",
     .value = "N|NAME",
     .group = GROUP_DEVICE,
     .help = "The GPU to use: its number in `floret devices`, or a part of its name. The default "
             "is the best one."},
    {.name = "--quiet", .group = GROUP_DEVICE, .help = "Print only results, warnings and errors."},
    {.name = "--validate",
     .group = GROUP_DEBUGGING,
     .help = "Run under the Vulkan validation layers."},
    {0},
};

device_options device_options_read(const arguments *args)
{
    const char *variable = getenv("FLORET_VALIDATE");
    bool always_validates = variable && strcmp(variable, "1") == 0;
    return (device_options){
        .name = argument_text(args, "--device"),
        .validate = always_validates || argument_is_given(args, "--validate"),
        .quiet = argument_is_given(args, "--quiet"),
    };
}

floret_renderer_desc describe_renderer(const device_options *options)
{
    return FLORET_RENDERER_DESC(.device = options->name, .validate = options->validate,
                                .on_warning = print_warning);
}

void report_device(const device_options *options, const floret_renderer *renderer)
{
    const floret_device *device = floret_renderer_device(renderer);
    if (!options->quiet) fprintf(stderr, "device: %s (%s)\n", device->name, device->kind);
}

floret_renderer *open_renderer(const device_options *options, floret_error *err)
{
    floret_renderer_desc desc = describe_renderer(options);
    floret_renderer *renderer = floret_renderer_create(&desc, err);
    if (renderer) report_device(options, renderer);
    return renderer;
}
