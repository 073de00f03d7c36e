#include "view_command.h"

#include "device_options.h"
#include "scene_options.h"
#include "tracing_options.h"

const option view_option_table[] = {
    {.name = "--size",
     .value = "WxH",
     .group = GROUP_WINDOW,
     .help = "The window's width and height. The default is 1280x720."},
    {.name = "--scale",
     .value = "FACTOR",
     .group = GROUP_WINDOW,
     .help = "The size of the panel's text and controls, from 0.5 to 8. The default is the "
             "display's scale."},
    {.name = "--fps",
     .value = "N",
     .group = GROUP_WINDOW,
     .help = "The frame rate to hold, by lowering the resolution while the view moves. The "
             "default is 60."},
    {.name = "--full-resolution",
     .group = GROUP_WINDOW,
     .help = "Never lower the resolution, however slow that is."},
    {.name = "--flythrough",
     .value = "FRAMES",
     .group = GROUP_MEASURING,
     .help = "Open no window, but fly a fixed route for this many frames and print their times."},
    {.name = "--last-frame",
     .value = "FILE",
     .group = GROUP_MEASURING,
     .help = "With --flythrough, write the last frame as a .png that carries its scene."},
    {.name = "--pixel-share",
     .value = "SHARE",
     .group = GROUP_MEASURING,
     .help = "While the view moves, trace this share of the pixels, from 0.0001 to 1. By default "
             "the share follows --fps."},
    {.name = "--no-reprojection",
     .group = GROUP_MEASURING,
     .help = "While the view moves, show each frame without the detail that earlier frames "
             "found."},
    {.name = "--status",
     .value = "FILE",
     .group = GROUP_DEBUGGING,
     .help = "Keep the viewer's state in this JSON file, for a script to read."},
    {0},
};

static const example examples[] = {
    {.purpose = "Choose a scene from the gallery or from your folders.", .line = "floret view"},
    {.purpose = "Fly through the Mandelbox in a larger window.",
     .line = "floret view mandelbox --size 1600x900"},
    {.purpose = "On a slow GPU, trade some frame rate for a sharper picture in motion.",
     .line = "floret view gallery/reef --fps 20"},
    {0},
};

const command view_command_spec = {
    .name = "view",
    .operands = "[SCENE] [options]",
    .summary = "Explore and edit a scene in a window",
    .description = "Without a SCENE it starts with thumbnails to choose from. In the window, F1 "
                   "lists the keys. The program floret-view is the same as this command.",
    .max_operands = 1,
    .tables = {view_option_table, scene_option_table, picture_option_table, tracing_option_table,
               device_option_table},
    .examples = examples,
    .run = NULL,
};
