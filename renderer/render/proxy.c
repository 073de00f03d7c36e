#include "render/proxy.h"

#include "passes/bloom.h"
#include "render/cost.h"
#include "render/sweep.h"

/* Returns a config that traces in the same way, for a small image that the GPU holds whole and that
 * gets no filter. */
static render_config proxy_config(const render_config *config, floret_extent size, uint32_t samples)
{
    render_config small = *config;
    config_resize(&small, size);
    small.settings.tile = 0;
    small.settings.pitch = 1;
    small.settings.profile = FLORET_PROFILE_OFF;
    small.samples = samples;
    if (small.aa == AA_ADAPTIVE) small.aa = AA_ACCUMULATE;
    small.pilot_samples = 0;
    small.denoise = DENOISE_OFF;
    small.bloom = BLOOM_OFF;
    small.stops_at_noise = false;
    small.holds_whole_image = true;
    return small;
}

/* Sets up an image with one pixel for each of bloom's cells. Rendering it makes the wide part of
 * bloom for every tile and region of `frame`. */
static void set_up_bloom_proxy(frame_state *proxy, const frame_state *frame)
{
    /* A sample for each pixel of a cell, so that a small light is found as surely as in the
     * picture. */
    enum { SAMPLES = FL_BLOOM_NEAR_SIGMA * FL_BLOOM_NEAR_SIGMA };
    floret_extent size = config_size(frame_config(frame));
    render_config small = proxy_config(frame_config(frame), bloom_cells(size), SAMPLES);
    small.bloom = BLOOM_PROXY;
    /* With the same sums as the frame, it needs no pipeline of its own to trace. */
    small.layers &= guide_layers();
    if (config_sums_guides(frame_config(frame)))
        small.layers |= FLORET_LAYER_BIT(FLORET_LAYER_ALBEDO);
    small.is_counting = small.keeps_points = small.counts_branches = false;
    small.is_progressive = true; /* so that the radiance is stored */
    frame_setup(proxy, frame->list.gpu, &small, frame->scene);
    proxy->full_size = size;
    proxy->moving = frame->moving;
    frame_refill_uniforms(proxy, frame->scene);
}

void set_up_exposure_proxy(frame_state *proxy, const gpu_info *gpu, const render_config *config,
                           const floret_scene *scene)
{
    enum { PROXY_PIXELS = 96 * 54, PROXY_PATHS = 16, PROXY_DETAIL = 16, MAX_ASPECT = 64 };
    const floret_settings *s = &config->settings;
    double aspect = fmin(fmax((double)s->width / s->height, 1.0 / MAX_ASPECT), MAX_ASPECT);
    floret_extent size = {(uint32_t)lround(sqrt(PROXY_PIXELS * aspect)),
                          (uint32_t)lround(sqrt(PROXY_PIXELS / aspect))};
    /* The mean logarithm of one noisy path per pixel would be too dark. */
    bool is_path_traced = scene_number(scene, KEY_LIGHT_MODE) == FL_LIGHT_PATH;
    render_config small = proxy_config(config, size, is_path_traced ? PROXY_PATHS : 1);
    small.layers = FLORET_LAYER_BIT(FLORET_LAYER_LINEAR);
    frame_setup(proxy, gpu, &small, scene);
    /* A smaller hit threshold gives the surface the detail that it has in a picture of an ordinary
     * size. */
    if (scene_number(scene, KEY_TRACE_LOCK_HEIGHT) == 0)
        proxy->uniforms.marching.hit_slope /= PROXY_DETAIL;
}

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
    set_up_bloom_proxy(&proxy, frame);
    return render_proxy(runner, &proxy, &(double){0}, err);
}
