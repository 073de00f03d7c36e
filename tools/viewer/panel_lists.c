#include "panel_lists.h"

#include "arrays.h"
#include "gui.h"
#include "panel_keys.h"
#include "panel_shape.h"

#include <floret.h>
#include <stdio.h>
#include <string.h>

enum { KEY_SIZE = FLORET_MAX_NAME_BYTES + 64 };

static size_t count_items(const floret_scene *scene, floret_list list)
{
    size_t count = 0;
    while (floret_scene_item(scene, list, count))
        count++;
    return count;
}

/* Offers the built-in formulas, and a field for a file. Returns true with the choice in `name`. */
static bool choose_formula(const char *label, const char *file_label, const char *shown,
                           char name[PATH_SIZE])
{
    const char *names[64] = {0};
    for (size_t i = 0; i + 1 < COUNT_OF(names); i++)
        names[i] = floret_builtin_formula(i);
    int chosen;
    name[0] = '\0';
    if (gui_choice(label, shown, names, &chosen)) snprintf(name, PATH_SIZE, "%s", names[chosen]);
    char path[PATH_SIZE] = "";
    if (gui_text_field(file_label, path, sizeof path)) memcpy(name, path, sizeof path);
    return name[0] != '\0';
}

/* Each returns true if it has edited the list, whose keys and names are then gone. */
static bool show_name(viewer *v, floret_list list, size_t index)
{
    floret_scene *scene = v->document.scene;
    char name[FLORET_MAX_NAME_BYTES + 1];
    floret_error err;
    snprintf(name, sizeof name, "%s", floret_scene_item(scene, list, index));
    if (!gui_text_field("name", name, sizeof name)) return false;
    after_restructuring(v, floret_scene_rename_item(scene, list, index, name, &err), &err);
    return true;
}

static bool show_buttons(viewer *v, floret_list list, size_t index)
{
    floret_scene *scene = v->document.scene;
    bool copies = gui_button("Copy");
    gui_same_line();
    bool deletes = gui_button("Delete");
    size_t to = index;
    if (list == FLORET_LIST_OBJECTS) { /* Only their order matters. */
        gui_same_line();
        if (gui_button("Up") && index > 0) to--;
        gui_same_line();
        if (gui_button("Down") && floret_scene_item(scene, list, index + 1)) to++;
    }
    floret_error err;
    if (copies) after_restructuring(v, floret_scene_copy_item(scene, list, index, &err), &err);
    if (deletes) after_restructuring(v, floret_scene_remove_item(scene, list, index, &err), &err);
    if (to != index)
        after_restructuring(v, floret_scene_move_item(scene, list, index, to, &err), &err);
    return copies || deletes || to != index;
}

static void show_item(viewer *v, floret_list list, size_t index)
{
    floret_scene *scene = v->document.scene;
    if (show_buttons(v, list, index) || show_name(v, list, index)) return;
    char start[KEY_SIZE], formula[PATH_SIZE];
    size_t length = (size_t)snprintf(start, sizeof start, "%s.%s.", floret_list_name(list),
                                     floret_scene_item(scene, list, index));
    const floret_key *key;
    for (size_t i = 0; (key = floret_scene_key(scene, i)); i++)
        if (!key->group && strncmp(key->name, start, length) == 0)
            show_key(v, key, key->name + length);
    if (list != FLORET_LIST_OBJECTS) return;
    if (choose_formula("formula", "formula file", floret_object_formula(scene, index), formula)) {
        floret_error err;
        snprintf(start + length, sizeof start - length, "formula");
        after_restructuring(v, floret_scene_set(scene, start, formula, &err), &err);
    }
    show_formula(v, index);
}

/* A new object or light goes where the camera looks, at a size that suits the view. */
static void place_in_view(floret_scene *scene, floret_list list)
{
    floret_camera view;
    if (list == FLORET_LIST_MATERIALS || !floret_scene_camera(scene, &view, NULL)) return;
    double size = 0.5 * view.target_distance * view.tan_half_fov, target[3], beside[3];
    for (int i = 0; i < 3; i++) {
        target[i] = view.eye[i] + view.forward[i] * view.target_distance;
        beside[i] = target[i] + size * (view.right[i] + view.up[i] - 2 * view.forward[i]);
    }
    const struct {
        const char *name;
        const double *numbers;
        size_t count;
    } values[] = {{"position", beside, 3},
                  {"scale", &(double){0.5 * size}, 1},
                  {"target", target, 3},
                  {"strength", &(double){10 * size * size}, 1}};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        char key[KEY_SIZE];
        snprintf(key, sizeof key, "%s.%s.%s", floret_list_name(list),
                 floret_scene_item(scene, list, count_items(scene, list) - 1), values[i].name);
        /* Each list has only some of these keys. */
        floret_scene_set_numbers(scene, key, values[i].numbers, values[i].count, NULL);
    }
}

static void show_adding(viewer *v, floret_list list)
{
    char formula[PATH_SIZE] = "";
    bool adds = list == FLORET_LIST_OBJECTS
                    ? choose_formula("add an object", "or from a file", "", formula)
                    : gui_button(list == FLORET_LIST_LIGHTS ? "Add a light" : "Add a material");
    if (!adds) return;
    floret_error err;
    bool ok = floret_scene_add_item(v->document.scene, list, NULL, formula, &err);
    if (ok) place_in_view(v->document.scene, list);
    after_restructuring(v, ok, &err);
}

void show_list(viewer *v, floret_list list)
{
    const char *name;
    for (size_t i = 0; (name = floret_scene_item(v->document.scene, list, i)); i++) {
        /* The id leaves out the name, so that a section stays open when that changes. */
        char id[32];
        snprintf(id, sizeof id, "%s %zu", floret_list_name(list), i);
        gui_push_id(id);
        if (gui_begin_item(name)) {
            show_item(v, list, i);
            gui_end_item();
        }
        gui_pop_id();
    }
    show_adding(v, list);
}
