#include "view_options.h"

#include "console.h"
#include "errors.h"
#include "paths.h"

static void warn_if_given(const arguments *args, const char *name, const char *reason)
{
    if (argument_is_given(args, name)) print_warning_line("%s has no effect: %s", name, reason);
}

bool view_options_read(const arguments *args, view_options *options, floret_error *err)
{
    const char *scene_name = argument_operand(args);
    *options = (view_options){
        .scene_name = scene_name ? scene_name : "mandelbulb",
        .device = device_options_read(args),
        .frame_rate = 60,
        .full_resolution = argument_is_given(args, "--full-resolution"),
        .no_reprojection = argument_is_given(args, "--no-reprojection"),
        .last_frame_path = argument_text(args, "--last-frame"),
        .has_scene = scene_name != NULL,
        .status_path = argument_text(args, "--status"),
    };
    double frames = 0;
    if (!argument_number(args, "--flythrough", 1, 1e6, &frames, err)) return false;
    options->flythrough_frames = (size_t)frames;
    if (!argument_number(args, "--pixel-share", 1e-4, 1, &options->pixel_share, err)) return false;
    if (options->last_frame_path && (frames == 0 || !has_ending(options->last_frame_path, ".png")))
        return REFUSE(err, "--last-frame needs --flythrough, and a name that ends in .png");
    if (!scene_options_read(args, &options->scene, err)) return false;
    if (!tracing_options_read(args, &options->tracing, err)) return false;
    if (options->tracing.schedule)
        return REFUSE(err,
                      "--path: only floret render and floret bench run a schedule of your own");
    if (!argument_number(args, "--fps", 1, 1000, &options->frame_rate, err)) return false;
    warn_if_given(args, "--region", "the viewer always shows the whole picture");
    warn_if_given(args, "--tile", "the viewer sizes its own tiles");
    if (options->flythrough_frames > 0) {
        warn_if_given(args, "--scale", "a flythrough has no panel");
        return true;
    }
    return argument_number(args, "--scale", 0.5, 8, &options->scale, err);
}

floret_live_frame view_options_frame(const view_options *options)
{
    return FLORET_LIVE_FRAME(.frame_rate = options->frame_rate,
                             .full_resolution = options->full_resolution,
                             .no_reprojection = options->no_reprojection,
                             .pixel_share = options->pixel_share);
}
