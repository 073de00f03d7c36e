#include "flythrough.h"

#include "device_options.h"
#include "errors.h"
#include "file_set.h"
#include "json_output.h"
#include "navigate.h"
#include "scene_input.h"
#include "sys_clock.h"
#include "tracing_options.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct flythrough {
    floret_scene *scene, *home;
    floret_settings settings;
    floret_renderer *renderer;
    floret_live *live;
    floret_file *last_frame; /* NULL without --last-frame. */
    navigator navigator;
    size_t frames;
    double mean_share, min_share; /* The share of the pixels that a frame traced. */
    /* Each frame's time, and the part of it not spent waiting. They share one allocation. */
    double *frame_ms, *cpu_ms;
} flythrough;

static int ascending(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static json_t *percentiles(double *values, size_t count)
{
    qsort(values, count, sizeof *values, ascending);
    return json_pack("{sf sf sf}", "median", values[count / 2], "p99",
                     values[(count * 99 + 99) / 100 - 1], "most", values[count - 1]);
}

/* The camera orbits for the first third of the frames, flies inwards for the second, and looks
 * around while it slides for the last. Each frame advances by 1/60 s on any device, so every run
 * takes the same route. */
static void steer(flythrough *f, size_t frame)
{
    size_t leg = 3 * frame / f->frames;
    controls c = {.move = {leg == 2 ? 0.5 : 0, 0, leg == 1 ? 0.5 : 0}, .boost = 1};
    fly(&f->navigator, f->scene, floret_live_get_status(f->live), c, 1 / 60.0);
    if (leg != 1) turn_camera(f->scene, leg == 0 ? 0.002 : -0.003, 0, leg == 0);
}

/* The picture carries its scene, so `floret render` can show what it would converge to. */
static bool write_last_frame(flythrough *f, const char *path, floret_error *err)
{
    floret_image *picture = floret_live_moving_picture(f->live, err);
    char *scene = picture ? floret_scene_text(f->scene, &f->settings, err) : NULL;
    floret_writer *writer = NULL;
    if (scene)
        writer = floret_writer_create(
            &FLORET_WRITER_DESC(.stream = floret_file_stream(f->last_frame), .name = path,
                                .region = {.width = picture->width, .height = picture->height},
                                .scene = scene),
            err);
    bool ok = writer && floret_writer_add_rows(writer, picture, err);
    floret_writer_destroy(&writer);
    free(scene);
    floret_image_destroy(&picture);
    return ok && floret_file_commit(f->last_frame, err);
}

static bool time_frames(flythrough *f, const view_options *options, floret_error *err)
{
    const floret_live_status *status = floret_live_get_status(f->live);
    floret_live_frame frame = view_options_frame(options);
    frame.scene = f->scene;
    frame.settings = &f->settings;
    /* The view settles first, so that compiling is not timed. */
    do {
        if (!floret_live_draw(f->live, &frame, err)) return false;
    } while (!status->is_settled);
    if (status->problem) {
        *err = *status->problem;
        return false;
    }
    double share_sum = 0, last = sys_now_seconds();
    f->min_share = 1;
    for (size_t i = 0; i < f->frames; i++) {
        steer(f, i);
        double waited_ms = 0;
        do {
            if (!floret_live_draw(f->live, &frame, err)) return false;
            waited_ms += status->waited_ms;
        } while (!status->was_drawn);
        double now = sys_now_seconds();
        f->frame_ms[i] = 1e3 * (now - last);
        f->cpu_ms[i] = f->frame_ms[i] - waited_ms;
        last = now;
        double share = (double)status->resolution.width * status->resolution.height /
                       f->settings.width / f->settings.height;
        share_sum += share;
        f->min_share = fmin(f->min_share, share);
    }
    f->mean_share = share_sum / (double)f->frames;
    return true;
}

static bool print_times(flythrough *f, floret_error *err)
{
    // clang-format off
    json_t *root = json_pack("{so so si si sI sf sf so so so}",
        "device", json_text(floret_renderer_device(f->renderer)->name),
        "scene", json_text(floret_scene_name(f->scene)),
        "width", f->settings.width, "height", f->settings.height,
        "frames", (json_int_t)f->frames,
        "pixel_share", f->mean_share, "least_pixel_share", f->min_share,
        "frame_ms", percentiles(f->frame_ms, f->frames),
        "cpu_ms", percentiles(f->cpu_ms, f->frames),
        "present_ms", json_real_or_null(floret_live_get_status(f->live)->present_ms));
    // clang-format on
    return write_json(stdout, root, err);
}

static bool prepare(flythrough *f, const view_options *options, floret_error *err)
{
    f->frame_ms = calloc(2 * f->frames, sizeof(double));
    if (!f->frame_ms) return FAIL(err, "out of memory");
    f->cpu_ms = f->frame_ms + f->frames;
    f->scene = open_scene(options->scene_name, &options->scene, NULL, err);
    if (!f->scene) return false;
    if (options->last_frame_path) {
        if (!check_not_input(f->scene, options->last_frame_path, NULL, err)) return false;
        f->last_frame = floret_file_create(options->last_frame_path, err);
        if (!f->last_frame) return false;
    }
    f->renderer = open_renderer(&options->device, err);
    if (!f->renderer) return false;
    if (!frame_if_needed(f->renderer, f->scene, err)) return false;
    f->home = floret_scene_copy(f->scene, err);
    if (!f->home) return false;
    f->navigator.home = f->home;
    f->live = floret_live_create(f->renderer, NULL, err);
    return f->live != NULL;
}

bool run_flythrough(const view_options *options, floret_error *err)
{
    flythrough f = {.settings = FLORET_SETTINGS(.width = 1920, .height = 1080),
                    .frames = options->flythrough_frames};
    tracing_options_apply(&options->tracing, &f.settings);
    bool ok = prepare(&f, options, err);
    if (ok) ok = time_frames(&f, options, err);
    if (ok && f.last_frame) ok = write_last_frame(&f, options->last_frame_path, err);
    if (ok) ok = print_times(&f, err);
    floret_file_destroy(&f.last_frame);
    floret_live_destroy(&f.live);
    floret_renderer_destroy(&f.renderer);
    floret_scene_destroy(&f.scene);
    floret_scene_destroy(&f.home);
    free(f.frame_ms);
    return ok;
}
