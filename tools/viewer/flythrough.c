/* --flythrough: the window's frame loop, off screen, flown by a script and timed. */
#include "viewer.h"

#include <stdlib.h>

typedef struct flight {
    floret_scene *scene, *home;
    floret_settings settings;
    floret_renderer *renderer;
    floret_live *live;
    pilot pilot;
    size_t frames;
    double *frame_ms, *cpu_ms;
} flight;

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static json_t *percentiles(double *values, size_t count)
{
    qsort(values, count, sizeof *values, ascending);
    return json_pack("{sf sf sf}", "median", values[count / 2], "p99",
                     values[(count * 99 + 99) / 100 - 1], "most", values[count - 1]);
}

/* A third orbits, a third flies in, and a third looks around while sliding. Time runs at 60 frames
 * a second whatever the device, so every run takes the same way. */
static void steer(flight *f, size_t frame)
{
    size_t leg = 3 * frame / f->frames;
    controls c = {.move = {leg == 2 ? 0.5 : 0, 0, leg == 1 ? 0.5 : 0}, .boost = 1};
    fly(&f->pilot, f->scene, floret_live_get_status(f->live), c, 1 / 60.0);
    if (leg != 1) turn_camera(f->scene, leg == 0 ? 0.002 : -0.003, 0, leg == 0);
}

static bool run(flight *f, const arguments *args, floret_error *err)
{
    const floret_live_status *status = floret_live_get_status(f->live);
    floret_live_frame frame =
        FLORET_LIVE_FRAME(.scene = f->scene, .settings = &f->settings,
                          .full_resolution = argument(args, "--full-resolution") != NULL);
    do {
        if (!floret_live_draw(f->live, &frame, err)) return false;
    } while (!status->is_settled);
    if (status->problem) {
        *err = *status->problem;
        return false;
    }
    double pixels = 0, last = now_seconds();
    for (size_t i = 0; i < f->frames; i++) {
        steer(f, i);
        double waited_ms = 0;
        do {
            if (!floret_live_draw(f->live, &frame, err)) return false;
            waited_ms += status->waited_ms;
        } while (!status->was_drawn);
        double now = now_seconds();
        f->frame_ms[i] = 1e3 * (now - last);
        f->cpu_ms[i] = f->frame_ms[i] - waited_ms;
        last = now;
        pixels += (double)status->resolution.width * status->resolution.height;
    }
    return write_json(
        stdout,
        json_pack("{so so si si sI sf so so so}", "device",
                  json_text(floret_renderer_device(f->renderer)->name), "scene",
                  json_text(floret_scene_name(f->scene)), "width", f->settings.width, "height",
                  f->settings.height, "frames", (json_int_t)f->frames, "pixel_share",
                  pixels / (double)f->frames / f->settings.width / f->settings.height, "frame_ms",
                  percentiles(f->frame_ms, f->frames), "cpu_ms", percentiles(f->cpu_ms, f->frames),
                  "present_ms", json_figure(status->present_ms)),
        err);
}

bool run_flythrough(const arguments *args, floret_error *err)
{
    double frames = 0;
    flight f = {.settings = FLORET_SETTINGS(.width = 1920, .height = 1080)};
    if (!argument_number(args, "--flythrough", 1, 1e6, &frames, err) ||
        !read_settings(args, &f.settings, err))
        return false;
    f.frames = (size_t)frames;
    f.frame_ms = calloc(2 * f.frames, sizeof(double));
    if (!f.frame_ms) return FAIL(err, "out of memory");
    f.cpu_ms = f.frame_ms + f.frames;
    f.scene = open_scene(argument_at(args, NULL, 0) ? argument_at(args, NULL, 0) : FIRST_SCENE,
                         args, err);
    if (f.scene) f.renderer = open_renderer(args, err);
    if (f.renderer && frame_if_needed(f.renderer, f.scene, err))
        f.pilot.home = f.home = floret_scene_copy(f.scene, err);
    if (f.home) f.live = floret_live_create(f.renderer, NULL, err);
    bool ok = f.live && run(&f, args, err);
    floret_live_destroy(&f.live);
    floret_renderer_destroy(&f.renderer);
    floret_scene_destroy(&f.scene);
    floret_scene_destroy(&f.home);
    free(f.frame_ms);
    return ok;
}
