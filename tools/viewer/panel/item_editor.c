#include "item_editor.h"

#include "gui_widgets.h"
#include "placing.h"

#include <string.h>

static void rename_item(viewer *v, const char *name)
{
    floret_list list = list_of(v->selected.part);
    size_t index = v->selected.index;
    /* The next keyframe finds what has changed by comparing keys by name with `before_keyframe`, so
     * the item is renamed there too. */
    const char *was =
        v->before_keyframe ? floret_scene_item(v->before_keyframe, list, index) : NULL;
    bool is_in_both = was && strcmp(was, floret_scene_item(v->document.scene, list, index)) == 0;
    floret_error err;
    bool ok = floret_scene_rename_item(v->document.scene, list, index, name, &err);
    if (ok && is_in_both) floret_scene_rename_item(v->before_keyframe, list, index, name, NULL);
    after_restructuring(v, ok, &err);
}

static void show_name(viewer *v)
{
    floret_list list = list_of(v->selected.part);
    char name[FLORET_MAX_NAME_BYTES + 1], id[32];
    snprintf(name, sizeof name, "%s",
             floret_scene_item(v->document.scene, list, v->selected.index));
    /* The id includes the index, so that text that is being typed cannot pass to the next item that
     * is selected. */
    snprintf(id, sizeof id, "item %zu", v->selected.index + 1);
    gui_push_id(id);
    if (gui_text_field("Name", name, sizeof name)) rename_item(v, name);
    gui_pop_id();
}

static void duplicate(viewer *v)
{
    floret_list list = list_of(v->selected.part);
    floret_error err;
    bool ok = floret_scene_copy_item(v->document.scene, list, v->selected.index, &err);
    if (ok) v->selected.index = count_items(v->document.scene, list) - 1;
    after_restructuring(v, ok, &err);
}

static void move_object(viewer *v, size_t to)
{
    floret_error err;
    bool ok =
        floret_scene_move_item(v->document.scene, FLORET_LIST_OBJECTS, v->selected.index, to, &err);
    if (ok) v->selected.index = to;
    after_restructuring(v, ok, &err);
}

/* Shows the buttons that reorder an object. The order of materials and lights does not matter. */
static void show_order(viewer *v)
{
    static const char help[] = "A cut applies to the objects above it in the list";
    size_t index = v->selected.index;
    gui_same_line_if_fits("Up");
    if (gui_button("Up") && index > 0) move_object(v, index - 1);
    gui_tooltip(help);
    gui_same_line_if_fits("Down");
    if (gui_button("Down") && floret_scene_item(v->document.scene, FLORET_LIST_OBJECTS, index + 1))
        move_object(v, index + 1);
    gui_tooltip(help);
}

void show_item_editor(viewer *v)
{
    show_name(v);
    if (v->selected.part != PART_MATERIAL) {
        if (gui_toggle("Place", v->placing.kind == PLACING_SELECTION)) place_selection(v);
        gui_tooltip("Moves it to where you next click on the picture");
        gui_same_line_if_fits("Duplicate");
    }
    if (gui_button("Duplicate")) duplicate(v);
    if (v->selected.part == PART_OBJECT) show_order(v);
    gui_same_line_if_fits("Delete");
    floret_error err;
    if (gui_button("Delete"))
        after_restructuring(v,
                            floret_scene_remove_item(v->document.scene, list_of(v->selected.part),
                                                     v->selected.index, &err),
                            &err);
}
