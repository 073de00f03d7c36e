#include "passes/runner.h"

bool pass_runner_create(pass_runner *runner, const gpu_device_desc *desc, floret_error *err)
{
    runner->warnings = desc->warnings;
    runner->gpu = gpu_device_create(desc, err);
    if (!runner->gpu) return false;
    runner->info = gpu_device_info(runner->gpu);
    runner->workspace.gpu = runner->gpu;
    runner->commands = gpu_commands_create(runner->gpu, "small job", err);
    return runner->commands != NULL;
}

void pass_runner_destroy(pass_runner *runner)
{
    gpu_commands_destroy(&runner->commands);
    gpu_buffer_destroy(&runner->staging);
    gpu_buffer_destroy(&runner->readback);
    workspace_destroy(&runner->workspace);
    pipeline_pool_destroy(&runner->pipelines);
    gpu_device_destroy(&runner->gpu);
}

bool pass_runner_prepare(pass_runner *runner, pass_list *list, const band_layout *band,
                         floret_error *err)
{
    if (!pipeline_pool_get(&runner->pipelines, runner->gpu, list, err)) return false;
    return workspace_reserve(&runner->workspace, list, band, err);
}

bool pass_runner_reserve_staging(pass_runner *runner, size_t bytes, floret_error *err)
{
    gpu_buffer_desc desc = {.name = "staging", .kind = GPU_BUFFER_STAGING, .bytes = bytes};
    return gpu_buffer_reserve(runner->gpu, &runner->staging, &desc, err);
}

bool pass_runner_stage(pass_runner *runner, const void *data, size_t bytes, floret_error *err)
{
    if (!pass_runner_reserve_staging(runner, bytes, err)) return false;
    memcpy(gpu_buffer_mapped(runner->staging), data, bytes);
    return true;
}

bool pass_runner_reserve_readback(pass_runner *runner, size_t bytes, floret_error *err)
{
    gpu_buffer_desc desc = {.name = "readback", .kind = GPU_BUFFER_READBACK, .bytes = bytes};
    return gpu_buffer_reserve(runner->gpu, &runner->readback, &desc, err);
}
