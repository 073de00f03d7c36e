/* Adding, copying, renaming, moving and removing a scene's objects, materials and lights. */
#include "scene/carry_over.h"
#include "scene/create.h"
#include "scene/load.h"

/* Returns a copy of the scene's lists to edit, if the list has item `index`. */
static scene_lists *begin_edit(const floret_scene *scene, floret_list list, size_t index,
                               floret_error *err)
{
    if (floret_scene_item(scene, list, index)) return lists_begin(scene->lists, err);
    error_set(err, FLORET_BAD_INPUT, "the list has no item %zu", index);
    return NULL;
}

/* Keeps the edited lists if `ok` is true. It releases them, and `moves`, in either case. */
static bool end_edit(floret_scene *scene, bool ok, scene_lists *lists, json_t *moves,
                     floret_error *err)
{
    if (ok) return scene_carry_over(scene, NULL, lists, moves, err);
    lists_release(&lists);
    json_decref(moves);
    return false;
}

/* Makes the scene's own formula its first object, which is named "main". */
static bool add_own_formula(const floret_scene *scene, scene_lists *lists, floret_error *err)
{
    imported_formula own = {.formula = scene->formula, .keys = scene->imported};
    floret_scene *formula_scene = scene_create(scene->importers, &own, NULL,
                                               &(file_scope){.path = own.formula->own.name}, err);
    return formula_scene && lists_add(lists, FLORET_LIST_OBJECTS, "main", formula_scene, err);
}

static bool add_object(floret_scene *scene, scene_lists *lists, const char *name,
                       const char *formula_name, floret_error *err)
{
    bool is_first = scene_item_count(scene, FLORET_LIST_OBJECTS) == 0;
    bool ok = formula_name || REFUSE(err, "an object needs a formula");
    if (ok && is_first) ok = add_own_formula(scene, lists, err);
    if (ok) {
        json_t *spec = json_string_nocheck(formula_name);
        floret_scene *formula_scene =
            scene_from_formula(scene->importers, spec, &(file_scope){.path = formula_name}, err);
        json_decref(spec);
        ok = formula_scene && lists_add(lists, FLORET_LIST_OBJECTS, name, formula_scene, err);
    }
    json_t *moves = is_first ? json_pack("{ss}", "params.", "objects.main.params.") : NULL;
    if (!end_edit(scene, ok, lists, moves, err)) return false;
    /* The scene's trace.step_scale already suits the old formula, and must not apply twice. */
    if (is_first)
        scene->values[scene_item_key(scene, FLORET_LIST_OBJECTS, 0) + OBJECT_STEP_SCALE]
            .numbers[0] = 1;
    return true;
}

bool floret_scene_add_item(floret_scene *scene, floret_list list, const char *name,
                           const char *formula_name, floret_error *err)
{
    if (!floret_list_name(list)) return REFUSE(err, "this version does not know that list");
    scene_lists *lists = lists_begin(scene->lists, err);
    if (!lists) return false;
    if (list == FLORET_LIST_OBJECTS) return add_object(scene, lists, name, formula_name, err);
    return end_edit(scene, lists_add(lists, list, name, NULL, err), lists, NULL, err);
}

bool floret_scene_copy_item(floret_scene *scene, floret_list list, size_t index, floret_error *err)
{
    scene_lists *lists = begin_edit(scene, list, index, err);
    if (!lists) return false;
    const floret_scene *original = lists->of[list].items[index].formula_scene;
    floret_scene *formula_scene = original ? floret_scene_copy(original, err) : NULL;
    bool ok = (formula_scene || !original) && lists_add(lists, list, NULL, formula_scene, err);
    if (!end_edit(scene, ok, lists, NULL, err)) return false;
    int from = scene_item_key(scene, list, index);
    int to = scene_item_key(scene, list, scene_item_count(scene, list) - 1);
    for (int i = 0; i < item_key_count(scene->lists, list, index); i++)
        scene_copy_value(scene, to + i, scene, from + i);
    scene_list_left_out(scene);
    return true;
}

bool floret_scene_rename_item(floret_scene *scene, floret_list list, size_t index, const char *name,
                              floret_error *err)
{
    scene_lists *lists = begin_edit(scene, list, index, err);
    if (!lists) return false;
    char from[ITEM_PREFIX_SIZE], to[ITEM_PREFIX_SIZE];
    scene_item *item = &lists->of[list].items[index];
    item_prefix(lists, list, index, from);
    bool ok = strcmp(name, item->name) == 0 || lists_check_name(lists, list, name, err);
    snprintf(item->name, sizeof item->name, "%s", name);
    item_prefix(lists, list, index, to);
    return end_edit(scene, ok, lists, json_pack("{ss}", from, to), err);
}

static void move_item(scene_item *items, size_t from, size_t to)
{
    scene_item moved = items[from];
    if (from < to) memmove(items + from, items + from + 1, (to - from) * sizeof moved);
    if (to < from) memmove(items + to + 1, items + to, (from - to) * sizeof moved);
    items[to] = moved;
}

/* Refuses an object that subtracts or intersects, because the first has nothing before it. */
static bool may_come_first(const floret_scene *scene, floret_list list, size_t index,
                           floret_error *err)
{
    if (list != FLORET_LIST_OBJECTS || index >= scene_item_count(scene, list)) return true;
    int combine = scene_item_key(scene, list, index) + OBJECT_COMBINE;
    if (scene->values[combine].numbers[0] == FL_UNION) return true;
    return REFUSE(err, "%s would come first, with nothing to cut; set its combine to union",
                  floret_scene_item(scene, list, index));
}

bool floret_scene_move_item(floret_scene *scene, floret_list list, size_t from, size_t to,
                            floret_error *err)
{
    scene_lists *lists = begin_edit(scene, list, MAX(from, to), err);
    if (!lists) return false;
    move_item(lists->of[list].items, from, to);
    bool changes_first = from != to && MIN(from, to) == 0;
    size_t new_first = to == 0 ? from : 1; /* its index before the move */
    bool ok = !changes_first || may_come_first(scene, list, new_first, err);
    return end_edit(scene, ok, lists, NULL, err);
}

bool floret_scene_remove_item(floret_scene *scene, floret_list list, size_t index,
                              floret_error *err)
{
    scene_lists *lists = begin_edit(scene, list, index, err);
    if (!lists) return false;
    item_list *items = &lists->of[list];
    move_item(items->items, index, items->count - 1);
    floret_scene_destroy(&ARRAY_POP(items).formula_scene);
    bool ok = list != FLORET_LIST_OBJECTS || items->count > 0 ||
              REFUSE(err, "a scene needs at least one object");
    if (ok && index == 0) ok = may_come_first(scene, list, 1, err);
    return end_edit(scene, ok, lists, NULL, err);
}
