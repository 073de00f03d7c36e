/* Writing a scene file, once it is known to open again. */
#include "scene/create.h"
#include "scene/load.h"
#include "scene/saved_images.h"
#include "scene/serialise.h"
#include "schema/json_text.h"

#include <stdlib.h>

/* Returns the settings to save, as a new reference or NULL. They are the file's own, with the
 * caller's in place of those that can change a pixel. If the caller's size is zero, the file's
 * stays. */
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

/* Opens the text as if it lay at `path`, with no include paths. Its images are not read,
 * because that is slow and they may not have been copied yet. */
static bool opens_again(const floret_scene *scene, const char *string, const char *path,
                        floret_error *err)
{
    json_t *root = json_text_parse(string, path, err);
    file_scope scope = {.path = path, .skips_images = true};
    floret_scene *reopened = root ? scene_from_json(scene->importers, root, &scope, err) : NULL;
    json_decref(root);
    if (!reopened) {
        error_prefix(err, "it would not open again");
        return false;
    }
    bool is_same = true;
    for (size_t object = 0; is_same && scene_formula_at(scene, object); object++) {
        const formula *ours = scene_formula_at(scene, object),
                      *theirs = scene_formula_at(reopened, object);
        is_same = reads_same_files(&ours->own, &theirs->own);
        for (size_t i = 0; is_same && i < ours->step_count; i++)
            is_same = reads_same_files(&ours->steps[i], &theirs->steps[i]);
    }
    floret_scene_destroy(&reopened);
    if (is_same) return true;
    return REFUSE(err, "its formula would include other files");
}

/* Returns the text without the values that are defaults, for the caller to free, or NULL if it
 * would not open again at `path`. */
static char *checked_text(serialiser s, const char *path, floret_error *err)
{
    floret_scene *defaults = scene_create_defaults(s.scene, path, err);
    if (!defaults) return NULL;
    /* If the formula's text is copied in, the saved scene loses the defaults that the presets of
     * the formula's file gave. Every key must then be written. */
    if (!s.scene->imported.document || serialiser_refers_to(&s, &s.scene->formula->own))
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

    saved_images images = {0};
    json_t *kept_settings = merge_settings(scene, settings);
    char *string = NULL;
    if (saved_images_plan(&images, scene, path, anywhere, err))
        string = file_text((serialiser){.scene = scene,
                                        .anywhere = anywhere,
                                        .image_names = images.names,
                                        .schema = scene->schema,
                                        .settings = kept_settings},
                           path, err);
    bool ok = string != NULL;
    if (ok) ok = saved_images_copy(&images, scene, err);
    if (ok) {
        fputs(string, floret_file_stream(file));
        ok = floret_file_commit(file, err);
    } else {
        error_prefix(err, "cannot save %s", path);
    }
    free(string);
    json_decref(kept_settings);
    saved_images_free(&images, ok);
    floret_file_destroy(&file);
    return ok;
}
