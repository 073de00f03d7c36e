#include "markers.h"

#include "arrays.h"
#include "gui_canvas.h"
#include "queries.h"

#include <string.h>

static const char sun_key[] = "light.sun_direction";

/* The keys of the three lights that every scene has. */
static const struct {
    const char *vector, *colour, *strength;
} fixed_lights[] = {{"lamp1.position", "lamp1.colour", "lamp1.strength"},
                    {"lamp2.position", "lamp2.colour", "lamp2.strength"},
                    {sun_key, "light.sun_colour", "light.sun_strength"}};

typedef struct marker {
    key_name key; /* The key of the position or direction that it shows. */
    selection owner;
    uint32_t colour;
    gui_point place; /* In the window's pixels. */
    bool is_shown, is_lamp;
} marker;

static uint32_t colour_of(const floret_scene *scene, const char *key)
{
    double srgb[4] = {0};
    floret_scene_get_numbers(scene, key, srgb, NULL);
    return gui_pack_colour(srgb);
}

/* Markers are numbered in this order: the `lights` in the scene's list, the fixed lights, and then
 * the selected object. */
static size_t count_markers(const viewer *v, size_t lights)
{
    /* Once a turntable has turned the lights, their keys no longer say where they are. */
    const floret_scene *scene = v->document.scene;
    bool has_turned =
        scene_number(scene, "animation.turntable") > 0 && scene_number(scene, "time") != 0;
    if (!v->shows_markers || v->hides_panel || v->mutation.is_open || has_turned) return 0;
    return lights + COUNT_OF(fixed_lights) + (v->selected.part == PART_OBJECT);
}

static marker marker_at(const viewer *v, const projection *view, size_t lights, size_t index)
{
    const floret_scene *scene = v->document.scene;
    marker m = {.owner = {.part = PART_SUN}, .colour = GUI_WHITE, .is_shown = true};
    if (index >= lights && index - lights < COUNT_OF(fixed_lights)) {
        size_t fixed = index - lights;
        snprintf(m.key.text, sizeof m.key.text, "%s", fixed_lights[fixed].vector);
        m.colour = colour_of(scene, fixed_lights[fixed].colour);
        m.is_shown = scene_number(scene, fixed_lights[fixed].strength) > 0;
        m.is_lamp = fixed_lights[fixed].vector != sun_key;
    } else {
        m.owner = index < lights ? item_selection(FLORET_LIST_LIGHTS, index) : v->selected;
        m.key = item_key(scene, m.owner, "position");
        if (index < lights) m.colour = colour_of(scene, item_key(scene, m.owner, "colour").text);
    }
    /* The sun's key is a direction, so it serves as an offset from the eye as it is. */
    double3 offset = get_vector(scene, m.key.text);
    if (strcmp(m.key.text, sun_key) != 0) offset = double3_subtract(offset, view->camera.eye);
    m.is_shown = m.is_shown && project(view, offset, &m.place) && box_holds(view->picture, m.place);
    return m;
}

void draw_edged_line(gui_point from, gui_point to, uint32_t colour)
{
    float thickness = gui_em() / 10;
    gui_draw_line(from, to, GUI_SHADE, 2.2F * thickness);
    gui_draw_line(from, to, colour, thickness);
}

float marker_radius(void)
{
    return 0.55F * gui_em();
}

float grab_radius(void)
{
    return 1.3F * marker_radius();
}

void draw_markers(const viewer *v, const projection *view)
{
    float radius = marker_radius(), line = gui_em() / 10;
    size_t lights = count_items(v->document.scene, FLORET_LIST_LIGHTS);
    for (size_t i = 0, count = count_markers(v, lights); i < count; i++) {
        marker m = marker_at(v, view, lights, i);
        if (!m.is_shown) continue;
        bool is_selected =
            !m.is_lamp && m.owner.part == v->selected.part && m.owner.index == v->selected.index;
        /* The dark ring shows on a bright picture, and the light one on a dark picture. */
        gui_outline_circle(m.place, radius, GUI_SHADE, 2.5F * line);
        gui_outline_circle(m.place, radius, is_selected ? GUI_AMBER : GUI_WHITE, line);
        gui_fill_polygon(m.place, 0.55F * radius, m.owner.part == PART_OBJECT ? 4 : 0, m.colour);
        gui_push_id("marker");
        gui_record_place(m.key.text, m.place);
        gui_pop_id();
    }
}

void grab_marker(viewer *v, const projection *view, gui_point pointer)
{
    size_t lights = count_items(v->document.scene, FLORET_LIST_LIGHTS);
    for (size_t i = 0, count = count_markers(v, lights); i < count; i++) {
        marker m = marker_at(v, view, lights, i);
        gui_point grab_offset = {m.place.x - pointer.x, m.place.y - pointer.y};
        if (!m.is_shown || hypotf(grab_offset.x, grab_offset.y) > grab_radius()) continue;
        select_part(v, m.owner);
        /* A lamp has no entry in the outliner, so a search for its name shows its keys. */
        if (m.is_lamp)
            snprintf(v->search, sizeof v->search, "%.*s", (int)strcspn(m.key.text, "."),
                     m.key.text);
        v->pointer.held_key = m.key;
        v->pointer.grab_offset = grab_offset;
        return;
    }
}

void drag_marker(viewer *v, const projection *view, gui_point place)
{
    floret_scene *scene = v->document.scene;
    const char *key = v->pointer.held_key.text;
    bool is_direction = strcmp(key, sun_key) == 0;
    double3 moved = is_direction ? double3_unit(unproject(view, place))
                                 : unproject_at_depth_of(view, place, get_vector(scene, key));
    if (set_vector(scene, key, moved)) after_edit(v, true, NULL);
}
