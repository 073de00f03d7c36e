/* The public functions that give a scene a camera. */
#include "field/framing.h"
#include "field/shader_probing.h"
#include "render/auto_config.h"
#include "render/renderer.h"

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
