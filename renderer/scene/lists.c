#include "scene/lists.h"

#include "base/assets.h"
#include "formula/objects.h"
#include "scene/scene.h"

static const struct list_kind {
    const char *name, *item;
    size_t max_count;
    const floret_key *keys;
    const char *const *defaults;
    int key_count; /* without an object's parameters */
} kinds[LIST_COUNT] = {
    [FLORET_LIST_OBJECTS] = {"objects", "object", FLORET_MAX_OBJECTS, object_keys,
                             object_key_defaults, OBJECT_KEY_COUNT},
    [FLORET_LIST_MATERIALS] = {"materials", "material", FLORET_MAX_MATERIALS,
                               scene_keys + FIRST_MATERIAL_KEY,
                               scene_key_defaults + FIRST_MATERIAL_KEY, MATERIAL_KEY_COUNT},
    [FLORET_LIST_LIGHTS] = {"lights", "light", FLORET_MAX_LIGHTS, light_keys, light_key_defaults,
                            LIGHT_KEY_COUNT},
};

const char *floret_list_name(floret_list list)
{
    return (size_t)list < LIST_COUNT ? kinds[list].name : NULL;
}

const char *floret_builtin_formula(size_t index)
{
    for (size_t i = 0; builtin_formula_names[i]; i++)
        if (i == index) return builtin_formula_names[i];
    return NULL;
}

const char *floret_scene_item(const floret_scene *scene, floret_list list, size_t index)
{
    if (!floret_list_name(list) || index >= scene_item_count(scene, list)) return NULL;
    return scene->lists->of[list].items[index].name;
}

static bool has_item(const item_list *list, const char *name)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].name, name) == 0) return true;
    return false;
}

bool lists_check_name(const scene_lists *lists, floret_list list, const char *name,
                      floret_error *err)
{
    bool is_valid = name_is_utf8(name) && name[0] && strlen(name) <= FLORET_MAX_NAME_BYTES &&
                    !strpbrk(name, ".=");
    for (const char *at = name; *at; at++)
        is_valid &= (unsigned char)*at >= ' ';
    if (!is_valid)
        return REFUSE(err,
                      "%s: found the name \"%.200s\", expected 1 to %d bytes without a dot, an "
                      "equals sign or a control character",
                      kinds[list].name, name, FLORET_MAX_NAME_BYTES);
    if (strcmp(name, DEFAULT_MATERIAL) == 0)
        return REFUSE(err, "%s: the name \"%s\" is reserved", kinds[list].name, name);
    if (has_item(&lists->of[list], name))
        return REFUSE(err, "%s: the name \"%s\" is used twice; each %s needs its own",
                      kinds[list].name, name, kinds[list].item);
    return true;
}

bool lists_add(scene_lists *lists, floret_list list, const char *name, floret_scene *formula_scene,
               floret_error *err)
{
    item_list *items = &lists->of[list];
    scene_item item = {.formula_scene = formula_scene};
    bool ok = !name || lists_check_name(lists, list, name, err);
    if (name) snprintf(item.name, sizeof item.name, "%s", name);
    for (size_t n = items->count + 1; !name && (!item.name[0] || has_item(items, item.name)); n++)
        snprintf(item.name, sizeof item.name, "%s%zu", kinds[list].item, n);
    if (ok && items->count == kinds[list].max_count)
        ok = REFUSE(err, "%s: found more than the limit of %zu", kinds[list].name,
                    kinds[list].max_count);
    if (ok) ARRAY_PUSH(items, item);
    if (ok && items->failed) ok = OUT_OF_MEMORY(err);
    if (!ok) floret_scene_destroy(&formula_scene);
    return ok;
}

scene_lists *lists_begin(const scene_lists *original, floret_error *err)
{
    scene_lists *lists = allocate(1, sizeof *lists, err);
    if (!lists) return NULL;
    lists->references = 1;
    for (floret_list list = 0; original && list < LIST_COUNT; list++) {
        for (size_t i = 0; i < original->of[list].count; i++) {
            const scene_item *item = &original->of[list].items[i];
            floret_scene *formula_scene =
                item->formula_scene ? floret_scene_copy(item->formula_scene, err) : NULL;
            if ((formula_scene || !item->formula_scene) &&
                lists_add(lists, list, item->name, formula_scene, err))
                continue;
            lists_release(&lists);
            return NULL;
        }
    }
    return lists;
}

size_t item_prefix(const scene_lists *lists, floret_list list, size_t index,
                   char prefix[ITEM_PREFIX_SIZE])
{
    return (size_t)snprintf(prefix, ITEM_PREFIX_SIZE, "%s.%s.", kinds[list].name,
                            lists->of[list].items[index].name);
}

int item_key_count(const scene_lists *lists, floret_list list, size_t index)
{
    const floret_scene *formula_scene = lists->of[list].items[index].formula_scene;
    return kinds[list].key_count +
           (formula_scene ? (int)formula_scene->formula->parameter_count : 0);
}

/* Fills in an item's keys, from keys[first_key] on. */
static bool make_keys(scene_lists *lists, floret_list list, size_t index, floret_error *err)
{
    const scene_item *item = &lists->of[list].items[index];
    char prefix[ITEM_PREFIX_SIZE];
    item_prefix(lists, list, index, prefix);
    int fixed = kinds[list].key_count;
    for (int i = 0; i < item_key_count(lists, list, index); i++) {
        floret_key *key = &lists->keys[item->first_key + i];
        *key = i < fixed ? kinds[list].keys[i]
                         : item->formula_scene->formula->parameters[i - fixed].key;
        if (list == FLORET_LIST_OBJECTS && i == OBJECT_MATERIAL)
            key->choices = lists->material_names;
        text name = {0};
        text_printf(&name, "%s%s", prefix,
                    list == FLORET_LIST_MATERIALS ? strchr(key->name, '.') + 1 : key->name);
        json_object_set_new(lists->indices, text_string(&name), json_integer(item->first_key + i));
        key->name = json_object_iter_key(json_object_iter_at(lists->indices, text_string(&name)));
        bool ok = key->name && !name.failed;
        text_free(&name);
        if (!ok) return OUT_OF_MEMORY(err);
    }
    return true;
}

static bool link_objects(scene_lists *lists, floret_error *err)
{
    const item_list *objects = &lists->of[FLORET_LIST_OBJECTS];
    if (objects->count == 0) return true;
    formula *formulas[FLORET_MAX_OBJECTS];
    for (size_t i = 0; i < objects->count; i++)
        formulas[i] = objects->items[i].formula_scene->formula;
    lists->field = objects_link(formulas, objects->count, err);
    for (size_t i = 0; lists->field && i < objects->count; i++)
        if (objects->items[i].formula_scene->animation)
            formula_leave_out(lists->field, "the keyframes in an object's own file");
    return lists->field != NULL;
}

bool lists_finish(scene_lists *lists, floret_error *err)
{
    if (!link_objects(lists, err)) return false;
    lists->material_names[0] = DEFAULT_MATERIAL;
    for (size_t i = 0; i < lists->of[FLORET_LIST_MATERIALS].count; i++)
        lists->material_names[i + 1] = lists->of[FLORET_LIST_MATERIALS].items[i].name;
    for (floret_list list = 0; list < LIST_COUNT; list++) {
        for (size_t i = 0; i < lists->of[list].count; i++) {
            lists->of[list].items[i].first_key = (int)lists->key_count;
            lists->key_count += (size_t)item_key_count(lists, list, i);
        }
    }
    lists->indices = json_object();
    lists->keys = allocate(lists->key_count, sizeof *lists->keys, err);
    if (!lists->keys) return false;
    for (floret_list list = 0; list < LIST_COUNT; list++)
        for (size_t i = 0; i < lists->of[list].count; i++)
            if (!make_keys(lists, list, i, err)) return false;
    return true;
}

scene_lists *lists_retain(scene_lists *lists)
{
    lists->references++;
    return lists;
}

void lists_release(scene_lists **lists)
{
    scene_lists *last = *lists;
    *lists = NULL;
    if (!last || --last->references > 0) return;
    for (floret_list list = 0; list < LIST_COUNT; list++) {
        for (size_t i = 0; i < last->of[list].count; i++)
            floret_scene_destroy(&last->of[list].items[i].formula_scene);
        ARRAY_FREE(&last->of[list]);
    }
    formula_release(&last->field);
    json_decref(last->indices);
    free(last->keys);
    free(last);
}

static void put_item_defaults(floret_scene *scene, floret_list list, size_t index)
{
    const struct list_kind *kind = &kinds[list];
    int first = scene_item_key(scene, list, index);
    for (int i = 0; i < kind->key_count; i++) {
        /* A listed material has just its own colour, until it is given a gradient. */
        const char *initial =
            kind->keys[i].type == FLORET_TYPE_GRADIENT ? "white" : kind->defaults[i];
        value_from_text(&kind->keys[i], initial, &scene->values[first + i], NULL);
    }
    const floret_scene *formula_scene = scene->lists->of[list].items[index].formula_scene;
    if (!formula_scene) return;
    scene->values[first + OBJECT_STEP_SCALE].numbers[0] =
        fmin(scene_number(formula_scene, KEY_TRACE_STEP_SCALE), 1);
    for (int i = 0; i < (int)formula_scene->formula->parameter_count; i++)
        scene_copy_value(scene, first + OBJECT_KEY_COUNT + i, formula_scene, KEY_COUNT + i);
}

bool item_has_default(const floret_scene *scene, floret_list list, size_t index, int key)
{
    const struct list_kind *kind = &kinds[list];
    key_value initial = {0};
    return key < kind->key_count &&
           value_from_text(&kind->keys[key], kind->defaults[key], &initial, NULL) &&
           values_equal(&kind->keys[key], &scene->values[scene_item_key(scene, list, index) + key],
                        &initial);
}

void lists_put_defaults(floret_scene *scene)
{
    for (floret_list list = 0; list < LIST_COUNT; list++)
        for (size_t i = 0; i < scene_item_count(scene, list); i++)
            put_item_defaults(scene, list, i);
}

static bool narrow_to_item(const floret_scene *scene, floret_list list, const char *rest,
                           int *first, int *end, floret_error *err)
{
    size_t count = scene_item_count(scene, list);
    char name[256];
    snprintf(name, sizeof name, "%.*s", (int)MIN(strcspn(rest, "."), sizeof name - 1), rest);
    if (count == 0)
        return REFUSE(err, "unknown %s \"%s\": the scene has no list of %s", kinds[list].item, name,
                      kinds[list].name);
    /* The list of lights may be the longest. */
    const char *names[FLORET_MAX_LIGHTS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        names[i] = floret_scene_item(scene, list, i);
    int item = floret_find_name(name, names, kinds[list].item, err);
    if (item < 0) return false;
    *first = scene_item_key(scene, list, (size_t)item);
    *end = *first + item_key_count(scene->lists, list, (size_t)item);
    return true;
}

bool lists_narrow_search(const floret_scene *scene, const char *name, int *first, int *end,
                         floret_error *err)
{
    for (floret_list list = 0; list < LIST_COUNT; list++) {
        const char *rest = name;
        /* "lights.mode" is a slip for "light.mode", and names no light. */
        if (skip_word(&rest, kinds[list].name) && skip_word(&rest, ".") && strchr(rest, '.'))
            return narrow_to_item(scene, list, rest, first, end, err);
    }
    return true;
}
