#include "formula_editor.h"

#include "arrays.h"
#include "browser.h"
#include "gui_widgets.h"
#include "key_widget.h"
#include "queries.h"
#include "timeline.h"

#include <string.h>

/* Returns the object's key `member`, or the scene's own key of that name. */
static key_name formula_key(const floret_scene *scene, size_t object, const char *member)
{
    if (object != FLORET_OWN_FORMULA)
        return item_key(scene, item_selection(FLORET_LIST_OBJECTS, object), member);
    key_name name;
    snprintf(name.text, sizeof name.text, "%s", member);
    return name;
}

static key_name step_key(const floret_scene *scene, size_t object, size_t index, const char *member)
{
    char name[64];
    snprintf(name, sizeof name, "params.step%zu_%s", index + 1, member);
    return formula_key(scene, object, name);
}

/* Returns what follows `start` if `text` begins with it, and otherwise NULL. */
static const char *after_start(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

/* A step's keys are named by its number, so after an edit of the list they no longer match those of
 * `before_keyframe`. That copy is then taken again. */
static void after_step_edit(viewer *v, bool ok, const floret_error *err)
{
    if (ok && v->before_keyframe) remember_values(v);
    after_restructuring(v, ok, err);
}

static void show_step_menu(viewer *v, size_t object, size_t index)
{
    floret_scene *scene = v->document.scene;
    floret_error err;
    bool has_next = floret_object_step(scene, object, index + 1) != NULL;
    const floret_key *first = find_key(scene, step_key(scene, object, index, "from").text);
    const floret_key *last = find_key(scene, step_key(scene, object, index, "to").text);
    if (gui_menu_item("Duplicate", NULL, true))
        after_step_edit(v, floret_object_copy_step(scene, object, index, &err), &err);
    else if (gui_menu_item("Move up", NULL, index > 0))
        after_step_edit(v, floret_object_move_step(scene, object, index, index - 1, &err), &err);
    else if (gui_menu_item("Move down", NULL, has_next))
        after_step_edit(v, floret_object_move_step(scene, object, index, index + 1, &err), &err);
    else if (gui_menu_item("Remove", NULL, index > 0 || has_next))
        after_step_edit(v, floret_object_remove_step(scene, object, index, &err), &err);
    else if (first && last) {
        gui_separator();
        gui_begin_scrolling("iterations", 17 * gui_em(), 2 * gui_row_height(), false);
        show_key(v, first, "First iteration", RATE_RANGE);
        show_key(v, last, "Last iteration", RATE_RANGE);
        gui_end_scrolling();
    }
}

/* Shows a step's checkbox, its collapsing header and its Edit menu. Returns whether the header is
 * open. */
static bool show_step_heading(viewer *v, size_t object, size_t index)
{
    const floret_scene *scene = v->document.scene;
    key_name muted = step_key(scene, object, index, "muted");
    bool is_on = !scene_flag(scene, muted.text);
    double first = scene_number(scene, step_key(scene, object, index, "from").text);
    double last = scene_number(scene, step_key(scene, object, index, "to").text);
    char remark[64] = "", title[PATH_SIZE];
    if (!is_on)
        strcpy(remark, "muted");
    else if (first > 0 || last >= 0)
        snprintf(remark, sizeof remark, last < 0 ? "from %.0f" : "%.0f to %.0f", first, last);
    snprintf(title, sizeof title, "%zu. %s", index + 1,
             base_name(floret_object_step(scene, object, index)));

    if (gui_checkbox("##on", &is_on)) set_text(v, muted.text, is_on ? "false" : "true");
    gui_tooltip("Clear this to mute the step");
    gui_same_line();
    bool is_open = gui_fold(title, remark, "Edit");
    if (gui_begin_button_menu("Edit")) {
        show_step_menu(v, object, index);
        gui_end_popup();
    }
    return is_open;
}

/* Returns a parameter's label. Most of Mandelbulber's names share a long prefix, which is dropped
 * to leave room for the rest. */
static key_name step_label(const char *member)
{
    static const char *const starts[] = {"transf_", "function_", "fold_color_aux_"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (after_start(member, starts[i])) member = after_start(member, starts[i]);
    return plain_name(member);
}

static void show_step(viewer *v, size_t object, size_t index)
{
    const floret_scene *scene = v->document.scene;
    key_name start = step_key(scene, object, index, "");
    gui_push_id(start.text);
    bool is_open = show_step_heading(v, object, index);
    gui_pop_id();
    const floret_key *key;
    for (size_t i = 0; is_open && (key = floret_scene_key(scene, i)); i++) {
        const char *member = after_start(key->name, start.text);
        if (member && strcmp(member, "muted") != 0 && strcmp(member, "from") != 0 &&
            strcmp(member, "to") != 0)
            show_key(v, key, step_label(member).text, RATE_SHAPE);
    }
}

static void offer_step(viewer *v, size_t object, size_t index, const char *name)
{
    floret_error err;
    if (gui_menu_item(name, NULL, true))
        after_step_edit(v, floret_object_insert_step(v->document.scene, object, index, name, &err),
                        &err);
}

static void show_steps(viewer *v, size_t object)
{
    floret_scene *scene = v->document.scene;
    floret_error err;
    bool is_sequence = floret_object_is_sequence(scene, object);
    if (gui_checkbox("Steps take turns", &is_sequence))
        after_step_edit(v, floret_object_set_sequence(scene, object, is_sequence, &err), &err);
    gui_tooltip("A sequence runs one step in each pass, and has more kinds of estimate");
    size_t count = 0;
    for (; floret_object_step(scene, object, count); count++)
        show_step(v, object, count);
    if (!gui_begin_button_menu("Add a step")) return;
    const char *name;
    for (size_t i = 0; (name = floret_builtin_step(i)); i++)
        offer_step(v, object, count, name);
    for (size_t i = 0; (name = floret_mandelbulber_step(i)); i++)
        if (floret_step_is_installed(name)) offer_step(v, object, count, name);
    gui_end_popup();
}

/* Shows the parameters that belong to no step, under the headings that the formula gives them. */
static void show_parameters(viewer *v, size_t object, bool is_hybrid)
{
    const floret_scene *scene = v->document.scene;
    key_name start = formula_key(scene, object, "params.");
    const char *group = "params";
    bool is_open = true;
    const floret_key *key;
    for (size_t i = 0; (key = floret_scene_key(scene, i)); i++) {
        const char *member = after_start(key->name, start.text);
        if (!member || (is_hybrid && after_start(member, "step"))) continue;
        if (strcmp(group, key->group) != 0) {
            gui_push_id(key->name);
            is_open = gui_section(strcmp(key->group, "params") == 0 ? "Formula" : key->group, true);
            gui_pop_id();
        }
        group = key->group;
        if (is_open) show_key(v, key, plain_name(member).text, RATE_SHAPE);
    }
}

const char *formula_title(const floret_scene *scene, size_t object)
{
    if (floret_object_is_sequence(scene, object)) return "sequence";
    if (floret_object_step(scene, object, 0)) return "hybrid";
    return base_name(floret_object_formula(scene, object));
}

static void show_formula_choice(viewer *v, size_t object)
{
    floret_scene *scene = v->document.scene;
    const char *names[128] = {"From a file..."};
    for (size_t i = 1; i + 1 < COUNT_OF(names); i++)
        names[i] = floret_builtin_formula(i - 1);
    const char *shown = formula_title(scene, object);
    int chosen;
    if (!gui_choice("Formula", shown, names, &chosen)) return;
    key_name key = formula_key(scene, object, "formula");
    floret_error err;
    if (chosen == 0)
        browse(v, BROWSING_FORMULAS, key.text);
    else
        after_restructuring(v, floret_scene_set(scene, key.text, names[chosen], &err), &err);
}

static void show_presets(viewer *v)
{
    const char *names[256] = {0};
    for (size_t i = 0; i + 1 < COUNT_OF(names) && (i == 0 || names[i - 1]); i++)
        names[i] = floret_scene_preset(v->document.scene, i);
    int chosen;
    floret_error err;
    if (names[0] && gui_choice("Preset", "Choose...", names, &chosen))
        after_edit(v, floret_scene_apply_preset(v->document.scene, names[chosen], &err), &err);
}

void show_formula_editor(viewer *v, size_t object)
{
    show_formula_choice(v, object);
    show_presets(v);
    bool is_hybrid = floret_object_step(v->document.scene, object, 0) != NULL;
    if (is_hybrid) show_steps(v, object);
    show_parameters(v, object, is_hybrid);
}
