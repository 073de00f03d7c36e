#include "scene/relink.h"

#include "scene/carry_over.h"
#include "shadertoy/link.h"

bool scene_take_program(floret_scene *scene, formula *linked, floret_error *err)
{
    if (!linked) return false;
    formula_clear_textures(linked);
    scene_lists *lists = lists_begin(scene->lists, err);
    imported_formula imported = {.formula = linked, .keys = scene->imported};
    bool ok = lists && scene_carry_over(scene, &imported, lists, NULL, err);
    formula_release(&linked);
    return ok;
}

bool scene_relink(floret_scene *scene, const json_t *reading, floret_error *err)
{
    return scene_take_program(scene, shadertoy_link(&scene->formula->own, reading, err), err);
}

bool floret_scene_is_shadertoy(const floret_scene *scene)
{
    const formula *f = scene->formula;
    /* The text of a .frag file needs the library of its own dialect. */
    return f->reading ||
           (f->dialect == &native_dialect && !f->is_hybrid && formula_declares(f, "mainImage"));
}

bool floret_scene_is_as_written(const floret_scene *scene)
{
    return reading_is_as_written(scene->formula->reading);
}

bool floret_scene_set_as_written(floret_scene *scene, bool is_as_written, floret_error *err)
{
    if (is_as_written == floret_scene_is_as_written(scene)) return true;
    if (!floret_scene_is_shadertoy(scene))
        return REFUSE(err,
                      "%s cannot run as written: that needs a Shadertoy shader, with a mainImage, "
                      "as the scene's only formula",
                      scene->name);
    const json_t *old = scene->formula->reading;
    json_t *reading = old ? json_deep_copy(old) : json_object();
    if (is_as_written)
        json_object_set_new(reading, "as_written", json_true());
    else
        json_object_del(reading, "as_written");
    bool ok = reading ? scene_relink(scene, reading, err) : OUT_OF_MEMORY(err);
    json_decref(reading);
    return ok;
}
