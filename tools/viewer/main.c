/* floret-view: reads the command line, opens the window and the first scene, and runs the loop. */
#include "arguments.h"
#include "autosave.h"
#include "browser.h"
#include "console.h"
#include "device_options.h"
#include "document.h"
#include "exports.h"
#include "flythrough.h"
#include "frame_loop.h"
#include "job.h"
#include "loader.h"
#include "opening.h"
#include "recovery.h"
#include "scene_options.h"
#include "startup.h"
#include "state.h"
#include "status.h"
#include "sys_signals.h"
#include "tracing_options.h"
#include "view_options.h"
#include "window.h"

#include <SDL.h>
#include <floret.h>
#include <stdio.h>

static bool open_first_scene(viewer *v, floret_error *err)
{
    request_scene(v, v->options->scene_name, false);
    while (!poll_loader(v))
        take_events(v, 5);
    if (!v->document.scene) {
        *err = v->loader.err;
        return false;
    }
    recovery_start(&v->recovery, &v->document);
    v->offers_last_view = last_view_path(&v->recovery) != NULL;
    if (!v->options->has_scene) {
        browse(v, BROWSING_SCENES, NULL);
        v->browser.is_start_screen = true;
    }
    v->browser.focuses_name = false; /* On the start screen, the keys fly. */
    /* A status file that cannot be written, or that is an input, is refused at the start. */
    const char *status_path = v->options->status_path;
    return !status_path || write_status(v, status_path, err);
}

static void close_viewer(viewer *v)
{
    record_view(v, true);
    recovery_stop(&v->recovery);
    job_cancel(&v->job);
    while (poll_job(v))
        SDL_Delay(10);
    job_abandon(&v->mutation.job);
    job_abandon(&v->thumbnails.job);
    camera_path_destroy(&v->camera_path);
    browser_destroy(&v->browser);
    atlas_destroy(&v->atlas);
    loader_destroy(&v->loader);
    document_close(&v->document);
    floret_scene_destroy(&v->before_keyframe);
    window_close(v);
}

static bool run_window(const view_options *options, floret_error *err)
{
    static viewer v; /* It takes megabytes, which is too much for the stack. */
    v.options = options;
    v.settings = FLORET_SETTINGS(.width = 1280, .height = 720);
    tracing_options_apply(&options->tracing, &v.settings);
    v.frame = view_options_frame(options);
    v.frame.heatmap_max = 100;
    v.frame.wipe = 0.6;
    v.export = (export_options){.size = "3840x2160",
                                .mesh = {.resolution = 256,
                                         .triangles = 500000,
                                         .size_mm = 100,
                                         .thickness_mm = 0.8,
                                         .dust_percent = 1,
                                         .fills_hollows = true}};
    v.mutation.varied = "both";
    v.mutation.strength = 0.3;
    v.shows_timeline = v.shows_export_frame = v.shows_markers = v.shows_camera_path = true;
    sys_catch_interrupts();
    bool ok = window_open(&v, err);
    if (ok) ok = open_first_scene(&v, err);
    if (ok) ok = run_frames(&v, err);
    close_viewer(&v);
    return ok;
}

static bool run_view(const arguments *args, floret_error *err)
{
    static view_options options;
    if (!view_options_read(args, &options, err)) return false;
    if (options.flythrough_frames > 0) return run_flythrough(&options, err);
    return run_window(&options, err);
}

int main(int argc, char **argv)
{
    prepare_process();
    for (int i = 1; i < argc; i++) {
        if (!asks_for_help(argv[i])) continue;
        print_command_help(&view_command_spec);
        return 0;
    }
    static arguments args;
    floret_error err = {0};
    bool ok = arguments_parse(&view_command_spec, argv + 1, &args, &err);
    if (ok) ok = run_view(&args, &err);
    return ok ? 0 : report_failure(&err);
}
