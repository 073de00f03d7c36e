#include "flythrough.h"

#include "device_options.h"
#include "errors.h"
#include "json_output.h"
#include "navigate.h"
#include "scene_input.h"
#include "sys_clock.h"
#include "tracing_options.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct flythrough {
    floret_scene *scene, *home;
    floret_settings settings;
    floret_renderer *renderer;
    floret_live *live;
    navigator navigator;
    size_t frames;
    double *frame_ms, *cpu_ms;
} flythrough;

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
 * per second whatever the device, so every run takes the same route. */
static void steer(flythrough *f, size_t frame)
{
    size_t leg = 3 * frame / f->frames;
    controls c = {.move = {leg == 2 ? 0.5 : 0, 0, leg == 1 ? 0.5 : 0}, .boost = 1};
    fly(&f->navigator, f->scene, floret_live_get_status(f->live), c, 1 / 60.0);
    if (leg != 1) turn_camera(f->scene, leg == 0 ? 0.002 : -0.003, 0, leg == 0);
}

static bool run(flythrough *f, const view_options *options, floret_error *err)
{
    const floret_live_status *status = floret_live_get_status(f->live);
    floret_live_frame frame = FLORET_LIVE_FRAME(.scene = f->scene, .settings = &f->settings,
                                                .full_resolution = options->full_resolution);
    do {
        if (!floret_live_draw(f->live, &frame, err)) return false;
    } while (!status->is_settled);
    if (status->problem) {
        *err = *status->problem;
        return false;
    }
    double pixels = 0, last = sys_now_seconds();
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
                  "present_ms", json_real_or_null(status->present_ms)),
        err);
}

static bool prepare(flythrough *f, const view_options *options, floret_error *err)
{
    f->frame_ms = calloc(2 * f->frames, sizeof(double));
    if (!f->frame_ms) return FAIL(err, "out of memory");
    f->cpu_ms = f->frame_ms + f->frames;
    f->scene = open_scene(options->scene_name, &options->scene, NULL, err);
    if (!f->scene) return false;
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
    if (ok) ok = run(&f, options, err);
    floret_live_destroy(&f.live);
    floret_renderer_destroy(&f.renderer);
    floret_scene_destroy(&f.scene);
    floret_scene_destroy(&f.home);
    free(f.frame_ms);
    return ok;
}
