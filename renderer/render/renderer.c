/* The renderer's life, and the public functions that only hand its device to another folder. */
#include "render/renderer.h"

#include "field/framing.h"
#include "field/probe.h"
#include "field/shader_probing.h"
#include "field/slice.h"
#include "render/auto_config.h"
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

static bool check_has_field(const floret_scene *scene, floret_error *err)
{
    if (!formula_is_as_written(scene->formula)) return true;
    return REFUSE(err, "%s runs as written, and so has no distance field", scene->name);
}

bool floret_evaluate(floret_renderer *renderer, const floret_scene *scene,
                     const float (*offsets)[3], size_t count, float *estimates, floret_error *err)
{
    if (!check_has_field(scene, err)) return false;
    return field_evaluate(&renderer->runner, scene, offsets, count, estimates, err);
}

bool floret_frame_scene(floret_renderer *renderer, floret_scene *scene, floret_error *err)
{
    if (shader_needs_probing(scene)) {
        if (!probe_shader(&renderer->runner, scene, err)) return false;
        if (!floret_scene_needs_framing(scene)) return true;
    }
    if (formula_is_as_written(scene->formula)) return true;
    if (scene_number(scene, KEY_FIND_TARGET) != 0 && !scene->needs_framing)
        return find_target(&renderer->runner, scene, err);
    return field_frame_scene(&renderer->runner, scene, err);
}

bool floret_frame_if_empty(floret_renderer *renderer, floret_scene *scene, floret_error *err)
{
    if (!scene->has_default_view || (scene->animation && scene->animation->camera.count > 0))
        return true;
    pass_runner *runner = &renderer->runner;
    const double min_share = 0.005; /* Less than that is a speck, and no better than no view. */
    double share;
    if (!measure_hit_share(runner, scene, &share, err)) return false;
    scene->has_default_view = false;
    if (share > 0) return true;
    floret_scene *framed = floret_scene_copy(scene, err);
    bool ok = framed && field_frame_scene(runner, framed, err) &&
              measure_hit_share(runner, framed, &share, err);
    if (ok && share >= min_share) {
        warn(&runner->warnings,
             "%s: its own camera shows no surface, so the object was framed; set camera.eye to "
             "choose a view",
             scene->formula->own.name);
        /* Fog that suited a close view would hide the whole object. */
        const double max_fog = 0.3;
        framed->values[KEY_FOG_AMOUNT].numbers[0] =
            fmin(scene_number(framed, KEY_FOG_AMOUNT), max_fog);
        scene_swap(scene, framed);
    }
    floret_scene_destroy(&framed);
    return ok;
}

floret_image *floret_slice_region(floret_renderer *renderer, const floret_scene *scene,
                                  floret_extent size, floret_rect region, floret_error *err)
{
    if (!check_has_field(scene, err)) return NULL;
    return field_slice(&renderer->runner, scene, size, region, err);
}

floret_image *floret_slice(floret_renderer *renderer, const floret_scene *scene, floret_extent size,
                           floret_error *err)
{
    floret_rect whole = {.width = size.width, .height = size.height};
    return floret_slice_region(renderer, scene, size, whole, err);
}
