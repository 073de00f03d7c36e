/* A .fract file becomes an ordinary scene, with a sequence for each fractal. Nothing of the file is
 * kept, so the scene is edited and saved as any other. */
#include "import/fract.h"

#include "formula/hybrid.h"
#include "import/fract_parts.h"
#include "import/fract_versions.h"
#include "import/installation_scope.h"
#include "mandelbulber/installation.h"
#include "platform/file.h"
#include "scene/key_set.h"
#include "scene/load.h"

#include <stdlib.h>

fract_draft fract_translate(fract_import *import, fract_file *file)
{
    fract_draft d = {
        .import = import, .file = file, .lists = json_object(), .values = json_object()};
    fract_upgrade(file);
    fract_put_camera(&d);
    fract_put_lights(&d);
    fract_put_atmosphere(&d);
    fract_put_fractals(&d);
    fract_put_primitives(&d);
    return d;
}

/* Floret measures the focus and the fog in distances to the target, but a .fract file's target may
 * lie anywhere along the line of sight. This guess serves until rays have found the surface. It is
 * at most a million times the fog's visibility and the focal distance, which keeps those two keys
 * within their limits, and at least 1e-8, below which rounding would change the direction of the
 * view. */
static double guess_target_distance(fract_file *file)
{
    double nearest =
        fmin(fract_number(file, "basic_fog_visibility", 20), fract_number(file, "DOF_focus", 6));
    return fmin(fmax(1e6 * nearest, 1e-8), 1);
}

static bool check_supported(fract_file *file, floret_error *err)
{
    const char *key;
    json_t *entry;
    json_object_foreach(file->sections[FRACT_MAIN], key, entry)
    {
        if (starts_with_ignoring_case(key, "node_") && ends_with_ignoring_case(key, "_definition"))
            return REFUSE(err, "found %s; Floret cannot read a tree of objects", key);
    }
    return true;
}

static floret_scene *create_scene(const importer *table, fract_draft *d, const fract_file *parsed,
                                  floret_error *err)
{
    if (!json_object_get(d->lists, "objects")) {
        error_set(err, FLORET_BAD_INPUT, "it has no formula and no primitive that is switched on");
        return NULL;
    }
    floret_extent size = fract_image_size(d->file);
    json_t *settings = json_pack("{ss}", "size", NAME("%ux%u", size.width, size.height));
    /* The shortcuts that are left out let a shadow ray step through an object that has no
     * thickness. */
    if (d->import->has_thin_objects)
        json_object_set_new(settings, "shortcuts",
                            json_string("bounds,constants,integer-powers,relaxation"));
    json_t *root = json_copy(d->lists);
    json_object_set_new(root, "description", json_string(text_string(&parsed->description)));
    json_object_set_new(root, "settings", settings);
    floret_scene *scene =
        d->file->has_failed ? NULL : scene_from_unnamed_json(table, root, d->import->scope, err);
    json_decref(root);
    return scene;
}

/* Whether fitting a parameter to its limits has changed it by more than rounding. */
static bool changes_shape(const char *key, const json_t *value, const json_t *fitted)
{
    double asked = json_number_value(json_array_get(value, 0));
    return strstr(key, ".params.") && json_is_number(fitted) &&
           fabs(json_number_value(fitted) - asked) > 0.5;
}

static bool apply_values(floret_scene *scene, const fract_draft *d, floret_error *err)
{
    json_t *flat = json_object(), *value;
    const char *key;
    json_object_foreach(d->values, key, value)
    {
        /* A slot keeps the keys of formulas that were tried in it earlier, and its step lacks
         * those. Any other unknown key is the importer's mistake, which key_set_apply reports. */
        json_t *fitted = draft_value_for(scene, key, value);
        if (fitted && changes_shape(key, value, fitted))
            draft_leave_out(
                d, NAME("the value of %s (it is beyond Floret's limit)", strstr(key, "params.")));
        if (fitted || !strstr(key, ".params.step"))
            json_object_set_new(flat, key, fitted ? fitted : json_null());
    }
    bool ok = key_set_apply(scene, flat, d->import->scope, err);
    json_decref(flat);
    return ok;
}

static bool uses_installation(const floret_scene *scene)
{
    const formula *f;
    for (size_t object = 0; (f = scene_formula_at(scene, object)); object++)
        if (hybrid_has_installed_step(f)) return true;
    return false;
}

static void list_left_out(floret_scene *scene, const fract_draft *d)
{
    const char *what;
    json_t *nothing;
    json_object_foreach(d->import->left_out, what, nothing)
    {
        formula_leave_out(scene->formula, what);
    }
    opencl_headers headers = {0};
    if (d->file->version > 2.20 && uses_installation(scene) &&
        installation_read_headers(&headers, NULL) && opencl_headers_are_old(&headers))
        formula_leave_out(
            scene->formula,
            "what its formulas have gained since 2.20 (the scene is newer than the installation)");
    opencl_headers_free(&headers);
    scene_list_left_out(scene);
}

/* Gives the scene the still's values and the file's keyframes. */
static bool fill_scene(floret_scene *scene, const fract_draft *d, const fract_file *parsed,
                       floret_error *err)
{
    if (!fract_has_animation(parsed)) return apply_values(scene, d, err);
    /* A keyframe may return a key to its default, so the defaults must outlive apply_values. */
    floret_scene *defaults = floret_scene_copy(scene, err);
    if (!defaults) return false;
    bool ok = apply_values(scene, d, err);
    if (ok) ok = fract_add_animation(d, parsed, defaults, scene, err);
    floret_scene_destroy(&defaults);
    return ok;
}

static floret_scene *import_file(const importer *table, fract_file *parsed, const file_scope *scope,
                                 floret_error *err)
{
    fract_file file = fract_copy_sections(parsed);
    fract_import import = {.scope = scope,
                           .target_distance = guess_target_distance(&file),
                           .mean_colours = json_object(),
                           .left_out = json_object()};
    fract_draft d = fract_translate(&import, &file);
    floret_scene *scene = file.has_failed ? NULL : create_scene(table, &d, parsed, err);
    if (scene && !fill_scene(scene, &d, parsed, err)) floret_scene_destroy(&scene);
    if (scene) list_left_out(scene, &d);
    fract_draft_free(&d);
    fract_file_free(&file);
    json_decref(import.mean_colours);
    json_decref(import.left_out);
    return scene;
}

floret_scene *fract_read_scene(const importer *table, const file_scope *scope, floret_error *err)
{
    char *string = file_read_text(scope->path, SCENE_MAX_BYTES, err);
    if (!string) return NULL;
    installation_scope widened;
    installation_scope_begin(&widened, scope, ".");
    fract_file parsed = {.err = err};
    bool ok = fract_parse(&parsed, string);
    if (ok) ok = check_supported(&parsed, err);
    floret_scene *scene = ok ? import_file(table, &parsed, &widened.scope, err) : NULL;
    if (!scene) error_prefix(err, "%s", scope->path);
    fract_file_free(&parsed);
    installation_scope_end(&widened);
    free(string);
    return scene;
}
