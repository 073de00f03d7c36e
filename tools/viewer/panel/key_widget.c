#include "key_widget.h"

#include "browser.h"
#include "gradient_editor.h"
#include "gui_widgets.h"
#include "queries.h"

#include <math.h>
#include <string.h>

/* A drag of these many pixels changes a number by its usual range, by the view's height, or by a
 * factor of e. */
static const double pixels_per_range = 500, pixels_per_view = 500, pixels_per_e = 150;

const floret_key *find_key(const floret_scene *scene, const char *name)
{
    const floret_key *key;
    for (size_t i = 0; (key = floret_scene_key(scene, i)); i++)
        if (strcmp(key->name, name) == 0) break;
    return key;
}

static gui_range range_of(const viewer *v, const floret_key *key, drag_rate rate, double number)
{
    const double max_pixels_per_whole = 20;
    gui_range range = {.is_whole = key->type == FLORET_TYPE_INTEGER};
    double height = view_height(v->document.scene);
    if (rate == RATE_VIEW) {
        range.per_pixel = height / pixels_per_view;
    } else if (rate == RATE_RATIO) {
        range.per_pixel = (number != 0 ? fabs(number) : height / 10) / pixels_per_e;
    } else {
        range.low = key->slider_min;
        range.high = key->slider_max;
        double span = range.high > range.low ? range.high - range.low : fmax(2 * fabs(number), 1);
        range.per_pixel = span / pixels_per_range;
        if (rate == RATE_SHAPE && !range.is_whole) range.per_pixel /= fmax(magnification(v), 1);
    }
    if (range.is_whole) range.per_pixel = fmax(range.per_pixel, 1 / max_pixels_per_whole);
    return range;
}

static void show_numbers(viewer *v, const floret_key *key, const char *label, drag_rate rate)
{
    floret_scene *scene = v->document.scene;
    double numbers[4];
    floret_scene_get_numbers(scene, key->name, numbers, NULL);
    bool has_changed;
    if (key->type == FLORET_TYPE_BOOL) {
        bool is_on = numbers[0] != 0;
        has_changed = gui_switch(label, &is_on);
        numbers[0] = is_on;
    } else if (key->type == FLORET_TYPE_COLOUR) {
        has_changed = gui_colour(label, numbers);
    } else {
        has_changed =
            gui_drag(label, numbers, (int)key->components, range_of(v, key, rate, numbers[0]));
    }
    if (!has_changed) return;
    for (size_t i = 0; i < key->components; i++) {
        if (key->type == FLORET_TYPE_INTEGER) numbers[i] = round(numbers[i]);
        numbers[i] = fmin(fmax(numbers[i], key->least), key->most);
    }
    floret_error err;
    after_edit(v, floret_scene_set_numbers(scene, key->name, numbers, key->components, &err), &err);
}

static void show_choice(viewer *v, const floret_key *key, const char *label)
{
    value_text value = scene_value(v->document.scene, key->name);
    bool is_custom = key->type == FLORET_TYPE_GRADIENT && value.text[0] == '#';
    int chosen;
    if (gui_choice(label, is_custom ? "custom" : value.text, key->choices, &chosen))
        set_text(v, key->name, key->choices[chosen]);
}

static void show_file(viewer *v, const floret_key *key, const char *label)
{
    value_text path = scene_value(v->document.scene, key->name);
    bool is_panorama = strcmp(key->name, "sky.environment") == 0;
    if (gui_row_button(label, path.text[0] ? base_name(path.text) : "Choose..."))
        browse(v, is_panorama ? BROWSING_PANORAMAS : BROWSING_IMAGES, key->name);
}

static void offer_reset(viewer *v, const floret_key *key)
{
    if (!gui_begin_context_menu()) return;
    floret_scene *scene = v->document.scene;
    const floret_scene *saved = v->document.origin.base;
    floret_error err;
    if (gui_menu_item(key->type == FLORET_TYPE_FILE ? "Use no file" : "Reset to the default", NULL,
                      true))
        after_edit(v, floret_scene_reset(scene, key->name, &err), &err);
    bool differs = find_key(saved, key->name) && !has_same_value(scene, saved, key->name);
    if (gui_menu_item("Back to the saved value", NULL, differs))
        after_edit(v, floret_scene_copy_value(scene, key->name, saved, &err), &err);
    gui_end_popup();
}

void show_key(viewer *v, const floret_key *key, const char *label, drag_rate rate)
{
    bool is_keyed = floret_scene_is_keyed(v->document.scene, key->name);
    if (is_keyed) gui_highlight_row();
    gui_push_id(key->name);
    if (key->choices)
        show_choice(v, key, label);
    else if (key->type == FLORET_TYPE_FILE)
        show_file(v, key, label);
    else
        show_numbers(v, key, label, rate);
    char help[1024];
    snprintf(help, sizeof help, "%s%s%s%s", key->help, key->help[0] ? "\n" : "", key->name,
             is_keyed
                 ? "\nIt has keyframes. To keep a change, add or update one before the time moves."
                 : "");
    gui_tooltip(help);
    offer_reset(v, key);
    if (key->type == FLORET_TYPE_GRADIENT) show_gradient_editor(v, key->name);
    gui_pop_id();
}
