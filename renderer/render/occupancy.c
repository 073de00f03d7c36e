#include "render/occupancy.h"

#include <math.h>

double estimate_occupancy(const gpu_core *core, uint32_t lanes, gpu_statistics pipeline)
{
    if (core->schedulers == 0 || isnan(pipeline.registers) || pipeline.threads == 0) return NAN;
    double registers = ceil(pipeline.registers / core->register_unit) * core->register_unit * lanes;
    double per_scheduler = fmin(core->max_subgroups, floor(core->registers / registers));
    double per_workgroup = ceil((double)pipeline.threads / lanes);
    /* A workgroup is resident whole or not at all. */
    double workgroups = floor(core->schedulers * per_scheduler / per_workgroup);
    workgroups = fmin(workgroups, core->max_workgroups);
    if (pipeline.shared_bytes > 0)
        workgroups = fmin(workgroups, floor((double)core->shared_bytes / pipeline.shared_bytes));
    return workgroups * per_workgroup / (core->schedulers * core->max_subgroups);
}
