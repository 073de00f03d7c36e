#include "render/probe.h"

#include "render/renderer.h"

#include <stdlib.h>

bool probe_recipe(const gpu_adapter *adapter, const floret_scene *scene, const char *entry,
                  bool in_doubles, recipe *result, floret_error *err)
{
    plan p = {.settings = FLORET_SETTINGS(.shortcuts = FLORET_SHORTCUT_BOUNDS,
                                          .precision = in_doubles ? FLORET_PRECISION_DOUBLE
                                                                  : FLORET_PRECISION_SINGLE)};
    return recipe_make(adapter, scene, NULL, &p, (program_variant){.general = true, .probe = entry},
                       result, err);
}

bool probe_run(floret_renderer *renderer, const floret_scene *scene, const char *entry,
               const struct fl_uniforms *frame, bool in_doubles, float4 *points, uint32_t count,
               uint32_t rows, floret_error *err)
{
    gpu_device *gpu = &renderer->gpu;
    recipe shaders;
    program built;
    bool ok = probe_recipe(gpu->adapter, scene, entry, in_doubles, &shaders, err) &&
              pool_get_program(&renderer->pipelines, gpu, shaders.passes, &built, err);
    recipe_free(&shaders);
    slot *s = &renderer->slots[0];
    gpu_buffer *buffers = renderer->workspace.buffers;
    VkBufferCopy all = {0, 0, sizeof *points * count * rows};
    if (!ok || !workspace_reserve(gpu, &renderer->workspace, &(band){0}, err) ||
        !gpu_buffer_reserve(gpu, &buffers[FL_BINDING_POINTS], all.size, GPU_MEMORY_DEVICE, err) ||
        !gpu_buffer_reserve(gpu, &s->readback, all.size, GPU_MEMORY_HOST, err))
        return false;
    memcpy(s->readback.mapped, points, all.size);
    /* A point of the survey is several whole rays, which is thousands of evaluations. */
    double groups = strcmp(entry, PROBE_SURVEY) == 0 ? 1 : 64;
    for (uint32_t first = 0, some; first < count; first += some) {
        some = (uint32_t)fmin(floor(groups) * FL_PROBE_THREADS, count - first);
        if (!gpu_batch_begin(&s->batch, buffers, err)) return false;
        if (first == 0) {
            gpu_batch_upload(&s->batch, &buffers[FL_BINDING_UNIFORMS], frame,
                             uniforms_bytes(frame));
            gpu_batch_copy(&s->batch, &s->readback, &buffers[FL_BINDING_POINTS], all);
        }
        struct fl_probe_constants push = probe_constants(first, some);
        gpu_batch_run(&s->batch, &built.passes[PASS_PROBE], &push, sizeof push,
                      (VkExtent3D){divide_up(some, FL_PROBE_THREADS), rows, 1});
        if (first + some == count)
            gpu_batch_copy(&s->batch, &buffers[FL_BINDING_POINTS], &s->readback, all);
        double ms;
        if (!run_timed(&s->batch, &ms, err)) return false;
        groups = fmax(groups * submission_growth(ms, SUBMISSION_MS, 16), 1);
    }
    memcpy(points, s->readback.mapped, all.size);
    return true;
}

bool floret_evaluate(floret_renderer *renderer, const floret_scene *scene,
                     const float (*offsets)[3], size_t count, float *estimates, floret_error *err)
{
    enum { AT_ONCE = 1 << 16 };
    if (!floret_scene_check(scene, err)) return false;
    struct fl_uniforms frame;
    uniforms_from_scene(scene, (floret_extent){1, 1}, &frame);
    bool in_doubles = scene->formula->takes_doubles && renderer->gpu.adapter->public.has_doubles;
    float4 *points = allocate(MIN(count, AT_ONCE), sizeof *points, err);
    bool ok = points != NULL;
    for (size_t first = 0; ok && first < count; first += AT_ONCE) {
        uint32_t some = (uint32_t)MIN(count - first, AT_ONCE);
        for (size_t i = 0; i < some; i++)
            memcpy(points[i], offsets[first + i], sizeof *offsets);
        ok = probe_run(renderer, scene, PROBE_EVALUATE, &frame, in_doubles, points, some, 1, err);
        for (size_t i = 0; i < some; i++)
            estimates[first + i] = points[i][3];
    }
    free(points);
    return ok && gpu_check_validation(&renderer->gpu, err);
}
