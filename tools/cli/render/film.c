/* Frames, rendered one by one while the ones before are encoded. */
#include "film.h"

#include "cameras.h"
#include "film_plan.h"
#include "frame_names.h"
#include "video.h"

#include <pthread.h>
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { SHOTS_IN_HAND = 4 };

typedef struct film {
    film_plan plan;
    outputs files;                /* those of the film as a whole */
    FILE *video_stream, *cameras; /* either may be NULL */
    video video;
    frames_folder folder;
} film;

typedef struct held_shot {
    shot shot;
    pthread_t thread;
    bool is_encoding, has_failed;
    floret_error err;
} held_shot;

static void *encode(void *argument)
{
    held_shot *held = argument;
    held->has_failed = !shot_finish(&held->shot, &held->err);
    return NULL;
}

/* Keeps the first error. */
static void retire(held_shot *held, bool *ok, floret_error *err)
{
    if (held->is_encoding) pthread_join(held->thread, NULL);
    if (held->has_failed && *ok) *err = held->err;
    *ok &= !held->has_failed;
    held->is_encoding = held->has_failed = false;
    shot_destroy(&held->shot);
}

static bool render_frames(shoot *common, const film_plan *plan, floret_error *err)
{
    held_shot *hand = calloc(SHOTS_IN_HAND, sizeof *hand);
    if (!hand) return FAIL(err, "out of memory");
#ifdef __GLIBC__
    /* Each frame would otherwise get its megabytes from the kernel afresh, page by page. */
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
    bool ok = true;
    common->shots = (double)plan->own_count;
    common->warnings.stride = plan->stride;
    for (long turn = 0; ok && turn < plan->own_count; turn++) {
        long frame = plan->own_first + turn * plan->stride;
        held_shot *held = &hand[turn % SHOTS_IN_HAND];
        retire(held, &ok, err);
        ok = ok && (!was_interrupted() || SET_ERROR(err, FLORET_CANCELLED, "interrupted")) &&
             shot_render(&held->shot, common, frame, err);
        held->is_encoding = ok && pthread_create(&held->thread, NULL, encode, held) == 0;
        if (ok && !held->is_encoding) encode(held);
    }
    for (size_t i = 0; i < SHOTS_IN_HAND; i++)
        retire(&hand[i], &ok, err);
    free(hand);
    progress_end(&common->progress);
    frame_warnings_print_summary(&common->warnings);
    return ok;
}

/* Starts one of the files that belong to the film as a whole. */
static FILE *open_film_file(shoot *common, film *f, const char *path, claim wanted,
                            floret_error *err)
{
    if (!file_set_add_output(&common->files, path, err)) return NULL;
    FILE *stream = outputs_add(&f->files, path, err);
    if (!stream || !locks_add(&common->locks, path, path, wanted, err)) return NULL;
    return stream;
}

/* From here on, the picture's target is the numbered frames in the video's folder. */
static bool start_video(shoot *common, film *f, floret_error *err)
{
    if (f->plan.stride > 1)
        return REFUSE(err, "--shard needs numbered frames, as in -o frame%%04d.png");
    f->video_stream = open_film_file(common, f, common->path, EXCLUSIVE_CLAIM, err);
    if (!f->video_stream) return false;
    f->video = (video){.path = common->path,
                       .fps = scene_number(common->scene, "animation.fps"),
                       .is_transparent = scene_number(common->scene, "film.transparent") != 0};
    if (!video_choose_encoder(&f->video, err)) return false;
    bool resume = argument(common->args, "--resume") != NULL;
    if (!frames_folder_open(&f->folder, common->path, resume, err)) return false;
    common->targets.list[0].name = f->folder.pattern;
    return true;
}

static claim claim_of(const film_plan *plan)
{
    return (claim){.first_frame = plan->first, .last_frame = plan->last, .film = plan->hash};
}

static bool lock_frames(shoot *common, const film_plan *plan, floret_error *err)
{
    const targets *all = &common->targets;
    for (const target *t = all->list; plan->own_count > 0 && t < all->list + all->count; t++) {
        /* Frame 0 stands for the pattern, so that runs over different ranges meet. If each frame
         * has a folder of its own, frame 0 may have none. */
        char path[PATH_SIZE];
        file_location location;
        if (!name_frame(t->name, 0, path, err)) return false;
        if (!locate_file(path, &location, err) && !name_frame(t->name, plan->own_first, path, err))
            return false;
        bool is_pattern = placeholder_in(t->name) != PLACEHOLDER_NONE;
        claim wanted = is_pattern ? claim_of(plan) : EXCLUSIVE_CLAIM;
        if (!locks_add(&common->locks, path, t->name, wanted, err)) return false;
    }
    return true;
}

static bool start_film(shoot *common, film *f, floret_error *err)
{
    /* A precision that was saved with the scene suits one view only. */
    if (!argument(common->args, "--precision")) common->settings.precision = FLORET_PRECISION_AUTO;
    if (!film_plan_make(common, &f->plan, err)) return false;
    if (names_video(common->path) && !start_video(common, f, err)) return false;
    const char *cameras = argument(common->args, "--cameras");
    if (cameras) {
        f->cameras = open_film_file(common, f, cameras, claim_of(&f->plan), err);
        if (!f->cameras) return false;
    }
    common->is_numbered = placeholder_in(common->targets.list[0].name) != PLACEHOLDER_NONE;
    if (!film_plan_check(common, &f->plan, err)) return false;
    return lock_frames(common, &f->plan, err);
}

static bool finish_film(shoot *common, film *f, floret_error *err)
{
    long first = f->plan.first, last = f->plan.last;
    if (f->video_stream) {
        floret_settings settings = common->settings;
        if (!floret_renderer_resolve(common->renderer, &settings, err)) return false;
        f->video.size = (floret_extent){settings.region.width, settings.region.height};
        if (!video_encode(&f->video, &f->folder, first, last, f->video_stream, err)) return false;
    }
    /* Every shard lists the cameras of all shards. One without frames has not framed the scene. */
    if (f->cameras) {
        if (!shoot_prepare(common, err)) return false;
        if (!write_cameras(common->scene, first, last, f->cameras, err)) return false;
    }
    if (!outputs_commit(&f->files, err)) return false;
    if (f->video_stream) frames_folder_remove_frames(&f->folder, first, last);
    return true;
}

bool render_film(shoot *common, floret_error *err)
{
    film *f = calloc(1, sizeof *f);
    if (!f) return FAIL(err, "out of memory");
    bool ok = start_film(common, f, err);
    if (ok) ok = render_frames(common, &f->plan, err);
    if (ok) ok = finish_film(common, f, err);
    double seconds = now_seconds() - common->progress.started;
    if (ok && !common->progress.quiet)
        print_escaped(stderr, "wrote %s: %ld frames in %.1f s, %.1f a second\n", common->path,
                      f->plan.own_count, seconds, (double)f->plan.own_count / seconds);
    frames_folder_close(&f->folder);
    outputs_destroy(&f->files);
    common->targets.list[0].name = common->path;
    free(f);
    return ok;
}
