#include "passes/peak_rate.h"

#include "passes/frame_passes.h"
#include "passes/resources.h"

enum { THREADS = 128 }; /* in a workgroup */

void add_peak_rate_passes(pass_list *list)
{
    if (!list->config.keeps_points) return;
    pass peak_rate = {
        .name = "peak rate",
        .shader = "passes/peak_rate.comp",
        .domain = PASS_ON_DEMAND,
        .bindings = {reads_uniforms(), {"POINTS", GPU_UPDATES, points_resource(FL_MAX_POINTS)}},
        .concerns = CONCERN_MARCHING,
        .constants = {[FL_ID_THREADS_X] = THREADS},
        .is_unreported = true,
    };
    pass *added = pass_list_add(list, &peak_rate);
    added->switches.values[SWITCH_USER_MARCH] = false;
}

void record_peak_rate(gpu_commands *commands, workspace *space, const pass_list *list,
                      peak_rate_job job)
{
    struct fl_peak_rate_constants push = {.point_count = job.points,
                                          .repeats = (int32_t)job.repeats};
    gpu_call call = workspace_call(space, pass_list_find(list, "peak rate"));
    call.push_constants = &push;
    call.push_bytes = sizeof push;
    gpu_dispatch(commands, &call, job.workgroups, 1, 1);
}

double peak_rate_evaluations(peak_rate_job job)
{
    return (double)job.workgroups * THREADS * job.repeats;
}
