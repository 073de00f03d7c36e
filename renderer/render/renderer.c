#include "render/renderer.h"

#include "render/tuning.h"

#include <stdlib.h>

floret_renderer *floret_renderer_create(const floret_renderer_desc *desc, floret_error *err)
{
    floret_renderer_desc ours;
    copy_sized(&ours, sizeof ours, desc);
    floret_renderer *renderer = allocate(1, sizeof *renderer, err);
    if (!renderer) return NULL;
    gpu_device *gpu = &renderer->gpu;
    bool ok = gpu_device_create(gpu, &ours, err) &&
              gpu_buffer_reserve(gpu, &renderer->tally_readback, sizeof(struct fl_render_counters),
                                 GPU_MEMORY_HOST, err);
    for (size_t i = 0; ok && i < SLOT_COUNT; i++)
        ok = gpu_batch_create(gpu, &renderer->slots[i].batch, err);
    if (ok)
        renderer->tuned = tuning_load(gpu->adapter);
    else
        floret_renderer_destroy(&renderer);
    return renderer;
}

void floret_renderer_destroy(floret_renderer **renderer)
{
    floret_renderer *r = *renderer;
    if (!r) return;
    for (size_t i = 0; i < SLOT_COUNT; i++) {
        gpu_batch_destroy(&r->slots[i].batch);
        gpu_buffer_destroy(&r->gpu, &r->slots[i].readback);
    }
    workspace_destroy(&r->gpu, &r->workspace);
    gpu_buffer_destroy(&r->gpu, &r->tally_readback);
    pool_destroy(&r->pipelines, &r->gpu);
    gpu_device_destroy(&r->gpu);
    free(r);
    *renderer = NULL;
}

const floret_device *floret_renderer_device(const floret_renderer *renderer)
{
    return &renderer->gpu.adapter->public;
}

bool floret_renderer_resolve(floret_renderer *renderer, floret_settings *settings,
                             floret_error *err)
{
    plan p;
    if (!plan_make(renderer->gpu.adapter, settings, &renderer->tuned, &p, err)) return false;
    return_sized(settings, &p.settings);
    return true;
}

bool floret_renderer_remember(floret_renderer *renderer, const floret_settings *settings,
                              floret_error *err)
{
    if (!tuning_store(renderer->gpu.adapter, settings, err)) return false;
    renderer->tuned = tuning_load(renderer->gpu.adapter);
    return true;
}
