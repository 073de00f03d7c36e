#include "gradient_editor.h"

#include "browser.h"
#include "gui_canvas.h"
#include "gui_widgets.h"

#include <math.h>
#include <string.h>

static void draw_bar(gui_box bar, const floret_stops *g)
{
    enum { COLOURS = 129 };
    double colours[COLOURS][3];
    for (int i = 0; i < COLOURS; i++)
        floret_stops_colour(g, (double)i / (COLOURS - 1), colours[i]);
    gui_draw_ramp(bar, (const double(*)[3])colours, COLOURS);
}

/* Returns the pointer's position along the bar, from 0 to 1. It is rounded to three decimals, which
 * is finer than a pixel and keeps the saved text short. */
static double position_at(gui_box bar, gui_point pointer)
{
    return round(1000 * fmin(fmax((pointer.x - bar.x) / bar.width, 0), 1)) / 1000;
}

static void remove_stop(floret_stops *g, size_t index)
{
    g->count--;
    memmove(g->stops + index, g->stops + index + 1, (g->count - index) * sizeof *g->stops);
}

/* Inserts a stop in order of position, and returns its index. There must be room for it. */
static size_t insert_stop(floret_stops *g, floret_stop stop)
{
    size_t index = g->count++;
    for (; index > 0 && g->stops[index - 1].position > stop.position; index--)
        g->stops[index] = g->stops[index - 1];
    g->stops[index] = stop;
    return index;
}

/* Shows the stops' handles below the bar. A drag moves the selected stop, whose index changes as it
 * passes another. Returns whether the gradient changed. */
static bool edit_handles(gui_box bar, floret_stops *g, size_t *chosen)
{
    float side = 0.8F * gui_em();
    gui_interaction dragged = {0};
    for (size_t i = 0; i < g->count; i++) {
        char name[32];
        snprintf(name, sizeof name, "stop %zu", i + 1);
        float x = bar.x + bar.width * (float)g->stops[i].position;
        gui_box handle = {x - side / 2, bar.y + bar.height + side / 4, side, side};
        gui_interaction input = gui_area(name, handle);
        if (input.is_pressed) *chosen = i;
        if (input.is_dragged) dragged = input;
        uint32_t outline = i == *chosen ? GUI_AMBER : GUI_DIM;
        gui_draw_line((gui_point){x, handle.y - side / 2}, (gui_point){x, handle.y}, outline,
                      side / 6);
        gui_fill_box(handle, gui_pack_colour(g->stops[i].colour));
        gui_outline_box(handle, outline, side / (i == *chosen ? 6.0F : 12.0F));
    }
    floret_stop stop = g->stops[*chosen];
    if (!dragged.is_dragged || stop.position == position_at(bar, dragged.pointer)) return false;
    stop.position = position_at(bar, dragged.pointer);
    remove_stop(g, *chosen);
    *chosen = insert_stop(g, stop);
    return true;
}

static bool edit_bar(floret_stops *g, size_t *chosen)
{
    float em = gui_em();
    gui_box room = gui_reserve(0, 2.6F * em);
    gui_box bar = {room.x + em / 2, room.y, room.width - em, 1.4F * em};
    draw_bar(bar, g);
    gui_interaction input = gui_area("bar", bar);
    gui_tooltip("Click to add a stop. Drag a stop to move it.");
    if (!input.is_clicked || g->count == FLORET_MAX_STOPS) return edit_handles(bar, g, chosen);
    floret_stop stop = {.position = position_at(bar, input.pointer)};
    floret_stops_colour(g, stop.position, stop.colour);
    *chosen = insert_stop(g, stop);
    return true;
}

void show_gradient_editor(viewer *v, const char *key)
{
    floret_scene *scene = v->document.scene;
    floret_stops g;
    if (!floret_scene_get_stops(scene, key, &g, NULL)) return;
    size_t chosen = v->selected_stop < g.count ? v->selected_stop : g.count - 1, before = chosen;
    bool has_changed = edit_bar(&g, &chosen);
    if (chosen != before || has_changed) v->selected_stop = chosen;
    has_changed |= gui_colour("Stop colour", g.stops[chosen].colour);
    if (gui_button("Remove the stop") && g.count > 1) {
        remove_stop(&g, chosen);
        has_changed = true;
    }
    gui_same_line_if_fits("Load a palette...");
    if (gui_button("Load a palette...")) browse(v, BROWSING_PALETTES, key);
    gui_tooltip("A .map, .ugr or .ggr file, whose colours are copied in");
    floret_error err;
    if (has_changed) after_edit(v, floret_scene_set_stops(scene, key, &g, &err), &err);
}
