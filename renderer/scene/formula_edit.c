#include "scene/formula_edit.h"

#include "formula/hybrid.h"
#include "formula/source_unit.h"
#include "scene/carry_over.h"
#include "scene/create.h"

enum { KEY_PREFIX_SIZE = ITEM_PREFIX_SIZE + 48 };

/* In a scene with objects, the first one stands for the scene's own formula. */
static size_t resolve(const floret_scene *scene, size_t object)
{
    return object == FLORET_OWN_FORMULA && scene->lists->field ? 0 : object;
}

/* Returns NULL if the scene has no such formula. */
static const formula *formula_of(const floret_scene *scene, size_t object)
{
    if (scene->lists->field) return scene_formula_at(scene, resolve(scene, object));
    return object == FLORET_OWN_FORMULA ? scene->formula : NULL;
}

/* Writes the prefix of the keys of the formula's parameters, such as "objects.core.params.". If
 * `number` is not zero, it is the prefix for that step, such as "params.step2_". */
static void write_key_prefix(const floret_scene *scene, size_t object, size_t number,
                             char prefix[KEY_PREFIX_SIZE])
{
    size_t length = object == FLORET_OWN_FORMULA
                        ? 0
                        : item_prefix(scene->lists, FLORET_LIST_OBJECTS, object, prefix);
    snprintf(prefix + length, KEY_PREFIX_SIZE - length, number ? "params.step%zu_" : "params.",
             number);
}

/* This releases `moves`, which is as for scene_carry_over. */
static bool change_formula(floret_scene *scene, size_t object, const imported_formula *imported,
                           json_t *moves, floret_error *err)
{
    scene_lists *lists = lists_begin(scene->lists, err);
    if (lists && object != FLORET_OWN_FORMULA) {
        floret_scene **formula_scene = &lists->of[FLORET_LIST_OBJECTS].items[object].formula_scene;
        floret_scene_destroy(formula_scene);
        *formula_scene = scene_create(scene->importers, imported, NULL,
                                      &(file_scope){.path = imported->formula->own.name}, err);
        if (!*formula_scene) lists_release(&lists);
    }
    if (lists) return scene_carry_over(scene, imported, lists, moves, err);
    json_decref(moves);
    return false;
}

bool names_formula(const floret_scene *scene, const char *key, size_t *object)
{
    *object = FLORET_OWN_FORMULA;
    if (strcmp(key, "formula") == 0) return true;
    for (*object = 0; *object < scene_item_count(scene, FLORET_LIST_OBJECTS); ++*object) {
        char prefix[ITEM_PREFIX_SIZE];
        size_t length = item_prefix(scene->lists, FLORET_LIST_OBJECTS, *object, prefix);
        if (strncmp(key, prefix, length) == 0 && strcmp(key + length, "formula") == 0) return true;
    }
    return false;
}

bool scene_set_formula(floret_scene *scene, size_t object, const char *name, floret_error *err)
{
    object = resolve(scene, object);
    json_t *spec = json_string_nocheck(name);
    imported_formula imported = {0};
    char prefix[KEY_PREFIX_SIZE];
    write_key_prefix(scene, object, 0, prefix);
    bool ok =
        importer_read_formula(scene->importers, spec, &(file_scope){.path = name}, &imported, err);
    if (ok) {
        json_t *moves = json_pack("{sn}", prefix);
        if (object != FLORET_OWN_FORMULA) { /* The old step scale suited the old formula. */
            int key = scene_item_key(scene, FLORET_LIST_OBJECTS, object) + OBJECT_STEP_SCALE;
            json_object_set_new(moves, scene_key_at(scene, key)->name, json_null());
        }
        ok = change_formula(scene, object, &imported, moves, err);
    }
    imported_formula_release(&imported);
    json_decref(spec);
    return ok;
}

/* new_places[i] is the new index of step i, or SIZE_MAX if it is gone. */
static json_t *moves_of_steps(const floret_scene *scene, size_t object, const size_t *new_places)
{
    json_t *moves = json_object();
    for (size_t i = 0; i < formula_of(scene, object)->step_count; i++) {
        char from[KEY_PREFIX_SIZE], to[KEY_PREFIX_SIZE];
        write_key_prefix(scene, object, i + 1, from);
        write_key_prefix(scene, object, new_places[i] + 1, to);
        json_object_set_new(moves, from, new_places[i] == SIZE_MAX ? json_null() : json_string(to));
    }
    return moves;
}

/* Replaces the object's formula with `hybrid`, which this takes over. It is NULL if it could not be
 * made, and then this only returns false. */
static bool change_hybrid(floret_scene *scene, size_t object, formula *hybrid,
                          const size_t *new_places, floret_error *err)
{
    if (!hybrid) return false;
    imported_formula edited = {.formula = hybrid};
    formula_clear_textures(hybrid);
    bool ok =
        change_formula(scene, object, &edited, moves_of_steps(scene, object, new_places), err);
    imported_formula_release(&edited);
    return ok;
}

/* Returns NULL, with the error set, unless the object's formula is a hybrid. */
static const formula *hybrid_at(const floret_scene *scene, size_t object, floret_error *err)
{
    const formula *f = formula_of(scene, object);
    if (f && f->is_hybrid) return f;
    if (f)
        error_set(err, FLORET_BAD_INPUT, "%s is not a hybrid", f->own.name);
    else
        error_set(err, FLORET_BAD_INPUT, "the scene has no object %zu", object);
    return NULL;
}

/* Removes the step at `from`, unless that is SIZE_MAX. Then, if `inserts`, it inserts a copy of
 * `step` at `to`; a NULL step is the one that was removed. */
static bool rearrange(floret_scene *scene, size_t object, size_t from, bool inserts,
                      const source_unit *step, size_t to, floret_error *err)
{
    object = resolve(scene, object);
    const formula *old = hybrid_at(scene, object, err);
    if (!old) return false;
    size_t kept = old->step_count - (from < old->step_count), count = 0;
    if ((from != SIZE_MAX && from >= old->step_count) || to > kept)
        return REFUSE(err, "the hybrid has only %zu steps", old->step_count);
    const source_unit *steps[FORMULA_MAX_STEPS + 1];
    size_t places[FORMULA_MAX_STEPS] = {0};
    for (size_t i = 0; i < old->step_count; i++) {
        if (i == from) continue;
        places[i] = count + (inserts && count >= to);
        steps[places[i]] = &old->steps[i];
        count++;
    }
    if (inserts) steps[to] = step ? step : &old->steps[from];
    if (from != SIZE_MAX) places[from] = inserts ? to : SIZE_MAX;
    return change_hybrid(scene, object, hybrid_of(steps, count + inserts, old->is_sequence, err),
                         places, err);
}

const char *floret_object_formula(const floret_scene *scene, size_t object)
{
    const formula *f = formula_of(scene, object);
    return f ? f->own.name : NULL;
}

const char *floret_object_step(const floret_scene *scene, size_t object, size_t index)
{
    const formula *f = formula_of(scene, object);
    return f && index < f->step_count ? f->steps[index].name : NULL;
}

bool floret_object_is_sequence(const floret_scene *scene, size_t object)
{
    const formula *f = formula_of(scene, object);
    return f && f->is_sequence;
}

bool floret_object_set_sequence(floret_scene *scene, size_t object, bool is_sequence,
                                floret_error *err)
{
    object = resolve(scene, object);
    const formula *old = hybrid_at(scene, object, err);
    if (!old) return false;
    const source_unit *steps[FORMULA_MAX_STEPS];
    size_t places[FORMULA_MAX_STEPS] = {0};
    for (size_t i = 0; i < old->step_count; i++) {
        steps[i] = &old->steps[i];
        places[i] = i;
    }
    return change_hybrid(scene, object, hybrid_of(steps, old->step_count, is_sequence, err), places,
                         err);
}

bool floret_object_insert_step(floret_scene *scene, size_t object, size_t index, const char *step,
                               floret_error *err)
{
    source_unit added = {0};
    json_t *spec = json_string_nocheck(step);
    bool ok =
        source_unit_load(&added, spec, SOURCE_UNIT_STEP, &(file_scope){.path = step}, NULL, err);
    if (ok) ok = rearrange(scene, object, SIZE_MAX, true, &added, index, err);
    json_decref(spec);
    source_unit_free(&added);
    return ok;
}

/* Gives the step that follows step `from_number` the same values. */
static void copy_step_values(floret_scene *scene, size_t object, size_t from_number)
{
    char from[KEY_PREFIX_SIZE], to[KEY_PREFIX_SIZE];
    write_key_prefix(scene, object, from_number, from);
    write_key_prefix(scene, object, from_number + 1, to);
    for (int i = KEY_COUNT; i < scene_key_count(scene); i++) {
        const char *own = scene_key_at(scene, i)->name;
        if (!skip_word(&own, from)) continue;
        text name = {0};
        text_printf(&name, "%s%s", to, own);
        int copy = scene_find_key(scene, text_string(&name), NULL);
        if (copy >= 0) scene_copy_value(scene, copy, scene, i);
        text_free(&name);
    }
}

bool floret_object_copy_step(floret_scene *scene, size_t object, size_t index, floret_error *err)
{
    if (!floret_object_step(scene, object, index))
        return REFUSE(err, "the formula has no step %zu", index + 1);
    const source_unit *step = &formula_of(scene, object)->steps[index];
    if (!rearrange(scene, object, SIZE_MAX, true, step, index + 1, err)) return false;
    copy_step_values(scene, resolve(scene, object), index + 1);
    return true;
}

bool floret_object_remove_step(floret_scene *scene, size_t object, size_t index, floret_error *err)
{
    return rearrange(scene, object, MIN(index, FORMULA_MAX_STEPS), false, NULL, 0, err);
}

bool floret_object_move_step(floret_scene *scene, size_t object, size_t from, size_t to,
                             floret_error *err)
{
    return rearrange(scene, object, MIN(from, FORMULA_MAX_STEPS), true, NULL, to, err);
}

const char *floret_scene_step(const floret_scene *scene, size_t index)
{
    return floret_object_step(scene, FLORET_OWN_FORMULA, index);
}

bool floret_scene_insert_step(floret_scene *scene, size_t index, const char *step,
                              floret_error *err)
{
    return floret_object_insert_step(scene, FLORET_OWN_FORMULA, index, step, err);
}

bool floret_scene_remove_step(floret_scene *scene, size_t index, floret_error *err)
{
    return floret_object_remove_step(scene, FLORET_OWN_FORMULA, index, err);
}

bool floret_scene_move_step(floret_scene *scene, size_t from, size_t to, floret_error *err)
{
    return floret_object_move_step(scene, FLORET_OWN_FORMULA, from, to, err);
}
