#include "render/workspace.h"

bool workspace_holds(const workspace *w, const band *b)
{
    for (uint32_t i = 0; i < GPU_BINDINGS; i++)
        if (!w->buffers[i].handle || w->buffers[i].bytes < band_bytes(b, i)) return false;
    return true;
}

bool workspace_reserve(gpu_device *gpu, workspace *w, const band *b, floret_error *err)
{
    for (uint32_t i = 0; i < GPU_BINDINGS; i++)
        if (!gpu_buffer_reserve(gpu, &w->buffers[i], band_bytes(b, i), GPU_MEMORY_DEVICE, err))
            return false;
    return true;
}

bool workspace_upload(workspace *w, gpu_batch *batch, environment *e, floret_error *err)
{
    if (!e || e == w->uploaded) return true;
    environment_release(&w->uploaded);
    size_t bytes = e->word_count * sizeof *e->words;
    gpu_buffer staging = {0}, *target = &w->buffers[FL_BINDING_ENVIRONMENT];
    bool ok = gpu_buffer_reserve(batch->gpu, target, bytes, GPU_MEMORY_DEVICE, err) &&
              gpu_buffer_reserve(batch->gpu, &staging, bytes, GPU_MEMORY_HOST, err) &&
              gpu_batch_begin(batch, w->buffers, err);
    if (ok) {
        memcpy(staging.mapped, e->words, bytes);
        gpu_batch_copy(batch, &staging, target, (VkBufferCopy){0, 0, bytes});
        ok = gpu_batch_submit(batch, err) && gpu_batch_wait(batch, NULL, err);
    }
    gpu_buffer_destroy(batch->gpu, &staging);
    if (ok) w->uploaded = environment_retain(e);
    return ok;
}

void workspace_destroy(gpu_device *gpu, workspace *w)
{
    for (size_t i = 0; i < GPU_BINDINGS; i++)
        gpu_buffer_destroy(gpu, &w->buffers[i]);
    environment_release(&w->uploaded);
}
