/* The command line of `floret view`, parsed and checked as far as that needs no scene. */
#ifndef FLORET_VIEWER_VIEW_OPTIONS_H
#define FLORET_VIEWER_VIEW_OPTIONS_H

#include "arguments.h"
#include "device_options.h"
#include "help.h"
#include "scene_options.h"
#include "tracing_options.h"
#include "view_command.h"

#include <floret.h>

/* The strings are borrowed from the command line. */
typedef struct view_options {
    const char *scene_name; /* The Mandelbulb if none is given. */
    scene_options scene;
    tracing_options tracing;
    device_options device;
    double frame_rate; /* In frames per second. */
    bool full_resolution;
    double scale;             /* Of the panel, or zero to follow the display. */
    const char *status_path;  /* NULL without --status. */
    size_t flythrough_frames; /* Zero without --flythrough, which opens a window. */
    bool has_scene;           /* The command line named a scene. */
    bool no_reprojection;
    double pixel_share;          /* From 0 to 1. Zero lets the share follow the frame rate. */
    const char *last_frame_path; /* NULL without --last-frame. */
} view_options;

bool view_options_read(const arguments *args, view_options *options, floret_error *err);

/* Returns the description of a live frame with the options filled in. The caller adds the scene. */
floret_live_frame view_options_frame(const view_options *options);

#endif
