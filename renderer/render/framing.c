/* The public functions that give a scene a camera. */
#include "field/framing.h"
#include "field/shader_probing.h"
#include "field/target.h"
#include "passes/uniforms.h"
#include "render/compile_ahead.h"
#include "render/precision.h"
#include "render/renderer.h"

/* Fills in a view of the scene for the functions of field/target.h. The view points to
 * `uniforms`. */
static bool view_for_depths(pass_runner *runner, const floret_scene *scene,
                            struct fl_uniforms *uniforms, field_view *view, floret_error *err)
{
    /* The size is fixed, so that a print has the same fog and shadows as its preview. */
    const floret_extent size = {.width = 1440, .height = 1080};
    if (!floret_scene_check(scene, err)) return false;
    uniforms_from_scene(scene, size, uniforms);
    *view = (field_view){.scene = scene, .uniforms = uniforms};
    compile_ahead_for_target(runner, *view);
    field_point point;
    return probe_eye(runner, view, FLORET_PRECISION_AUTO, &point, err);
}

/* Carries out camera.find_target, in the precision that the view needs. */
static bool find_target(pass_runner *runner, floret_scene *scene, floret_error *err)
{
    struct fl_uniforms uniforms;
    field_view view;
    if (!view_for_depths(runner, scene, &uniforms, &view, err)) return false;
    return field_find_target(runner, &view, scene, err);
}

/* Stores the share of a grid of the camera's rays that reach the surface from outside. */
static bool measure_hit_share(pass_runner *runner, const floret_scene *scene, double *share,
                              floret_error *err)
{
    struct fl_uniforms uniforms;
    field_view view;
    double depth;
    if (!view_for_depths(runner, scene, &uniforms, &view, err)) return false;
    return field_median_depth(runner, &view, &depth, share, err);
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
    if (!framed) return false;
    bool ok = field_frame_scene(runner, framed, err);
    if (ok) ok = measure_hit_share(runner, framed, &share, err);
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
