#include "outliner.h"

#include "formula_editor.h"
#include "gui_canvas.h"
#include "gui_widgets.h"
#include "key_labels.h"
#include "menu_bar.h"
#include "mutation.h"
#include "queries.h"

#include <math.h>
#include <string.h>

/* Returns the text that says what kind of thing an entry is, such as "point light". */
static value_text remark_on(const floret_scene *scene, selection s)
{
    value_text remark = {"material"};
    size_t object = s.part == PART_OBJECT ? s.index : FLORET_OWN_FORMULA;
    if (s.part == PART_LIGHT) {
        snprintf(remark.text, sizeof remark.text, "%.20s light",
                 scene_value(scene, item_key(scene, s, "type").text).text);
    } else if (s.part == PART_SHAPE || s.part == PART_OBJECT) {
        bool cuts =
            s.part == PART_OBJECT &&
            strcmp(scene_value(scene, item_key(scene, s, "combine").text).text, "subtract") == 0;
        const char *formula = formula_title(scene, object);
        snprintf(remark.text, sizeof remark.text, "%s%s", formula, cuts ? " cut" : "");
    }
    return remark;
}

static bool is_selected(const viewer *v, selection s)
{
    return !v->search[0] && s.part == v->selected.part && s.index == v->selected.index;
}

/* The default material always has an entry. The shape has one only while there are no objects. */
static size_t count_entries(const floret_scene *scene, scene_part part)
{
    if (is_item(part)) return count_items(scene, list_of(part));
    return part == PART_DEFAULT_MATERIAL || !floret_scene_item(scene, FLORET_LIST_OBJECTS, 0);
}

static void show_entry(viewer *v, selection s)
{
    const floret_scene *scene = v->document.scene;
    /* Finding a remark is too slow for a thousand lights that are scrolled out of sight. */
    gui_box line = gui_available_box();
    line.height = gui_em();
    value_text remark = gui_is_visible(line) ? remark_on(scene, s) : (value_text){""};
    gui_push_id(is_item(s.part) ? floret_list_name(list_of(s.part)) : "list");
    if (gui_list_item(title_of(scene, s), remark.text, is_selected(v, s))) select_part(v, s);
    gui_pop_id();
}

static void show_list(viewer *v)
{
    static const scene_part parts[] = {PART_SHAPE, PART_OBJECT, PART_DEFAULT_MATERIAL,
                                       PART_MATERIAL, PART_LIGHT};
    enum { PARTS = sizeof parts / sizeof *parts };
    size_t counts[PARTS], total = 0;
    for (size_t i = 0; i < PARTS; i++) {
        counts[i] = count_entries(v->document.scene, parts[i]);
        total += counts[i];
    }
    float wanted = (float)total * gui_line_height() + 0.85F * gui_em();
    gui_begin_scrolling("outliner", 0, fminf(wanted, 0.24F * v->layout.panel.height), true);
    for (size_t i = 0; i < PARTS; i++)
        for (size_t index = 0; index < counts[i]; index++)
            show_entry(v, (selection){parts[i], index});
    gui_end_scrolling();
}

void show_outliner(viewer *v)
{
    show_list(v);
    if (gui_begin_button_menu("Add...")) {
        show_additions(v);
        gui_end_popup();
    }
    gui_same_line_if_fits("Mutate");
    if (gui_toggle("Mutate", v->mutation.is_open)) toggle_mutation(v);
    gui_tooltip("Shows variations of the scene to choose from");
    gui_separator();
    for (selection s = {.part = PART_CAMERA}; s.part < PART_COUNT; s.part++) {
        const char *title = title_of(v->document.scene, s);
        if (s.part > PART_CAMERA) gui_same_line_if_fits(title);
        if (gui_toggle(title, is_selected(v, s))) select_part(v, s);
    }
    gui_separator();
}
