/* Frames, rendered one by one while the ones before are encoded. */
#include "film.h"

#include "cameras.h"
#include "console.h"
#include "errors.h"
#include "file_set.h"
#include "film_plan.h"
#include "frame_names.h"
#include "frame_output.h"
#include "frame_render.h"
#include "frame_warnings.h"
#include "frame_write.h"
#include "frames_folder.h"
#include "locks.h"
#include "outputs.h"
#include "paths.h"
#include "progress.h"
#include "queries.h"
#include "sys_clock.h"
#include "sys_process.h"
#include "sys_signals.h"
#include "sys_threads.h"
#include "targets.h"
#include "video.h"

#include <stdio.h>
#include <stdlib.h>

/* While one frame renders, up to three earlier ones are being encoded. */
enum { FRAMES_IN_FLIGHT = 4 };

typedef struct film {
    film_plan plan;
    outputs files;                /* the video and the cameras, but not the frames */
    FILE *video_stream, *cameras; /* either may be NULL */
    video video;
    frames_folder folder;
} film;

/* A frame in flight. While `thread` is not NULL, all other members belong to that thread. */
typedef struct frame_slot {
    frame_output output;
    sys_thread *thread;
    bool has_failed;
    floret_error err;
} frame_slot;

static void encode(void *user)
{
    frame_slot *slot = user;
    slot->has_failed = !frame_write(&slot->output, &slot->err);
}

/* Waits until the slot's frame is written, and empties the slot. Returns false if the writing
 * failed, and then fills in `err` unless that is NULL. */
static bool drain_slot(frame_slot *slot, floret_error *err)
{
    sys_thread_join(&slot->thread);
    frame_output_destroy(&slot->output);
    if (!slot->has_failed) return true;
    slot->has_failed = false;
    if (err) *err = slot->err;
    return false;
}

/* Renders a frame into the slot, and leaves its encoding to another thread. */
static bool fill_slot(frame_slot *slot, render_session *session, long frame, floret_error *err)
{
    if (!drain_slot(slot, err)) return false;
    if (sys_was_interrupted()) return INTERRUPTED(err);
    if (!frame_render(&slot->output, session, frame, err)) return false;
    slot->thread = sys_thread_start(encode, slot);
    if (!slot->thread) encode(slot);
    return true;
}

static bool render_frames(render_session *session, const film_plan *plan, floret_error *err)
{
    frame_slot *slots = calloc(FRAMES_IN_FLIGHT, sizeof *slots);
    if (!slots) return FAIL(err, "out of memory");
    sys_keep_freed_memory(); /* Every frame allocates and frees the same megabytes. */
    session->frame_count = (double)plan->own_count;
    session->warnings.stride = plan->stride;
    bool ok = true;
    for (long i = 0; ok && i < plan->own_count; i++) {
        long frame = plan->own_first + i * plan->stride;
        ok = fill_slot(&slots[i % FRAMES_IN_FLIGHT], session, frame, err);
    }
    /* Every slot is drained even after a failure, but only the first error is kept. */
    for (size_t i = 0; i < FRAMES_IN_FLIGHT; i++)
        if (!drain_slot(&slots[i], ok ? err : NULL)) ok = false;
    free(slots);
    progress_end(&session->progress);
    frame_warnings_print_summary(&session->warnings);
    return ok;
}

/* Starts one of the files that belong to the film as a whole. */
static FILE *open_film_file(render_session *session, film *f, const char *path, claim wanted,
                            floret_error *err)
{
    if (!file_set_add_output(&session->files, path, err)) return NULL;
    FILE *stream = outputs_add(&f->files, path, err);
    if (!stream || !locks_add(&session->locks, path, path, wanted, err)) return NULL;
    return stream;
}

/* Prepares the video, and redirects the picture's target to numbered frames in the video's
 * folder. */
static bool start_video(render_session *session, film *f, floret_error *err)
{
    if (f->plan.stride > 1)
        return REFUSE(err, "--shard needs numbered frames, as in -o frame%%04d.png");
    f->video_stream = open_film_file(session, f, session->path, EXCLUSIVE_CLAIM, err);
    if (!f->video_stream) return false;
    f->video = (video){.path = session->path,
                       .fps = scene_number(session->scene, "animation.fps"),
                       .is_transparent = scene_flag(session->scene, "film.transparent")};
    if (!video_choose_encoder(&f->video, err)) return false;
    bool resume = session->options->resume;
    if (!frames_folder_open(&f->folder, session->path, resume, err)) return false;
    session->targets.list[0].name = f->folder.pattern;
    return true;
}

static claim claim_of(const film_plan *plan)
{
    return (claim){.first_frame = plan->first, .last_frame = plan->last, .film = plan->hash};
}

static bool lock_frames(render_session *session, const film_plan *plan, floret_error *err)
{
    const targets *all = &session->targets;
    for (const target *t = all->list; plan->own_count > 0 && t < all->list + all->count; t++) {
        /* Every run locks the name of frame 0, so that runs over different ranges see each other.
         * If the number is in a folder's name, that folder may not exist for frame 0, and the run's
         * own first frame is used instead. */
        char path[PATH_SIZE];
        file_location location;
        if (!name_frame(t->name, 0, path, err)) return false;
        if (!locate_file(path, &location, err) && !name_frame(t->name, plan->own_first, path, err))
            return false;
        bool is_pattern = placeholder_in(t->name) != PLACEHOLDER_NONE;
        claim wanted = is_pattern ? claim_of(plan) : EXCLUSIVE_CLAIM;
        if (!locks_add(&session->locks, path, t->name, wanted, err)) return false;
    }
    return true;
}

static bool start_film(render_session *session, film *f, floret_error *err)
{
    if (!film_plan_make(session, &f->plan, err)) return false;
    if (names_video(session->path) && !start_video(session, f, err)) return false;
    const char *cameras = session->options->cameras;
    if (cameras) {
        f->cameras = open_film_file(session, f, cameras, claim_of(&f->plan), err);
        if (!f->cameras) return false;
    }
    session->is_numbered = placeholder_in(session->targets.list[0].name) != PLACEHOLDER_NONE;
    if (!film_plan_check(session, &f->plan, err)) return false;
    return lock_frames(session, &f->plan, err);
}

static bool finish_film(render_session *session, film *f, floret_error *err)
{
    long first = f->plan.first, last = f->plan.last;
    if (f->video_stream) {
        floret_settings settings = session->settings;
        if (!floret_renderer_resolve(session->renderer, &settings, err)) return false;
        f->video.size =
            (floret_extent){.width = settings.region.width, .height = settings.region.height};
        if (!video_encode(&f->video, &f->folder, first, last, f->video_stream, err)) return false;
    }
    /* Every shard lists the cameras of the whole film. A shard that had no frames to render has not
     * yet given the scene its camera. */
    if (f->cameras) {
        if (!render_session_prepare(session, err)) return false;
        if (!write_cameras(session->scene, first, last, f->cameras, err)) return false;
    }
    if (!outputs_commit(&f->files, err)) return false;
    if (f->video_stream) frames_folder_remove_frames(&f->folder, first, last);
    return true;
}

bool render_film(render_session *session, floret_error *err)
{
    film *f = calloc(1, sizeof *f);
    if (!f) return FAIL(err, "out of memory");
    bool ok = start_film(session, f, err);
    if (ok) ok = render_frames(session, &f->plan, err);
    if (ok) ok = finish_film(session, f, err);
    double seconds = sys_now_seconds() - session->progress.started;
    if (ok && !session->progress.quiet)
        print_escaped(stderr, "wrote %s: %ld frames in %.1f s, %.1f a second\n", session->path,
                      f->plan.own_count, seconds, (double)f->plan.own_count / seconds);
    frames_folder_close(&f->folder);
    outputs_destroy(&f->files);
    session->targets.list[0].name = session->path;
    free(f);
    return ok;
}
