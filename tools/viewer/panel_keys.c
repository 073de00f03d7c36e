#include "panel_keys.h"

#include "gui.h"
#include "panel_gradient.h"
#include "panel_lists.h"
#include "queries.h"

#include <floret.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

void set_text(viewer *v, const char *key, const char *value)
{
    floret_error err;
    after_edit(v, floret_scene_set(v->document.scene, key, value, &err), &err);
}

static void show_numbers(viewer *v, const floret_key *key, const char *label)
{
    double n[4];
    floret_error err;
    floret_scene_get_numbers(v->document.scene, key->name, n, NULL);
    bool is_whole = key->type == FLORET_TYPE_INTEGER, is_on = n[0] != 0, has_changed;
    if (key->type == FLORET_TYPE_BOOL) {
        has_changed = gui_checkbox(label, &is_on);
        n[0] = is_on;
    } else if (key->type == FLORET_TYPE_COLOUR) {
        has_changed = gui_colour(label, n, false);
    } else {
        has_changed =
            gui_slider(label, n, (int)key->components, key->slider_min, key->slider_max, is_whole);
    }
    if (!has_changed) return;
    for (size_t i = 0; i < key->components; i++)
        n[i] = fmin(fmax(is_whole ? round(n[i]) : n[i], key->least), key->most);
    after_edit(v, floret_scene_set_numbers(v->document.scene, key->name, n, key->components, &err),
               &err);
}

void show_key(viewer *v, const floret_key *key, const char *label)
{
    char value[FLORET_VALUE_TEXT_SIZE], help[1024];
    int chosen;
    gui_push_id(key->name);
    if (key->choices || key->type == FLORET_TYPE_FILE)
        floret_scene_get(v->document.scene, key->name, value, NULL);
    if (key->choices) {
        if (gui_choice(label,
                       key->type == FLORET_TYPE_GRADIENT && value[0] == '#' ? "custom" : value,
                       key->choices, &chosen))
            set_text(v, key->name, key->choices[chosen]);
    } else if (key->type == FLORET_TYPE_FILE) {
        if (gui_text_field(label, value, sizeof value)) set_text(v, key->name, value);
    } else {
        show_numbers(v, key, label);
    }
    snprintf(help, sizeof help, "%s%s%s", key->help, key->help[0] ? "\n" : "", key->name);
    gui_tooltip(help);
    if (key->type == FLORET_TYPE_GRADIENT) show_gradient_editor(v, key->name);
    gui_pop_id();
}

void show_keys_that_start(viewer *v, const char *start)
{
    const floret_key *key;
    for (size_t i = 0; (key = floret_scene_key(v->document.scene, i)); i++)
        if (strncmp(key->name, start, strlen(start)) == 0)
            show_key(v, key, key->name + strlen(start));
}

static void show_histogram(const viewer *v)
{
    char caption[64];
    snprintf(caption, sizeof caption, "%+.2f stops", v->status->metered_stops);
    if (scene_flag(v->document.scene, "film.auto_exposure"))
        gui_plot(caption, v->status->histogram + 1, FLORET_HISTOGRAM_BINS - 1, 0, true);
}

/* These come last, and only they have two dots. */
static bool is_items_key(const floret_key *key)
{
    return strchr(key->name, '.') != strrchr(key->name, '.');
}

void show_look(viewer *v)
{
    char group[64] = "", start[66];
    const floret_key *key;
    for (size_t i = 0; (key = floret_scene_key(v->document.scene, i)); i++) {
        size_t length = strcspn(key->name, ".");
        if (is_items_key(key)) break;
        if (key->group || (strncmp(key->name, group, length) == 0 && !group[length])) continue;
        snprintf(group, sizeof group, "%.*s", (int)length, key->name);
        snprintf(start, sizeof start, "%s.", group);
        if (!key->name[length]) {
            show_key(v, key, key->name);
        } else if (gui_section(group, false)) {
            show_keys_that_start(v, start);
            if (strcmp(group, "film") == 0) show_histogram(v);
        }
    }
    if (gui_section("more materials", false)) show_list(v, FLORET_LIST_MATERIALS);
    if (gui_section("more lights", false)) show_list(v, FLORET_LIST_LIGHTS);
}
