/* Creating and destroying a renderer, and resolving settings for its device. */
#include "render/renderer.h"

#include "render/tuning.h"

#include <stdlib.h>

floret_renderer *floret_renderer_create(const floret_renderer_desc *desc, floret_error *err)
{
    floret_renderer_desc d;
    copy_sized(&d, sizeof d, desc);
    floret_renderer *renderer = allocate(1, sizeof *renderer, err);
    if (!renderer) return NULL;
    gpu_device_desc device = {.name = d.device,
                              .validate = d.validate,
                              .warnings = {.call = d.on_warning, .user = d.user},
                              .window_extensions = d.window_extensions};
    if (!pass_runner_create(&renderer->runner, &device, err)) goto fail;
    for (size_t i = 0; i < SLOT_COUNT; i++) {
        renderer->slots[i].commands = gpu_commands_create(renderer->runner.gpu, "tile", err);
        if (!renderer->slots[i].commands) goto fail;
    }
    renderer->tuned = tuning_load(renderer->runner.info);
    return renderer;
fail:
    floret_renderer_destroy(&renderer);
    return NULL;
}

void floret_renderer_destroy(floret_renderer **renderer)
{
    floret_renderer *r = *renderer;
    if (!r) return;
    for (size_t i = 0; i < SLOT_COUNT; i++) {
        gpu_commands_destroy(&r->slots[i].commands);
        gpu_buffer_destroy(&r->slots[i].readback);
        gpu_buffer_destroy(&r->slots[i].counters);
    }
    oidn_destroy(&r->oidn);
    pass_runner_destroy(&r->runner);
    free(r);
    *renderer = NULL;
}

const floret_device *floret_renderer_device(const floret_renderer *renderer)
{
    return &renderer->runner.info->device;
}

bool floret_renderer_resolve(floret_renderer *renderer, floret_settings *settings,
                             floret_error *err)
{
    render_config config;
    if (!config_from_settings(renderer->runner.info, settings, &renderer->tuned, &config, err))
        return false;
    return_sized(settings, &config.settings);
    return true;
}

bool floret_renderer_remember(floret_renderer *renderer, const floret_settings *settings,
                              floret_error *err)
{
    if (!tuning_store(renderer->runner.info, settings, err)) return false;
    renderer->tuned = tuning_load(renderer->runner.info);
    return true;
}
