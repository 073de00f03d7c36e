#include "panel_keys.h"

#include "arrays.h"
#include "gui.h"
#include "queries.h"

#include <floret.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static void set_text(viewer *v, const char *key, const char *value)
{
    floret_error err;
    after_edit(v, floret_scene_set(v->document.scene, key, value, &err), &err);
}

static bool edit_colours(floret_gradient *g)
{
    bool has_changed = false;
    for (uint32_t i = 0; i < g->count; i++) {
        char label[24];
        snprintf(label, sizeof label, "colour %u", i);
        has_changed |= gui_colour(label, g->colours[i], true);
        if (i % 8 != 7) gui_same_line();
    }
    if (gui_button(" + ") && g->count < FLORET_MAX_GRADIENT_COLOURS) {
        memcpy(g->colours[g->count], g->colours[g->count - 1], sizeof g->colours[0]);
        g->count++;
        has_changed = true;
    }
    gui_same_line();
    if (!gui_button(" - ") || g->count == 1) return has_changed;
    g->count--;
    return true;
}

static void show_gradient_editor(viewer *v, const floret_key *key, const char *value)
{
    floret_gradient g;
    if (!floret_gradient_parse(value, &g, NULL)) return;
    gui_colour_bar((const double(*)[3])g.colours, g.count);
    if (!edit_colours(&g)) return;
    char text[FLORET_VALUE_TEXT_SIZE];
    for (size_t i = 0; i < g.count; i++)
        snprintf(text + 8 * i, sizeof text - 8 * i, "#%02lx%02lx%02lx%s",
                 lround(255 * g.colours[i][0]), lround(255 * g.colours[i][1]),
                 lround(255 * g.colours[i][2]), i + 1 < g.count ? "," : "");
    set_text(v, key->name, text);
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

static void show_key(viewer *v, const floret_key *key, const char *label)
{
    char value[FLORET_VALUE_TEXT_SIZE], help[1024];
    int chosen;
    gui_push_id(key->name);
    if (key->choices || key->type == FLORET_TYPE_FILE)
        floret_scene_get(v->document.scene, key->name, value, NULL);
    if (key->choices) {
        if (gui_choice(label, value[0] == '#' ? "custom" : value, key->choices, &chosen))
            set_text(v, key->name, key->choices[chosen]);
    } else if (key->type == FLORET_TYPE_FILE) {
        if (gui_text_field(label, value, sizeof value)) set_text(v, key->name, value);
    } else {
        show_numbers(v, key, label);
    }
    snprintf(help, sizeof help, "%s%s%s", key->help, key->help[0] ? "\n" : "", key->name);
    gui_tooltip(help);
    if (key->type == FLORET_TYPE_GRADIENT) show_gradient_editor(v, key, value);
    gui_pop_id();
}

static void show_keys_that_start(viewer *v, const char *start)
{
    const floret_key *key;
    for (size_t i = 0; (key = floret_scene_key(v->document.scene, i)); i++)
        if (strncmp(key->name, start, strlen(start)) == 0)
            show_key(v, key, key->name + strlen(start));
}

static void show_step_buttons(viewer *v, size_t index)
{
    floret_scene *scene = v->document.scene;
    floret_error err;
    if (gui_button("Earlier") && index > 0)
        after_restructuring(v, floret_scene_move_step(scene, index, index - 1, &err), &err);
    gui_same_line();
    if (gui_button("Later") && floret_scene_step(scene, index + 1))
        after_restructuring(v, floret_scene_move_step(scene, index, index + 1, &err), &err);
    gui_same_line();
    if (gui_button("Remove"))
        after_restructuring(v, floret_scene_remove_step(scene, index, &err), &err);
}

static void show_steps(viewer *v)
{
    floret_scene *scene = v->document.scene;
    size_t count = 0;
    for (; floret_scene_step(scene, count); count++) {
        char title[300], start[40];
        snprintf(title, sizeof title, "%zu. %s", count + 1, floret_scene_step(scene, count));
        snprintf(start, sizeof start, "params.step%zu_", count + 1);
        if (!gui_section(title, true)) continue;
        show_keys_that_start(v, start);
        gui_push_id(start);
        show_step_buttons(v, count);
        gui_pop_id();
    }
    const char *names[64] = {0};
    for (size_t i = 0; i + 1 < COUNT_OF(names); i++)
        names[i] = floret_builtin_step(i);
    int chosen;
    floret_error err;
    if (gui_choice("add a step", "", names, &chosen))
        after_restructuring(v, floret_scene_insert_step(scene, count, names[chosen], &err), &err);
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

void show_parameters(viewer *v)
{
    const floret_scene *scene = v->document.scene;
    bool is_hybrid = floret_scene_step(scene, 0) != NULL, is_open = true;
    const char *group = "params";
    show_presets(v);
    const floret_key *key;
    for (size_t i = 0; (key = floret_scene_key(scene, i)) && key->group; i++) {
        if (is_hybrid && strncmp(key->name, "params.step", strlen("params.step")) == 0) continue;
        if (strcmp(group, key->group) != 0) {
            char title[300];
            snprintf(title, sizeof title, "%s##%zu",
                     strcmp(key->group, "params") == 0 ? "Formula" : key->group, i);
            is_open = gui_section(title, true);
        }
        group = key->group;
        if (is_open) show_key(v, key, key->name + strlen("params."));
    }
    if (is_hybrid) show_steps(v);
}

static void show_histogram(const viewer *v)
{
    char caption[64];
    snprintf(caption, sizeof caption, "%+.2f stops", v->status->metered_stops);
    if (scene_flag(v->document.scene, "film.auto_exposure"))
        gui_plot(caption, v->status->histogram + 1, FLORET_HISTOGRAM_BINS - 1, 0, true);
}

void show_look(viewer *v)
{
    char group[64] = "", start[66];
    const floret_key *key;
    for (size_t i = 0; (key = floret_scene_key(v->document.scene, i)); i++) {
        size_t length = strcspn(key->name, ".");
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
}
