#include "scene/create.h"

#include "scene/assign.h"
#include "scene/document.h"
#include "scene/key_set.h"

enum { DEFAULT_KEY_SIZE = 64 };

/* Reads a line "// @default KEY = VALUE", and returns false for any other. *value_offset is where
 * the value starts, and stays as it is if the equals sign is missing. */
static bool read_default_line(const char *line, char key[DEFAULT_KEY_SIZE], int *value_offset)
{
    return sscanf(line, " // @default %63[^= ] = %n", key, value_offset) == 1;
}

bool formula_gives_default(const formula *f, const char *key)
{
    const source *lines = &f->own.source;
    if (!strstr(text_string(&lines->text), key)) return false;
    for (int number = 1; number <= source_line_count(lines); number++) {
        char line[2 * DEFAULT_KEY_SIZE], found[DEFAULT_KEY_SIZE];
        const char *start = lines->text.data + source_line_at(lines, number).offset;
        snprintf(line, sizeof line, "%.*s", (int)MIN(strcspn(start, "\n"), sizeof line), start);
        if (read_default_line(line, found, &(int){0}) && strcmp(found, key) == 0) return true;
    }
    return false;
}

/* A line "// @default camera.eye = 4, 4, 4" lets a formula say how it is best seen. This does
 * nothing for any other line. */
static bool apply_default_line(floret_scene *scene, const char *start, floret_error *err)
{
    char line[2 * FLORET_VALUE_TEXT_SIZE];
    size_t length = trimmed_length(start, strcspn(start, "\n"));
    snprintf(line, sizeof line, "%.*s", (int)MIN(length, sizeof line - 1), start);
    char key[DEFAULT_KEY_SIZE];
    int value_offset = 0;
    if (!read_default_line(line, key, &value_offset)) return true;
    int index = scene_find_key(scene, key, err);
    if (index < 0 ||
        !scene_assign_text(scene, index, value_offset ? line + value_offset : "", NULL, err))
        return false;
    scene_note_change(scene, index);
    return true;
}

/* If the first object is a built-in formula, the scene takes the camera and the lights that this
 * formula has on its own. So listing it as the only object changes nothing. */
static void apply_first_object(floret_scene *scene)
{
    const floret_scene *first = scene->lists->of[FLORET_LIST_OBJECTS].items[0].formula_scene;
    bool is_builtin = first->formula->own.origin == ORIGIN_BUILTIN;
    scene->needs_framing = !is_builtin || scene_item_count(scene, FLORET_LIST_OBJECTS) > 1;
    /* The formula's step scale goes to the object's own key, and must not apply twice. */
    for (int i = 0; is_builtin && i < KEY_COUNT; i++)
        if (i != KEY_TRACE_STEP_SCALE) scene_copy_value(scene, i, first, i);
    if (scene->formula->hooks & HOOK_COLOUR)
        scene->values[KEY_COLOUR_SOURCE].numbers[0] = FL_COLOUR_BY_FORMULA;
}

static bool apply_formula(floret_scene *scene, const file_scope *scope, floret_error *err)
{
    const formula *f = scene->formula;
    scene->needs_framing = f->own.origin != ORIGIN_BUILTIN;
    if ((f->hooks & HOOK_COLOUR) && !floret_scene_set(scene, "colour.source", "formula", err))
        return false;
    if (!key_set_apply(scene, scene->imported.conventions, NULL, err)) return false;

    const source *lines = &f->own.source;
    for (int number = 1; number <= source_line_count(lines); number++) {
        const char *line = lines->text.data + source_line_at(lines, number).offset;
        if (!apply_default_line(scene, line, err)) return source_blame(lines, number, err);
    }

    if (!scene->imported.document) return true;
    if (document_apply(scene, scene->imported.document, scope, err)) return true;
    error_prefix(err, "%s", f->own.name);
    return false;
}

/* A scene's name is its file's, without the folders and the ending. */
static bool set_names(floret_scene *scene, const file_scope *scope, floret_error *err)
{
    scene->name = duplicate(scope->is_builtin ? scope->path : path_file_part(scope->path), err);
    scene->path = duplicate(scope->is_builtin ? "" : scope->path, err);
    scene->description = duplicate("", err);
    if (!scene->name || !scene->path || !scene->description) return false;
    char *ending = strrchr(scene->name, '.');
    if (ending && ending != scene->name) *ending = '\0';
    return true;
}

floret_scene *scene_create(const importer *importers, const imported_formula *imported,
                           scene_lists *lists, const file_scope *scope, floret_error *err)
{
    floret_scene *scene = allocate(1, sizeof *scene, err);
    if (!scene) return NULL;
    scene->importers = importers;
    scene_set_settings(scene, &FLORET_SETTINGS(.width = 0));
    scene_lists *none = lists ? NULL : lists_begin(NULL, err);
    bool ok = lists || none;
    if (ok) ok = scene_reshape(scene, imported, lists ? lists : none, err);
    if (ok) ok = set_names(scene, scope, err);
    lists_release(&none);
    for (int i = 0; ok && i < KEY_COUNT; i++)
        ok = value_from_text(&scene_keys[i], scene_key_defaults[i], &scene->values[i], err);
    if (ok && scene->lists->field)
        apply_first_object(scene);
    else if (ok)
        ok = apply_formula(scene, scope, err);
    if (!ok) floret_scene_destroy(&scene);
    return scene;
}

floret_scene *scene_create_defaults(const floret_scene *scene, const char *path, floret_error *err)
{
    imported_formula own = {.formula = scene->formula, .keys = scene->imported};
    return scene_create(scene->importers, &own, scene->lists, &(file_scope){.path = path}, err);
}
