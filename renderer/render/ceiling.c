#include "render/ceiling.h"

#include "passes/frame_passes.h"
#include "passes/resources.h"
#include "passes/tables.h"
#include "passes/textures.h"
#include "passes/uniforms.h"
#include "render/renderer.h"
#include "render/result.h"

#include <math.h>

enum { SAMPLE_POINTS = 4096 };

static gpu_buffer *point_buffer(pass_runner *runner)
{
    return workspace_buffer(&runner->workspace, points_resource(0));
}

static bool upload_points(const ceiling_trial *trial, pass_runner *runner, floret_error *err)
{
    return gpu_upload_buffer(runner->commands, point_buffer(runner), trial->points,
                             trial->job.points * sizeof(float4), err);
}

/* The frame kept its points roughly from the top of the image down, and a short run takes only the
 * first few. In the order of the golden ratio's sequence, any such run is a fair sample. */
static bool sample_points(ceiling_trial *trial, pass_runner *runner, uint32_t point_count,
                          floret_error *err)
{
    size_t bytes = point_count * sizeof(float4);
    trial->points = allocate(SAMPLE_POINTS, sizeof(float4), err);
    if (!trial->points) return false;
    if (!pass_runner_reserve_readback(runner, bytes, err)) return false;
    if (!gpu_commands_begin(runner->commands, err)) return false;
    gpu_copy_buffer(
        runner->commands,
        (gpu_copy){.from = point_buffer(runner), .to = runner->readback, .bytes = bytes});
    if (!gpu_commands_run(runner->commands, NULL, err)) return false;
    const float *all = gpu_buffer_mapped(runner->readback);
    for (size_t i = 0; i < SAMPLE_POINTS; i++) {
        size_t chosen = (size_t)(fmod((double)i * 0.6180339887498949, 1) * point_count);
        memcpy(trial->points[i], all + 4 * chosen, sizeof(float4));
    }
    trial->job.points = SAMPLE_POINTS;
    return upload_points(trial, runner, err);
}

static bool time_run(pass_runner *runner, const pass_list *list, peak_rate_job job, double *ms,
                     floret_error *err)
{
    if (!gpu_commands_begin(runner->commands, err)) return false;
    gpu_timestamp(runner->commands, TIMER_OTHER);
    record_peak_rate(runner->commands, &runner->workspace, list, job);
    gpu_timestamp(runner->commands, TIMER_OTHER);
    return gpu_commands_run(runner->commands, ms, err);
}

/* Grows the job from a safe size, until it fills the device and starting it counts for little. */
static bool size_job(peak_rate_job *job, pass_runner *runner, const pass_list *list,
                     floret_error *err)
{
    const double min_run_ms = 10;
    enum { MAX_REPEATS = 1024 };
    uint32_t max_workgroups = runner->info->is_software ? 256 : 32768;
    job->workgroups = 32;
    job->repeats = 1;
    double ms;
    if (!time_run(runner, list, *job, &ms, err)) return false; /* This one may include compiling. */
    while (time_run(runner, list, *job, &ms, err)) {
        if (job->workgroups < max_workgroups && ms < SUBMISSION_MS / 2)
            job->workgroups *= 2;
        else if (ms < min_run_ms && job->repeats < MAX_REPEATS)
            job->repeats *= 2;
        else
            return true;
    }
    return false;
}

bool ceiling_measure(ceiling_trial *trial, pass_runner *runner, const pass_list *list,
                     uint32_t point_count, double *rate, floret_error *err)
{
    if (!sample_points(trial, runner, MIN(point_count, FL_MAX_POINTS), err)) return false;
    if (!size_job(&trial->job, runner, list, err)) return false;
    double ms[3];
    for (size_t i = 0; i < COUNT_OF(ms); i++)
        if (!time_run(runner, list, trial->job, &ms[i], err)) return false;
    double median = fmax(fmin(ms[0], ms[1]), fmin(fmax(ms[0], ms[1]), ms[2]));
    *rate = peak_rate_evaluations(trial->job) / median * 1e3;
    return true;
}

bool floret_measure_ceiling(floret_renderer *renderer, const floret_scene *scene,
                            const floret_result *counted, double *ceiling, floret_error *err)
{
    const ceiling_trial *trial = &((const full_result *)counted)->ceiling;
    if (!trial->points)
        return REFUSE(err, "the result has no ceiling: its job did not ask for one, or its frame "
                           "hardly evaluated the formula");
    pass_runner *runner = &renderer->runner;
    render_config config = {
        .settings = *counted->settings, .path = path_describe(counted->path), .keeps_points = true};
    struct fl_uniforms uniforms;
    uniforms_from_scene(scene, config_size(&config), &uniforms);
    pass_list list;
    pass_list_begin(&list, runner->info, &config, scene);
    add_peak_rate_passes(&list);
    if (!pass_runner_prepare(runner, &list, NULL, err)) return false;
    if (!upload_points(trial, runner, err)) return false;
    if (!upload_textures(&runner->workspace, runner->commands, scene, err)) return false;
    if (!gpu_commands_begin(runner->commands, err)) return false;
    record_uniforms(runner->commands, &runner->workspace, &uniforms);
    record_tables(runner->commands, &runner->workspace, &list, scene);
    if (!gpu_commands_run(runner->commands, NULL, err)) return false;
    double ms;
    if (!time_run(runner, &list, trial->job, &ms, err)) return false;
    *ceiling = peak_rate_evaluations(trial->job) / ms * 1e3;
    return true;
}
