#include "render/exposure.h"

#include "passes/meter.h"
#include "render/proxy.h"

/* `ms_per_ray` is measured if it is zero, and then serves the further readings. */
static bool take_reading(pass_runner *runner, const render_config *config,
                         const floret_scene *scene, meter_reading reading, double *ms_per_ray,
                         floret_error *err)
{
    frame_state proxy;
    set_up_exposure_proxy(&proxy, runner->info, config, scene);
    if (!render_proxy(runner, &proxy, ms_per_ray, err)) return false;
    if (!gpu_commands_begin(runner->commands, err)) return false;
    record_meter(runner->commands, &runner->workspace, &proxy.list, &proxy.band, reading);
    return gpu_commands_run(runner->commands, NULL, err);
}

/* In a film, the readings are taken at fixed moments, and are weighted by a raised cosine round the
 * frame's time. So the exposure changes smoothly, and a frame needs no other frame. */
bool measure_exposure(pass_runner *runner, const render_config *config, const floret_scene *scene,
                      floret_error *err)
{
    enum { READINGS = 6 };
    const double seconds_apart = 0.25;
    double ms_per_ray = 0;
    meter_reading reading = {.weight = 1, .blend = 1};
    if (!scene_moves(scene)) return take_reading(runner, config, scene, reading, &ms_per_ray, err);

    floret_scene *moved = floret_scene_copy(scene, err);
    if (!moved) return false;
    double now = scene_number(scene, KEY_TIME) / seconds_apart; /* in units of that interval */
    double first = floor(now) + 1 - READINGS / 2.0;
    bool ok = true;
    for (int i = 0; ok && i < READINGS; i++) {
        reading.adds_to_earlier = i > 0;
        reading.weight = (1 + cos(2 * PI * (first + i - now) / READINGS)) / READINGS;
        animation_seek(moved, (first + i) * seconds_apart);
        ok = take_reading(runner, config, moved, reading, &ms_per_ray, err);
    }
    floret_scene_destroy(&moved);
    return ok;
}
