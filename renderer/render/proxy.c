#include "render/proxy.h"

#include "render/cost.h"
#include "render/sweep.h"

/* Stores the GPU's time for the whole sweep. */
static bool run_sweep(pass_runner *runner, frame_state *proxy, sweep progress, double budget,
                      double *ms, floret_error *err)
{
    for (*ms = 0; !sweep_is_done(&progress, proxy);) {
        double part_ms;
        if (!gpu_commands_begin(runner->commands, err)) return false;
        sweep_record(&progress, proxy, runner->commands, &runner->workspace, budget);
        if (!gpu_commands_run(runner->commands, &part_ms, err)) return false;
        *ms += part_ms;
    }
    return true;
}

/* A proxy has hardly enough pixels to fill a large GPU, and a part of it takes as long as the
 * whole. So a submission is cut by samples before it is cut by rows. */
bool render_proxy(pass_runner *runner, frame_state *proxy, double *ms_per_ray, floret_error *err)
{
    if (!pass_runner_prepare(runner, &proxy->list, &proxy->band, err)) return false;
    if (*ms_per_ray == 0 && !measure_ray_cost(runner, proxy, ms_per_ray, err)) return false;
    const render_config *config = frame_config(proxy);
    double pixels = (double)config->settings.width * config->settings.height;
    double budget = submission_rays(runner->info, *ms_per_ray);
    for (sweep next = {0}; next.first_sample < config->samples; next.first_sample += next.samples) {
        next.samples =
            (uint32_t)fmin(fmax(budget / pixels, 1), config->samples - next.first_sample);
        double ms;
        if (!run_sweep(runner, proxy, next, budget, &ms, err)) return false;
        if (ms < SUBMISSION_MS)
            budget = fmax(budget, pixels * next.samples * submission_growth(ms, SUBMISSION_MS, 16));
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
