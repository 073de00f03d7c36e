/* floret-view: the command and its frame loop. */
#include "startup.h"
#include "viewer.h"
#include "window.h"

#include <SDL_vulkan.h>
#include <stdlib.h>

static bool is_press_or_release(const SDL_Event *event)
{
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) return !event->key.repeat;
    return event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP;
}

/* Returns whether there were any. The panel must see a frame between a move and a press, and after
 * each press and each release, so the events that follow those are left for the next call. */
static bool take_events(viewer *v, int wait_ms)
{
    SDL_Event event;
    if (!SDL_WaitEventTimeout(&event, wait_ms)) return false;
    for (;;) {
        handle_event(v, &event);
        if (is_press_or_release(&event)) return true;
        SDL_Event next;
        bool press_follows =
            SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_MOUSEMOTION, SDL_MOUSEBUTTONUP) == 1 &&
            next.type == SDL_MOUSEBUTTONDOWN;
        if ((event.type == SDL_MOUSEMOTION && press_follows) || !SDL_PollEvent(&event)) return true;
    }
}

static bool open_first_scene(viewer *v, floret_error *err)
{
    const char *name = argument_at(v->args, NULL, 0);
    request_scene(v, name ? name : FIRST_SCENE, false);
    while (!poll_loader(v))
        take_events(v, 5);
    if (!v->document.scene) {
        *err = v->loader.err;
        return false;
    }
    recovery_start(v);
    v->offers_last_view = last_view_path(&v->recovery) != NULL;
    /* A status file that cannot be written, or that is an input, is refused at the start. */
    const char *status_path = argument(v->args, "--status");
    return !status_path || write_status(v, status_path, err);
}

/* True if the scene moved. */
static bool advance(viewer *v, double seconds)
{
    v->pilot.home = v->document.origin.base;
    bool has_flown = fly(&v->pilot, v->document.scene, v->status, held_controls(v), seconds);
    if (has_flown) {
        v->has_flown = true;
        v->is_playing = v->offers_last_view = false;
        after_edit(v, true, NULL);
    }
    if (v->is_playing) play(v, seconds);
    if (!has_flown && !v->dragging && !gui_is_in_use()) document_commit(&v->document);
    return has_flown || v->is_playing;
}

static bool draw(viewer *v, floret_error *err)
{
    if (!window_follow_scale(v, err)) return false;
    int width, height;
    SDL_Vulkan_GetDrawableSize(v->window, &width, &height);
    v->settings.width = (uint32_t)width;
    v->settings.height = (uint32_t)height;
    gui_begin_frame((floret_extent){v->settings.width, v->settings.height});
    show_panel(v);
    floret_settings settings = v->settings;
    const floret_settings *suited = &v->document.origin.suited;
    if (settings.path == FLORET_PATH_AUTO && !settings.shortcuts) {
        settings.path = suited->path;
        if (!(suited->shortcuts & FLORET_SHORTCUT_RELAXATION))
            settings.shortcuts = suited->shortcuts;
    }
    floret_live_frame frame = v->frame;
    frame.scene = v->document.scene;
    frame.settings = &settings;
    frame.rival = v->compares ? &v->rival : NULL;
    frame.overlay_count = gui_end_frame(&frame.overlay);
    return floret_live_draw(v->live, &frame, err);
}

/* At rest nothing is drawn, and the GPU is idle. */
static bool run_frames(viewer *v, floret_error *err)
{
    enum {
        FRAMES_TO_REACT = 4
    }; /* for the panel to lay itself out, and for reports to come back */
    const char *status_path = argument(v->args, "--status");
    double last = now_seconds(), reported = 0;
    for (int owed = FRAMES_TO_REACT; !v->is_quitting && !was_interrupted();) {
        bool is_hidden = SDL_GetWindowFlags(v->window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
        bool is_idle = is_hidden || (owed == 0 && v->status->is_settled);
        bool has_news = take_events(
            v, is_idle                                                                ? 50
               : v->status->is_compiling && owed == 0 && !v->status->resolution.width ? 50
                                                                                      : 0);
        double now = now_seconds(), seconds = is_idle ? 0.01 : now - last;
        last = now;
        has_news |= poll_loader(v);
        has_news |= poll_job(v) && is_idle;
        has_news |= advance(v, fmin(seconds, 0.1));
        if (has_news || note_has_expired(v)) owed = FRAMES_TO_REACT;
        if (!is_hidden && (has_news || !is_idle)) {
            if (!draw(v, err)) return false;
            owed -= owed > 0 && v->status->was_drawn;
            if (v->status->was_drawn)
                v->frame_ms[v->frames++ % PLOT_FRAMES] = (float)(1e3 * (now_seconds() - now));
            window_pace(v, now);
        }
        record_view(v, false);
        if (!status_path || now - reported < 0.1) continue;
        floret_error problem;
        if (!write_status(v, status_path, &problem)) print_warning(NULL, problem.message);
        reported = now;
    }
    return true;
}

static void close_viewer(viewer *v)
{
    record_view(v, true);
    recovery_stop(&v->recovery);
    cancel_job(v);
    while (poll_job(v))
        SDL_Delay(10);
    loader_destroy(&v->loader);
    document_close(&v->document);
    floret_scene_destroy(&v->before_key);
    window_close(v);
}

static bool run_view(const arguments *args, floret_error *err)
{
    if (argument(args, "--flythrough")) return run_flythrough(args, err);
    static viewer v;
    v.args = args;
    v.settings = FLORET_SETTINGS(.width = 1280, .height = 720);
    v.frame = FLORET_LIVE_FRAME(.frame_rate = 60, .heatmap_max = 100, .wipe = 0.6,
                                .full_resolution = argument(args, "--full-resolution") != NULL);
    v.held_keyframe = -1;
    snprintf(v.export_size, sizeof v.export_size, "3840x2160");
    catch_interrupts();
    bool ok = read_settings(args, &v.settings, err) &&
              argument_number(args, "--fps", 1, 1000, &v.frame.frame_rate, err) &&
              window_open(&v, err) && open_first_scene(&v, err) && run_frames(&v, err);
    close_viewer(&v);
    return ok;
}

static const option view_options[] = {
    {"--fps", "N", "the frame rate that the resolution adapts to hold; 60 by default", false},
    {"--full-resolution", NULL, "never lower the resolution", false},
    {"--scale", "FACTOR", "of the panel; by default the display's", false},
    {"--status", "FILE", "keep the viewer's state in this JSON file", false},
    {"--flythrough", "FRAMES", "open no window; fly a fixed way off screen and print its times",
     false},
    {0}};

static const command view_command = {"view",
                                     "[SCENE] [options]",
                                     "Explore in a window, 1280x720 by default",
                                     0,
                                     1,
                                     {view_options, scene_options, tracing_options, device_options},
                                     run_view};

int main(int argc, char **argv)
{
    prepare_process();
    static arguments args;
    floret_error err = {0};
    for (int i = 1; i < argc; i++) {
        if (!asks_for_help(argv[i])) continue;
        print_command_help(&view_command);
        return 0;
    }
    return arguments_parse(&view_command, argv + 1, &args, &err) && run_view(&args, &err)
               ? 0
               : report_failure(&err);
}
