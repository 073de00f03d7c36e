/* Writing a scene file, once it is known to open again. */
#include "scene/create.h"
#include "scene/load.h"
#include "scene/saved_image.h"
#include "scene/serialise.h"
#include "schema/json_text.h"

#include <stdlib.h>

/* The file's own settings, with the caller's in place of those that can change a pixel. A size of
 * zero asks for no size in particular, so the file's stays. Returns a new reference, or NULL. */
static json_t *merge_settings(const floret_scene *scene, const floret_settings *settings)
{
    if (!settings) return json_incref(scene->file_settings);
    json_t *merged = scene->file_settings ? json_copy(scene->file_settings) : json_object();
    json_object_del(merged, "region");
    json_object_del(merged, "shortcuts");
    json_object_del(merged, "block");
    json_object_del(merged, "relaxation");
    json_object_update_new(merged, settings_to_json(settings));
    return merged;
}

/* An importer may stand in for an include that is missing, so a formula can open from another
 * folder and yet have read fewer files. */
static bool reads_same_files(const source_unit *ours, const source_unit *reopened)
{
    if (reopened->origin != ORIGIN_FILE) return true;
    for (size_t i = 0;; i++) {
        const char *a = source_file(&ours->source, i), *b = source_file(&reopened->source, i);
        if (!a || !b) return a == b;
        if (!path_is_same(a, b)) return false;
    }
}

/* Opens the text as if it lay at `path`, with no include paths. The environment image is left out,
 * because it is slow to read and may not have been copied yet. */
static bool opens_again(const floret_scene *scene, const char *string, const char *path,
                        floret_error *err)
{
    json_t *root = json_text_parse(string, path, err);
    json_object_del(json_object_get(root, "sky"), "environment");
    floret_scene *reopened =
        root ? scene_from_json(scene->importers, root, &(file_scope){.path = path}, err) : NULL;
    json_decref(root);
    if (!reopened) {
        error_prefix(err, "it would not open again");
        return false;
    }
    bool is_same = reads_same_files(&scene->formula->own, &reopened->formula->own);
    for (size_t i = 0; is_same && i < scene->formula->step_count; i++)
        is_same = reads_same_files(&scene->formula->steps[i], &reopened->formula->steps[i]);
    floret_scene_destroy(&reopened);
    if (is_same) return true;
    return REFUSE(err, "its formula would include other files");
}

/* Returns the text without the values that are defaults, for the caller to free, or NULL if it
 * would not open again at `path`. */
static char *checked_text(serialiser s, const char *path, floret_error *err)
{
    imported_formula imported = {.formula = s.scene->formula, .keys = s.scene->imported};
    floret_scene *defaults =
        scene_create(s.scene->importers, &imported, &(file_scope){.path = path}, err);
    if (!defaults) return NULL;
    /* A formula whose text is copied in leaves its file's document behind, and the defaults that it
     * gave. Every key must then be written. */
    if (!imported.keys.document || serialiser_refers_to(&s, &imported.formula->own))
        s.defaults = defaults;
    char *string = scene_serialise(&s, err);
    floret_scene_destroy(&defaults);
    /* A scene that may read anywhere is opened with the caller's include paths, unknown here. */
    if (!string || s.anywhere || opens_again(s.scene, string, path, err)) return string;
    free(string);
    return NULL;
}

/* A formula's file may be within reach and yet not open from there, as when it needs an include
 * path. Its text is then copied in. */
static char *file_text(serialiser s, const char *path, floret_error *err)
{
    s.path = path;
    char *string = checked_text(s, path, NULL);
    if (string) return string;
    s.path = NULL;
    return checked_text(s, path, err);
}

bool floret_scene_save(const floret_scene *scene, const floret_settings *settings, const char *path,
                       bool anywhere, floret_error *err)
{
    if (!importer_is_fallback(importer_for(scene->importers, path)))
        return REFUSE(err, "cannot save %s: a scene would not open by that name; end it in .json",
                      path);
    floret_file *file = floret_file_create(path, err);
    if (!file) return false;

    saved_image image = {0};
    json_t *kept_settings = merge_settings(scene, settings);
    char *string = NULL;
    if (saved_image_plan(&image, scene, path, anywhere, err))
        string = file_text((serialiser){.scene = scene,
                                        .anywhere = anywhere,
                                        .environment = image.name,
                                        .schema = scene->schema,
                                        .settings = kept_settings},
                           path, err);
    bool ok = string != NULL;
    if (ok) ok = saved_image_copy(&image, scene, err);
    if (ok) {
        fputs(string, floret_file_stream(file));
        ok = floret_file_commit(file, err);
        if (!ok && image.copy_path) remove(image.copy_path);
    } else {
        error_prefix(err, "cannot save %s", path);
    }
    free(string);
    json_decref(kept_settings);
    saved_image_free(&image);
    floret_file_destroy(&file);
    return ok;
}
