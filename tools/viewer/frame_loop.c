#include "frame_loop.h"

#include "autosave.h"
#include "console.h"
#include "document.h"
#include "exports.h"
#include "gui.h"
#include "input.h"
#include "messages.h"
#include "mouse.h"
#include "mutation.h"
#include "navigate.h"
#include "opening.h"
#include "panel.h"
#include "status.h"
#include "sys_clock.h"
#include "sys_signals.h"
#include "thumbnails.h"
#include "timeline.h"
#include "window.h"

#include <SDL.h>
#include <SDL_vulkan.h>
#include <math.h>

/* After any change, this many frames are drawn even if the picture has settled. The panel needs
 * them to lay itself out, and the GPU's reports come back that late. */
enum { FRAMES_TO_REACT = 4 };

/* With nothing to draw, the loop still wakes this often to look at files and jobs. */
enum { IDLE_WAIT_MS = 50 };

/* A frame advances the camera by at most this much time, so that a stall does not make it jump. */
static const double max_step_seconds = 0.1;
/* The step of the first frame after a rest, when the time since the last one means nothing. */
static const double first_step_seconds = 0.01;
static const double seconds_between_statuses = 0.1;

static bool is_press_or_release(const SDL_Event *event)
{
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) return !event->key.repeat;
    return event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP;
}

/* ImGui sees only the last state of the input in each frame. So it needs a frame both before and
 * after each press and each release, or a drag during a slow frame would be lost. The events that
 * follow those are left for the next call. */
bool take_events(viewer *v, int wait_ms)
{
    SDL_Event event;
    if (!SDL_WaitEventTimeout(&event, wait_ms)) return false;
    for (;;) {
        handle_event(v, &event);
        if (is_press_or_release(&event)) return true;
        SDL_Event next;
        bool button_follows =
            SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_MOUSEMOTION, SDL_MOUSEBUTTONUP) == 1 &&
            is_press_or_release(&next);
        if (event.type == SDL_MOUSEMOTION && button_follows) return true;
        if (!SDL_PollEvent(&event)) return true;
    }
}

/* Flies and plays for `seconds`. Returns true if the scene moved. */
static bool advance(viewer *v, double seconds)
{
    v->navigator.home = v->document.origin.base;
    bool has_flown = fly(&v->navigator, v->document.scene, v->status, held_controls(v), seconds);
    if (has_flown) {
        v->is_playing = v->offers_last_view = false;
        if (v->browser.purpose == BROWSING_SCENES) v->browser.purpose = BROWSING_NOTHING;
        after_moving(v);
    }
    if (v->is_playing) play(v, seconds);
    /* A flight or a drag becomes one undo step when it ends. */
    if (!has_flown && !v->pointer.button && !gui_is_in_use()) document_commit(&v->document);
    return has_flown || v->is_playing;
}

/* Polls the variations, the thumbnails and the camera's path. Returns true if any has changed. */
static bool poll_background_work(viewer *v)
{
    bool needs_redraw = poll_mutation(v);
    needs_redraw |= poll_thumbnails(v);
    if (v->document.is_edited) return needs_redraw; /* The path waits for the end of a drag. */
    needs_redraw |= camera_path_poll(&v->camera_path, v->document.scene, v->document.work_revision,
                                     floret_renderer_device(v->renderer)->index);
    return needs_redraw;
}

/* The start screen hides the picture, so it is traced at a tiny size. Behind a file browser that
 * opens later it keeps its full size, because resizing would drop the samples gathered so far. */
static floret_rect traced_rect(const viewer *v)
{
    const float hidden_side = 16;
    gui_box box = v->layout.picture;
    if (v->browser.purpose != BROWSING_NOTHING && v->browser.is_start_screen) {
        box.width = fminf(box.width, hidden_side);
        box.height = fminf(box.height, hidden_side);
    }
    return (floret_rect){(uint32_t)box.x, (uint32_t)box.y, (uint32_t)box.width,
                         (uint32_t)box.height};
}

static bool draw(viewer *v, floret_error *err)
{
    if (!window_follow_scale(v, err)) return false;
    int width, height;
    SDL_Vulkan_GetDrawableSize(v->window, &width, &height);
    v->settings.width = (uint32_t)width;
    v->settings.height = (uint32_t)height;
    gui_begin_frame((floret_extent){.width = v->settings.width, .height = v->settings.height});
    show_panel(v);
    floret_live_frame frame = v->frame;
    frame.scene = v->document.scene;
    frame.settings = &v->settings;
    frame.rival = v->compares ? &v->rival : NULL;
    frame.viewport = traced_rect(v);
    gui_end_frame(&frame);
    show_title(v);
    if (!atlas_upload(&v->atlas, v->live, err)) return false;
    return floret_live_draw(v->live, &frame, err);
}

/* `started` is when the work on this frame began, in seconds. */
static void record_frame_time(viewer *v, double started)
{
    v->frame_ms[v->frames % PLOT_FRAMES] = (float)(1e3 * (sys_now_seconds() - started));
    v->frames++;
}

static void update_status_file(const viewer *v, double now, double *written_at)
{
    const char *path = v->options->status_path;
    if (!path || now - *written_at < seconds_between_statuses) return;
    floret_error problem;
    if (!write_status(v, path, &problem)) print_warning(NULL, problem.message);
    *written_at = now;
}

bool run_frames(viewer *v, floret_error *err)
{
    double last = sys_now_seconds();
    double status_written_at = 0;
    int frames_to_draw = FRAMES_TO_REACT;
    while (!v->is_quitting && !sys_was_interrupted()) {
        bool is_hidden = SDL_GetWindowFlags(v->window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
        bool is_idle = is_hidden || (frames_to_draw == 0 && v->status->is_settled);
        bool awaits_first_picture = v->status->is_compiling && !v->status->resolution.width;
        bool may_wait = is_idle || (frames_to_draw == 0 && awaits_first_picture);
        bool needs_redraw = take_events(v, may_wait ? IDLE_WAIT_MS : 0);

        double now = sys_now_seconds();
        double seconds = is_idle ? first_step_seconds : fmin(now - last, max_step_seconds);
        last = now;
        needs_redraw |= poll_loader(v);
        bool has_job = poll_job(v);
        needs_redraw |= has_job && is_idle; /* Its progress bar must move. */
        needs_redraw |= advance(v, seconds);
        needs_redraw |= poll_background_work(v);
        if (needs_redraw || note_has_expired(&v->messages)) frames_to_draw = FRAMES_TO_REACT;

        if (!is_hidden && (needs_redraw || !is_idle)) {
            bool was_settled = v->status->is_settled;
            if (!draw(v, err)) return false;
            if (v->status->was_drawn) {
                if (frames_to_draw > 0) frames_to_draw--;
                record_frame_time(v, now);
                if (finish_click(v)) frames_to_draw = FRAMES_TO_REACT;
            }
            /* The panel of this frame was laid out before the final status arrived, so one more
             * frame is needed to show it. */
            if (v->status->is_settled && !was_settled) frames_to_draw++;
            window_pace(v, now);
        }
        record_view(v, false);
        update_status_file(v, now, &status_written_at);
    }
    return true;
}
