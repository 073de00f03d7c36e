#include "placing.h"

#include "projection.h"

#include <string.h>

/* Lengths for a new item, in heights of the view at the clicked point. */
static const double object_scale = 0.11, cut_scale = 0.32;
static const double light_distance = 0.22, light_radius = 0.014, light_side = 0.11;

/* The irradiance that a new light gives the clicked point. It is a little more than the default
 * sun's. */
static const double irradiance = 5;

static void start(viewer *v, placing_kind kind, const char *what)
{
    v->placing.kind = kind;
    snprintf(v->placing.what, sizeof v->placing.what, "%s", what);
    v->mutation.is_open = false;
    v->browser.purpose = BROWSING_NOTHING;
}

void place_new_object(viewer *v, const char *formula, bool cuts)
{
    start(v, cuts ? PLACING_CUT : PLACING_OBJECT, formula);
}

void place_new_light(viewer *v, const char *type)
{
    start(v, PLACING_LIGHT, type);
}

void place_selection(viewer *v)
{
    start(v, PLACING_SELECTION, "");
}

static bool has_item(const floret_scene *scene, floret_list list, const char *name)
{
    const char *item;
    for (size_t i = 0; (item = floret_scene_item(scene, list, i)); i++)
        if (strcmp(item, name) == 0) return true;
    return false;
}

/* Adds an item to a list and selects it. Its name is `stem`, with a number if that is taken. */
static bool add_and_select(viewer *v, floret_list list, const char *stem, const char *formula)
{
    char name[FLORET_MAX_NAME_BYTES];
    snprintf(name, sizeof name, "%.40s", stem);
    for (int number = 2; has_item(v->document.scene, list, name); number++)
        snprintf(name, sizeof name, "%.40s%d", stem, number);
    floret_error err;
    bool ok = floret_scene_add_item(v->document.scene, list, name, formula, &err);
    after_restructuring(v, ok, &err);
    if (ok) select_part(v, item_selection(list, count_items(v->document.scene, list) - 1));
    return ok;
}

static void set_item_text(viewer *v, const char *member, const char *value)
{
    set_text(v, item_key(v->document.scene, v->selected, member).text, value);
}

/* Sets the first `count` components of the selected item's key, at most two, to the same number. */
static void set_item_numbers(viewer *v, const char *member, double number, size_t count)
{
    floret_scene *scene = v->document.scene;
    floret_scene_set_numbers(scene, item_key(scene, v->selected, member).text,
                             (double[]){number, number}, count, NULL);
}

static bool add_light(viewer *v, const char *type, double height)
{
    if (!add_and_select(v, FLORET_LIST_LIGHTS, "light", NULL)) return false;
    /* A sun's strength is the same at any distance. */
    double distance = strcmp(type, "sun") == 0 ? 1 : light_distance * height;
    set_item_text(v, "type", type);
    set_item_numbers(v, "strength", irradiance * distance * distance, 1);
    set_item_numbers(v, "radius", light_radius * height, 1);
    set_item_numbers(v, "size", light_side * height, 2);
    return true;
}

static bool add_object(viewer *v, const char *formula, bool cuts, double height)
{
    bool is_file = strchr(formula, '.') != NULL;
    const char *stem = is_file ? "object" : formula;
    if (!add_and_select(v, FLORET_LIST_OBJECTS, cuts ? "cut" : stem, formula)) return false;
    set_item_numbers(v, "scale", (cuts ? cut_scale : object_scale) * height, 1);
    if (cuts) set_item_text(v, "combine", "subtract");
    return true;
}

void place_at(viewer *v, double3 point)
{
    floret_scene *scene = v->document.scene;
    placing_kind kind = v->placing.kind;
    v->placing.kind = PLACING_NOTHING;
    projection view;
    if (!projection_of(scene, v->layout.picture, &view)) return;
    double3 sight = double3_subtract(point, view.camera.eye);
    double height = 2 * double3_length(sight) * fmin(view.camera.tan_half_fov, 1);
    const char *what = v->placing.what;
    if (kind == PLACING_LIGHT && !add_light(v, what, height)) return;
    if ((kind == PLACING_OBJECT || kind == PLACING_CUT) &&
        !add_object(v, what, kind == PLACING_CUT, height))
        return;
    if (v->selected.part != PART_OBJECT && v->selected.part != PART_LIGHT) return;
    /* A light stands off the surface along the line of sight, which is known to be clear. */
    if (v->selected.part == PART_LIGHT) {
        set_vector(scene, item_key(scene, v->selected, "target").text, point);
        point =
            double3_subtract(point, double3_scale(double3_unit(sight), light_distance * height));
    }
    set_vector(scene, item_key(scene, v->selected, "position").text, point);
    after_edit(v, true, NULL);
}

void add_material(viewer *v)
{
    selection before = v->selected;
    if (!add_and_select(v, FLORET_LIST_MATERIALS, "material", NULL)) return;
    if (before.part != PART_OBJECT) return;
    const floret_scene *scene = v->document.scene;
    set_text(v, item_key(scene, before, "material").text,
             floret_scene_item(scene, FLORET_LIST_MATERIALS, v->selected.index));
}
