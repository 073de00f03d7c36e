/* Frames, rendered one by one while the ones before are encoded. */
#include "shot.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { SHOTS_IN_HAND = 4, MAX_FRAME = 99999999 };

typedef struct frames {
    long first, last, stride;
} frames;

typedef struct held_shot {
    shot shot;
    pthread_t thread;
    bool is_encoding, has_failed;
    floret_error err;
} held_shot;

bool names_video(const char *path)
{
    return has_ending(path, ".mp4") || has_ending(path, ".webm");
}

/* Reads "A" or "A<separator>B". */
static bool read_pair(const char *text, char separator, long pair[2])
{
    char *end;
    for (int i = 0; i < 2; i++, text = end + 1) {
        if (*text < '0' || *text > '9') return false;
        pair[i] = pair[1] = strtol(text, &end, 10);
        if (pair[i] > MAX_FRAME || *end != separator) break;
    }
    return !*end && pair[1] <= MAX_FRAME;
}

static bool choose_frames(const shoot *common, frames *f, floret_error *err)
{
    const floret_scene *scene = common->scene;
    const char *range = argument(common->args, "--frames"),
               *shard = argument(common->args, "--shard");
    if (argument(common->args, "--time"))
        return REFUSE(err, "--time is for a still; a film takes --frames");
    double end = floret_scene_duration(scene) * scene_number(scene, "animation.fps");
    /* The end of a loop is its start again. */
    bool loops = scene_number(scene, "animation.loop") != 0 ||
                 scene_number(scene, "animation.turntable") > 0;
    long ends[2] = {0, (long)fmin(loops ? ceil(end - 1e-6) - 1 : floor(end + 1e-6), MAX_FRAME)},
         part[2] = {0, 1};
    if (range && (!read_pair(range, '-', ends) || ends[1] < ends[0]))
        return REFUSE(err, "--frames: found \"%s\", expected FIRST-LAST from 0 to %d, as in 0-99",
                      range, MAX_FRAME);
    if (!range && (end == 0 || ends[1] < 0))
        return REFUSE(err, "%s has no keyframes; add --turntable SECONDS or --frames A-B",
                      floret_scene_name(scene));
    if (shard && (!read_pair(shard, '/', part) || part[0] >= part[1]))
        return REFUSE(err, "--shard: found \"%s\", expected I/N with I from 0 to N - 1", shard);
    *f = (frames){ends[0] + ((part[0] - ends[0]) % part[1] + part[1]) % part[1], ends[1], part[1]};
    return true;
}

static void warn_of_overruled_keys(const shoot *common)
{
    const char *assignment;
    for (size_t i = 0; (assignment = argument_at(common->args, "--set", i)); i++) {
        char key[256], message[400];
        snprintf(key, sizeof key, "%.*s", (int)strcspn(assignment, "="), assignment);
        snprintf(message, sizeof message, "%s has keyframes, and in a film they overrule --set",
                 key);
        if (floret_scene_is_keyed(common->scene, key)) print_warning(NULL, message);
    }
}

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

static bool render_frames(shoot *common, frames f, floret_error *err)
{
    held_shot *hand = calloc(SHOTS_IN_HAND, sizeof *hand);
    if (!hand) return FAIL(err, "out of memory");
#ifdef __GLIBC__
    /* Each frame would otherwise get its megabytes from the kernel afresh, page by page. */
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
    bool ok = true;
    for (long frame = f.first, turn = 0; ok && frame <= f.last; frame += f.stride, turn++) {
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
    return ok;
}

static json_t *vector_json(const double v[3])
{
    return json_pack("[fff]", v[0], v[1], v[2]);
}

static bool write_cameras(const shoot *common, frames f, FILE *stream, floret_error *err)
{
    fprintf(stream, "{\"fps\": %.17g, \"frames\": [", scene_number(common->scene, "animation.fps"));
    bool ok = true;
    for (long frame = f.first; ok && frame <= f.last; frame += f.stride) {
        floret_scene *scene = scene_at_frame(common->scene, frame, err);
        floret_camera c;
        ok = scene && floret_scene_camera(scene, &c, err);
        if (ok) {
            double target[3];
            for (int i = 0; i < 3; i++)
                target[i] = c.eye[i] + c.forward[i] * c.target_distance;
            json_t *row = json_pack("{sI sf so so so so so sf}", "frame", (json_int_t)frame, "time",
                                    scene_number(scene, "time"), "eye", vector_json(c.eye),
                                    "target", vector_json(target), "forward",
                                    vector_json(c.forward), "right", vector_json(c.right), "up",
                                    vector_json(c.up), "fov", scene_number(scene, "camera.fov"));
            fputs(frame == f.first ? "\n" : ",\n", stream);
            ok = json_dumpf(row, stream, 0) == 0 || FAIL(err, "cannot write the cameras");
            json_decref(row);
        }
        floret_scene_destroy(&scene);
    }
    fputs("\n]}\n", stream);
    return ok;
}

/* The frames are files first, so that neither ffmpeg nor an interruption can cost one. */
static bool render_video(shoot *common, frames f, floret_error *err)
{
    const char *path = common->path;
    if (f.stride > 1) return REFUSE(err, "--shard needs numbered frames, as in -o frame%%04d.png");
    if (!video_check(path, err)) return false;
    char folder[PATH_SIZE - 32], pattern[PATH_SIZE], scratch[PATH_SIZE];
    snprintf(folder, sizeof folder, "%s.frames", path);
    for (char *at = strchr(folder, '%'); at; at = strchr(at, '%'))
        *at = '_';
    snprintf(pattern, sizeof pattern, "%s/%%06d.png", folder);
    snprintf(scratch, sizeof scratch, "%s/video", folder);
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return REFUSE(err, "cannot create %.1000s: %s", folder, strerror(errno));
    common->path = pattern;
    common->is_numbered = true;
    bool ok =
        render_frames(common, f, err) && video_encode(common, path, scratch, f.first, f.last, err);
    for (long frame = f.first; ok && frame <= f.last; frame++)
        if (number_name(pattern, frame, scratch)) remove(scratch);
    rmdir(folder);
    common->path = path;
    return ok;
}

bool render_film(shoot *common, floret_error *err)
{
    frames f;
    if (!choose_frames(common, &f, err)) return false;
    warn_of_overruled_keys(common);
    long count = f.first > f.last ? 0 : (f.last - f.first) / f.stride + 1;
    char name[PATH_SIZE];
    common->shots = (double)count;
    common->is_numbered = count > 1 || number_name(common->path, 0, name);
    /* A precision that was saved with the scene suits one view only. */
    if (!argument(common->args, "--precision")) common->settings.precision = FLORET_PRECISION_AUTO;
    const char *cameras = argument(common->args, "--cameras");
    floret_file *file = cameras ? floret_file_create(cameras, err) : NULL;
    bool ok = (!cameras || file) &&
              (names_video(common->path) ? render_video : render_frames)(common, f, err) &&
              (!file || (write_cameras(common, f, floret_file_stream(file), err) &&
                         floret_file_commit(file, err)));
    floret_file_destroy(&file);
    double seconds = now_seconds() - common->progress.started;
    if (ok && !common->progress.quiet)
        fprintf(stderr, "wrote %s: %ld frames in %.1f s, %.1f a second\n", common->path, count,
                seconds, (double)count / seconds);
    return ok;
}
