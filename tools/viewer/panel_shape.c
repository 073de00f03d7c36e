#include "panel_shape.h"

#include "arrays.h"
#include "gui.h"
#include "panel_keys.h"
#include "panel_lists.h"

#include <floret.h>
#include <stdio.h>
#include <string.h>

enum { START_SIZE = FLORET_MAX_NAME_BYTES + 64 }; /* For "objects.NAME.params.step1_". */

static void show_step_buttons(viewer *v, size_t object, size_t index)
{
    floret_scene *scene = v->document.scene;
    floret_error err;
    if (gui_button("Earlier") && index > 0)
        after_restructuring(v, floret_object_move_step(scene, object, index, index - 1, &err),
                            &err);
    gui_same_line();
    if (gui_button("Later") && floret_object_step(scene, object, index + 1))
        after_restructuring(v, floret_object_move_step(scene, object, index, index + 1, &err),
                            &err);
    gui_same_line();
    if (gui_button("Remove"))
        after_restructuring(v, floret_object_remove_step(scene, object, index, &err), &err);
}

static void show_steps(viewer *v, size_t object, const char *params)
{
    floret_scene *scene = v->document.scene;
    size_t count = 0;
    for (; floret_object_step(scene, object, count); count++) {
        char title[300], start[START_SIZE + 32];
        snprintf(title, sizeof title, "%zu. %s", count + 1,
                 floret_object_step(scene, object, count));
        snprintf(start, sizeof start, "%sstep%zu_", params, count + 1);
        if (!gui_section(title, true)) continue;
        show_keys_that_start(v, start);
        gui_push_id(start);
        show_step_buttons(v, object, count);
        gui_pop_id();
    }
    const char *names[64] = {0};
    for (size_t i = 0; i + 1 < COUNT_OF(names); i++)
        names[i] = floret_builtin_step(i);
    int chosen;
    floret_error err;
    if (gui_choice("add a step", "", names, &chosen))
        after_restructuring(v, floret_object_insert_step(scene, object, count, names[chosen], &err),
                            &err);
}

void show_formula(viewer *v, size_t object)
{
    const floret_scene *scene = v->document.scene;
    char start[START_SIZE] = "params.";
    if (object != FLORET_OWN_FORMULA)
        snprintf(start, sizeof start, "objects.%s.params.",
                 floret_scene_item(scene, FLORET_LIST_OBJECTS, object));
    bool is_hybrid = floret_object_step(scene, object, 0) != NULL, is_open = true;
    const char *group = "params";
    const floret_key *key;
    for (size_t i = 0; (key = floret_scene_key(scene, i)); i++) {
        if (strncmp(key->name, start, strlen(start)) != 0) continue;
        const char *label = key->name + strlen(start);
        if (is_hybrid && strncmp(label, "step", strlen("step")) == 0) continue;
        if (strcmp(group, key->group) != 0) {
            char title[300];
            snprintf(title, sizeof title, "%s##%zu",
                     strcmp(key->group, "params") == 0 ? "Formula" : key->group, i);
            is_open = gui_section(title, true);
        }
        group = key->group;
        if (is_open) show_key(v, key, label);
    }
    if (is_hybrid) show_steps(v, object, start);
}

static void show_presets(viewer *v)
{
    const char *names[256] = {0};
    for (size_t i = 0; i + 1 < COUNT_OF(names) && (i == 0 || names[i - 1]); i++)
        names[i] = floret_scene_preset(v->document.scene, i);
    int chosen;
    floret_error err;
    if (names[0] && gui_choice("preset", "", names, &chosen))
        after_edit(v, floret_scene_apply_preset(v->document.scene, names[chosen], &err), &err);
}

void show_shape(viewer *v)
{
    show_presets(v);
    if (!floret_scene_item(v->document.scene, FLORET_LIST_OBJECTS, 0))
        show_formula(v, FLORET_OWN_FORMULA);
    show_list(v, FLORET_LIST_OBJECTS);
}
