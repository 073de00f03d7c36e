#include "field/probe.h"

#include "passes/resources.h"
#include "passes/tables.h"
#include "passes/textures.h"
#include "passes/uniforms.h"

#include <float.h>
#include <stdlib.h>

_Static_assert(sizeof(field_point) == sizeof(float4), "a point is a vec4");

bool check_has_field(const floret_scene *scene, floret_error *err)
{
    if (!formula_is_as_written(scene->formula)) return true;
    return REFUSE(err, "%s runs as written, and so has no distance field", scene->name);
}

bool can_use_doubles(const gpu_info *gpu, const floret_scene *scene)
{
    return scene->formula->takes_doubles && gpu->device.has_doubles;
}

double field_ulp(const floret_scene *scene, double magnitude, bool in_doubles)
{
    /* A fractal's folds work with numbers near one. */
    double min_magnitude = scene->formula->takes_doubles ? 1 : DBL_MIN;
    return fmax(magnitude, min_magnitude) * (in_doubles ? DBL_EPSILON : FLT_EPSILON);
}

const char *why_precision_ends(const gpu_info *gpu, const floret_scene *scene, bool in_doubles,
                               bool was_rounded)
{
    if (!scene->formula->takes_doubles)
        return "the formula takes a vec3; give it a real3 to go deeper";
    if (was_rounded)
        return "the formula works in floats here, as a bulb does at a fractional power";
    if (in_doubles) return "this is the end of doubles";
    return gpu->device.has_doubles ? "use --precision auto" : "this device has no doubles";
}

void begin_field_passes(pass_list *list, const gpu_info *gpu, const field_view *view)
{
    floret_precision precision =
        view->in_doubles ? FLORET_PRECISION_DOUBLE : FLORET_PRECISION_SINGLE;
    render_config config = {
        .settings = FLORET_SETTINGS(.shortcuts = FLORET_SHORTCUT_BOUNDS, .precision = precision),
        .path = path_describe(FLORET_PATH_SINGLE),
        .is_general = true};
    pass_list_begin(list, gpu, &config, view->scene);
}

pass *add_field_pass(pass_list *list, const char *name, const char *shader, pass_binding data)
{
    pass declared = {
        .name = name,
        .shader = shader,
        .domain = PASS_ON_DEMAND,
        .concerns = CONCERN_MARCHING,
        .bindings = {reads_uniforms(), data},
        .is_unreported = true,
    };
    return pass_list_add(list, &declared);
}

void add_evaluate_pass(pass_list *list, uint32_t count)
{
    add_field_pass(list, "evaluate", "passes/evaluate.comp",
                   (pass_binding){"POINTS", GPU_UPDATES, points_resource(count)});
}

void record_field_pass(gpu_commands *commands, workspace *space, const pass *p, uint32_t first,
                       uint32_t count, uint32_t rows)
{
    struct fl_probe_constants push = {.first = first, .count = count};
    gpu_call call = workspace_call(space, p);
    call.push_constants = &push;
    call.push_bytes = sizeof push;
    gpu_dispatch(commands, &call, divide_up(count, FL_PROBE_THREADS), rows, 1);
}

bool run_field_pass(pass_runner *runner, const field_view *view, pass_list *list,
                    const field_job *job, floret_error *err)
{
    size_t bytes = job->buffer.bytes;
    if (!pass_runner_prepare(runner, list, NULL, err)) return false;
    if (!pass_runner_reserve_readback(runner, bytes, err)) return false;
    if (job->sends_data && !pass_runner_stage(runner, job->data, bytes, err)) return false;
    gpu_commands *commands = runner->commands;
    if (!upload_textures(&runner->workspace, commands, view->scene, err)) return false;
    gpu_buffer *buffer = workspace_buffer(&runner->workspace, job->buffer);

    double min_workgroups = fmax((double)runner->info->lanes / FL_PROBE_THREADS / job->rows, 1);
    double workgroups = fmax(job->first_workgroups, min_workgroups);
    for (uint32_t first = 0, count; first < job->count; first += count) {
        count = (uint32_t)fmin(floor(workgroups) * FL_PROBE_THREADS, job->count - first);
        if (!gpu_commands_begin(commands, err)) return false;
        if (first == 0) {
            record_uniforms(commands, &runner->workspace, view->uniforms);
            record_tables(commands, &runner->workspace, list, view->scene);
            if (job->sends_data)
                gpu_copy_buffer(commands,
                                (gpu_copy){.from = runner->staging, .to = buffer, .bytes = bytes});
        }
        record_field_pass(commands, &runner->workspace, &list->passes[0], first, count, job->rows);
        if (first + count == job->count)
            gpu_copy_buffer(commands,
                            (gpu_copy){.from = buffer, .to = runner->readback, .bytes = bytes});
        double ms;
        if (!gpu_commands_run(commands, &ms, err)) return false;
        workgroups = fmax(workgroups * submission_growth(ms, SUBMISSION_MS, 16), min_workgroups);
    }
    memcpy(job->data, gpu_buffer_mapped(runner->readback), bytes);
    return true;
}

bool probe_points(pass_runner *runner, const field_view *view, field_point *points, uint32_t count,
                  floret_error *err)
{
    pass_list list;
    begin_field_passes(&list, runner->info, view);
    add_evaluate_pass(&list, count);
    /* The evaluations of 64 workgroups cost about as much as a hundred rays. */
    field_job job = {.count = count,
                     .rows = 1,
                     .first_workgroups = 64,
                     .buffer = points_resource(count),
                     .sends_data = true,
                     .data = points};
    return run_field_pass(runner, view, &list, &job, err);
}

bool field_evaluate(pass_runner *runner, const floret_scene *scene, const float (*offsets)[3],
                    size_t count, float *estimates, floret_error *err)
{
    enum { POINTS_AT_ONCE = 1 << 16 };
    if (!floret_scene_check(scene, err)) return false;
    struct fl_uniforms uniforms;
    uniforms_at_nominal_size(scene, &uniforms);
    field_view view = {
        .scene = scene, .uniforms = &uniforms, .in_doubles = can_use_doubles(runner->info, scene)};
    field_point *points = allocate(MIN(count, POINTS_AT_ONCE), sizeof *points, err);
    bool ok = points != NULL;
    for (size_t first = 0; ok && first < count; first += POINTS_AT_ONCE) {
        uint32_t batch = (uint32_t)MIN(count - first, POINTS_AT_ONCE);
        for (size_t i = 0; i < batch; i++)
            memcpy(points[i].offset, offsets[first + i], sizeof *offsets);
        ok = probe_points(runner, &view, points, batch, err);
        for (size_t i = 0; i < batch; i++)
            estimates[first + i] = points[i].estimate;
    }
    free(points);
    return ok && gpu_check_validation(runner->gpu, err);
}
