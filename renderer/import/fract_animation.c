/* Makes keyframes of a .fract file's table. Each row's values replace the file's, the result is
 * translated as a still picture is, and the values that differ from the still's are keyed. So
 * whatever the importer translates can also be animated. */
#include "import/fract_parts.h"
#include "import/fract_table.h"

/* Finding which columns move a key takes three more translations of a row, so only the first rows
 * are tried. */
enum { ROWS_TO_FIND_EASES = 32 };

typedef struct animator {
    const fract_draft *still;
    const floret_scene *defaults; /* the scene before it got the still's values */
    const fract_file *file;       /* as it was parsed, and not upgraded */
    fract_table table;
} animator;

static bool has_item(const json_t *items, const json_t *item)
{
    for (size_t i = 0; i < json_array_size(items); i++)
        if (json_equal(json_array_get(items, i), item)) return true;
    return false;
}

/* Removes the keys of an item from a row's values. If the item is a material, an object that
 * chooses it keeps the still's material. */
static void drop_item(json_t *values, const json_t *still_values, const char *list,
                      const char *name)
{
    fract_name prefix = fract_name_of("%s.%s.", list, name);
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe(values, next, key, value)
    {
        bool chooses_it = ends_with_ignoring_case(key, ".material") &&
                          strcmp(json_string_value(value), name) == 0;
        if (chooses_it) json_object_set(values, key, json_object_get(still_values, key));
        if (starts_with_ignoring_case(key, prefix.text)) json_object_del(values, key);
    }
}

/* Removes the keys of items that a row has and the still does not, because a scene has the same
 * objects, formulas, materials and lights at all times. */
static void drop_new_items(fract_draft *row, const fract_draft *still)
{
    draft_leave_out(row, "keyframes that switch formulas, objects, materials or lights");
    const char *list;
    json_t *items;
    json_object_foreach(row->lists, list, items)
    {
        for (size_t i = 0; i < json_array_size(items); i++) {
            const json_t *item = json_array_get(items, i);
            if (!has_item(json_object_get(still->lists, list), item))
                drop_item(row->values, still->values, list,
                          json_string_value(json_object_get(item, "name")));
        }
    }
}

/* Whether the key is one of an item that the still has and the row does not. */
static bool is_of_lost_item(const fract_draft *row, const fract_draft *still, const char *key)
{
    const char *list;
    json_t *items;
    json_object_foreach(still->lists, list, items)
    {
        for (size_t i = 0; i < json_array_size(items); i++) {
            const json_t *item = json_array_get(items, i);
            const char *name = json_string_value(json_object_get(item, "name"));
            if (starts_with_ignoring_case(key, NAME("%s.%s.", list, name)))
                return !has_item(json_object_get(row->lists, list), item);
        }
    }
    return false;
}

/* Returns a new object of the row's values that differ from the still's, or NULL if the row cannot
 * be read. A value that goes back to its default is null. If `only` is given, just the columns with
 * that ease are applied. */
static json_t *changes_in_row(const animator *a, size_t row, const floret_ease *only)
{
    fract_file file = fract_copy_sections(a->file);
    for (size_t i = 0; i < a->table.groups.count; i++) {
        const column_group *g = &a->table.groups.items[i];
        if (g->section >= 0 && (!only || g->ease == *only))
            fract_table_apply(&a->table, row, g, &file);
    }
    fract_draft d = fract_translate(a->still->import, &file);
    json_t *changes = file.has_failed ? NULL : json_object(), *value;
    const char *key;
    if (!json_equal(d.lists, a->still->lists)) drop_new_items(&d, a->still);
    json_object_foreach(a->still->values, key, value)
    {
        bool is_switched_off =
            !json_object_get(d.values, key) && !is_of_lost_item(&d, a->still, key);
        if (is_switched_off) json_object_set_new(changes, key, json_null());
    }
    json_object_foreach(d.values, key, value)
    {
        if (!json_equal(value, json_object_get(a->still->values, key)))
            json_object_set(changes, key, value);
    }
    fract_draft_free(&d);
    fract_file_free(&file);
    return changes;
}

/* Gives each key in `eases` the ease of the columns that move it. A key that depends on several
 * columns takes the smoothest of their eases. */
static void find_eases(const animator *a, json_t *eases)
{
    static const floret_ease order[] = {FLORET_EASE_STEP, FLORET_EASE_LINEAR, FLORET_EASE_SMOOTH};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        for (size_t row = 0; row < MIN(a->table.row_count, ROWS_TO_FIND_EASES); row++) {
            json_t *changes = changes_in_row(a, row, &order[i]), *value;
            const char *key;
            json_object_foreach(changes, key, value)
                json_object_update_existing_new(eases, json_pack("{si}", key, order[i]));
            json_decref(changes);
        }
    }
}

/* Appends a keyframe for each ease that some of the keys have. */
static void add_keyframes(const animator *a, double time, const json_t *changes, json_t *eases,
                          json_t *keyframes)
{
    for (floret_ease ease = 0; ease_names[ease]; ease++) {
        json_t *set = json_object(), *own_ease;
        const char *key;
        json_object_foreach(eases, key, own_ease)
        {
            int index = scene_find_key(a->defaults, key, NULL);
            if (json_integer_value(own_ease) != ease || index < 0 ||
                !animation_can_key(a->defaults, index))
                continue;
            json_t *value =
                json_object_get(json_object_get(changes, key) ? changes : a->still->values, key);
            json_object_set_new(
                set, key,
                value && !json_is_null(value)
                    ? draft_value_for(a->defaults, key, value)
                    : value_to_json(scene_key_at(a->defaults, index), &a->defaults->values[index]));
        }
        if (json_object_size(set) > 0)
            json_array_append_new(keyframes, json_pack("{sf ss sO}", "time", time, "ease",
                                                       ease_names[ease], "set", set));
        json_decref(set);
    }
}

/* Gives the scene a keyframe for each row. `spacing` is the number of frames from a row to the
 * next, unless the row gives its own. */
static bool animate(const animator *a, double spacing, floret_scene *scene, floret_error *err)
{
    json_t *rows = json_array(), *eases = json_object(), *keyframes = json_array(), *value;
    bool ok = true;
    for (size_t row = 0; ok && row < a->table.row_count; row++) {
        json_t *changes = changes_in_row(a, row, NULL);
        const char *key;
        json_object_foreach(changes, key, value)
            json_object_set_new(eases, key, json_integer(FLORET_EASE_SMOOTH));
        ok = json_array_append_new(rows, changes) == 0;
    }
    if (ok) find_eases(a, eases);
    double frame = 0;
    for (size_t row = 0; ok && row < a->table.row_count; row++) {
        add_keyframes(a, frame / scene_number(scene, KEY_FPS), json_array_get(rows, row), eases,
                      keyframes);
        frame += fmin(fmax(fract_table_spacing(&a->table, row, spacing), 1), 1e6);
    }
    if (ok) ok = animation_replace(scene, keyframes, err);
    /* The scene opens paused, showing [main_parameters], which need not equal any row. */
    if (scene->animation) scene->values[KEY_PAUSED].numbers[0] = 1;
    json_decref(rows);
    json_decref(eases);
    json_decref(keyframes);
    return ok;
}

/* A table needs the line that names its columns, and at least one more. */
static bool has_rows(const json_t *lines)
{
    return json_array_size(lines) > 1;
}

bool fract_has_animation(const fract_file *file)
{
    return has_rows(file->keyframes) || has_rows(file->frames);
}

bool fract_add_animation(const fract_draft *still, const fract_file *file,
                         const floret_scene *defaults, floret_scene *scene, floret_error *err)
{
    bool has_keyframes = has_rows(file->keyframes);
    if (has_keyframes && has_rows(file->frames))
        draft_leave_out(still, "the recorded flight (the keyframes are used)");

    fract_file shallow = *file; /* Reading a value changes only `has_failed`. */
    double spacing = has_keyframes ? fract_number(&shallow, "frames_per_keyframe", 100) : 1;
    double fps = fract_number(
        &shallow, has_keyframes ? "keyframe_frames_per_second" : "flight_frames_per_second", 30);
    if (shallow.has_failed) return false;
    scene->values[KEY_FPS].numbers[0] = fmin(fmax(fps, 1), 1000);

    animator a = {.still = still, .defaults = defaults, .file = file};
    bool ok = fract_table_read(&a.table, has_keyframes ? file->keyframes : file->frames, err);
    if (ok) ok = animate(&a, spacing, scene, err);
    fract_table_free(&a.table);
    return ok;
}
