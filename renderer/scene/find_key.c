/* Finding a key by its name, and advising on a name that no key has. */
#include "formula/hybrid.h"
#include "scene/scene.h"

#include <stdlib.h>

static bool names_parameter(const char *name)
{
    return strncmp(name, "params.", strlen("params.")) == 0;
}

/* Whether the name is a step's number of passes, which the scene lacks only because its hybrid is
 * not a sequence. */
static bool needs_sequence(const floret_scene *scene, const char *name)
{
    size_t step;
    const char *own = hybrid_split_key(name, &step);
    return own && strcmp(own, "passes") == 0 && scene->formula->is_hybrid &&
           !scene->formula->is_sequence;
}

/* Sets the error for an unknown key. The nearest name is sought only among the keys that were
 * probably meant, such as those of one light. */
static void refuse_key(const floret_scene *scene, const char *name, floret_error *err)
{
    int first = 0, end = scene_key_count(scene);
    bool is_parameter = names_parameter(name);
    if (is_parameter) first = KEY_COUNT;
    if (is_parameter && !scene->lists->field) end = scene_first_list_key(scene);
    if (needs_sequence(scene, name)) {
        error_set(err, FLORET_BAD_INPUT,
                  "%.100s: only the steps of a sequence take turns; write \"formula\": "
                  "{\"sequence\": [...]}",
                  name);
        return;
    }
    if (!lists_narrow_search(scene, name, &first, &end, err)) return;
    const char **names = allocate((size_t)(end - first) + 1, sizeof *names, err);
    if (!names) return;
    for (int i = first; i < end; i++)
        names[i - first] = scene_key_at(scene, i)->name;
    floret_find_name(name, names, is_parameter ? "parameter" : "key", err);
    free(names);
}

/* In a scene with objects, "params.X" is short for the first one's. So a command that was written
 * for a scene of one formula still works when that scene has gained objects. */
static const json_t *find_listed_key(const scene_lists *lists, const char *name)
{
    if (!lists->field || !names_parameter(name)) return json_object_get(lists->indices, name);
    char prefix[ITEM_PREFIX_SIZE];
    item_prefix(lists, FLORET_LIST_OBJECTS, 0, prefix);
    text full = {0};
    text_printf(&full, "%s%s", prefix, name);
    const json_t *listed = json_object_get(lists->indices, text_string(&full));
    text_free(&full);
    return listed;
}

int scene_find_key(const floret_scene *scene, const char *name, floret_error *err)
{
    const json_t *listed = find_listed_key(scene->lists, name);
    if (listed) return scene_first_list_key(scene) + (int)json_integer_value(listed);
    for (int i = 0; i < scene_first_list_key(scene); i++)
        if (strcmp(scene_key_at(scene, i)->name, name) == 0) return i;
    if (err) refuse_key(scene, name, err);
    return -1;
}
