#include "placing.h"

#include "projection.h"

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

static bool add_and_select(viewer *v, floret_list list, const char *formula)
{
    floret_error err;
    bool ok = floret_scene_add_item(v->document.scene, list, NULL, formula, &err);
    after_restructuring(v, ok, &err);
    if (ok) select_part(v, item_selection(list, count_items(v->document.scene, list) - 1));
    return ok;
}

static void set_own(viewer *v, const char *own, const char *value)
{
    set_text(v, item_key(v->document.scene, v->selected, own).text, value);
}

static void set_own_numbers(viewer *v, const char *own, double number, size_t count)
{
    floret_scene *scene = v->document.scene;
    floret_scene_set_numbers(scene, item_key(scene, v->selected, own).text,
                             (double[]){number, number}, count, NULL);
}

/* `size` is a length that suits the view. */
static bool add_item(viewer *v, placing_kind kind, double size)
{
    if (kind == PLACING_LIGHT) {
        if (!add_and_select(v, FLORET_LIST_LIGHTS, NULL)) return false;
        const double irradiance = 5; /* at the surface; a little above the default sun's */
        set_own(v, "type", v->placing.what);
        set_own_numbers(v, "strength", irradiance * size * size, 1);
        set_own_numbers(v, "radius", 0.06 * size, 1);
        set_own_numbers(v, "size", 0.5 * size, 2);
        return true;
    }
    if (!add_and_select(v, FLORET_LIST_OBJECTS, v->placing.what)) return false;
    set_own_numbers(v, "scale", kind == PLACING_CUT ? 1.4 * size : 0.5 * size, 1);
    if (kind == PLACING_CUT) set_own(v, "combine", "subtract");
    return true;
}

void place_at(viewer *v, double3 point)
{
    floret_scene *scene = v->document.scene;
    placing_kind kind = v->placing.kind;
    v->placing.kind = PLACING_NOTHING;
    projection view;
    if (!projection_of(scene, v->layout.picture, &view)) return;
    double3 sight = double3_subtract(point, view.eye);
    double size = 0.45 * double3_length(sight) * fmin(view.tan_half_fov, 1);
    if (kind != PLACING_SELECTION && !add_item(v, kind, size)) return;
    if (v->selected.part != PART_OBJECT && v->selected.part != PART_LIGHT) return;
    /* A light stands off the surface along the line of sight, which is known to be clear. */
    if (v->selected.part == PART_LIGHT) {
        set_vector(scene, item_key(scene, v->selected, "target").text, point);
        point = double3_subtract(point, double3_scale(double3_unit(sight), size));
    }
    set_vector(scene, item_key(scene, v->selected, "position").text, point);
    after_edit(v, true, NULL);
}

void add_material(viewer *v)
{
    selection before = v->selected;
    if (!add_and_select(v, FLORET_LIST_MATERIALS, NULL) || before.part != PART_OBJECT) return;
    const floret_scene *scene = v->document.scene;
    set_text(v, item_key(scene, before, "material").text,
             floret_scene_item(scene, FLORET_LIST_MATERIALS, v->selected.index));
}
