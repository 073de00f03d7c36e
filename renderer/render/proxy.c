#include "render/proxy.h"

#include "render/cost.h"
#include "render/sweep.h"

bool render_proxy(pass_runner *runner, frame_state *proxy, double *ms_per_ray, floret_error *err)
{
    if (!pass_runner_prepare(runner, &proxy->list, &proxy->band, err)) return false;
    if (*ms_per_ray == 0 && !measure_ray_cost(runner, proxy, ms_per_ray, err)) return false;
    sweep progress = {.samples = frame_config(proxy)->samples};
    while (!sweep_is_done(&progress, proxy)) {
        if (!gpu_commands_begin(runner->commands, err)) return false;
        sweep_record(&progress, proxy, runner->commands, &runner->workspace,
                     SUBMISSION_MS / *ms_per_ray);
        if (!gpu_commands_run(runner->commands, NULL, err)) return false;
    }
    return true;
}

bool render_wide_bloom(pass_runner *runner, const frame_state *frame, floret_error *err)
{
    const render_config *config = frame_config(frame);
    bool may_be_wide =
        frame->uniforms.film.bloom_size * (float)config->settings.height > FL_BLOOM_NEAR_SIGMA ||
        animation_track(frame->scene->animation, KEY_BLOOM_SIZE);
    if (!config->bloom || !may_be_wide) return true;
    frame_state proxy;
    frame_setup_bloom_proxy(&proxy, frame);
    return render_proxy(runner, &proxy, &(double){0}, err);
}
