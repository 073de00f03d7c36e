#include "panel_gradient.h"

#include "gui.h"

#include <floret.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static void show_bar(const floret_stops *g)
{
    enum { COLOURS = 129 };
    double colours[COLOURS][3];
    for (int i = 0; i < COLOURS; i++)
        floret_stops_colour(g, (double)i / (COLOURS - 1), colours[i]);
    gui_colour_bar((const double(*)[3])colours, COLOURS);
}

static double even_position(size_t index, size_t count)
{
    return (double)index / fmax((double)count - 1, 1);
}

static bool is_even(const floret_stops *g)
{
    for (size_t i = 0; i < g->count; i++)
        if (g->stops[i].position != even_position(i, g->count)) return false;
    return true;
}

static bool edit_swatches(floret_stops *g)
{
    bool has_changed = false;
    for (size_t i = 0; g->count <= FLORET_MAX_GRADIENT_COLOURS && i < g->count; i++) {
        char label[24];
        snprintf(label, sizeof label, "colour %zu", i);
        has_changed |= gui_colour(label, g->stops[i].colour, true);
        if (i % 8 != 7) gui_same_line();
    }
    return has_changed;
}

/* Doubles or removes the chosen stop. Evenly spaced stops stay so. */
static bool edit_count(floret_stops *g, size_t chosen)
{
    bool was_even = is_even(g), adds = gui_button(" + ") && g->count < FLORET_MAX_STOPS;
    gui_same_line();
    bool removes = gui_button(" - ") && g->count > 1;
    floret_stop *stop = g->stops + chosen;
    if (adds) memmove(stop + 1, stop, (g->count++ - chosen) * sizeof *stop);
    if (removes) memmove(stop, stop + 1, (--g->count - chosen) * sizeof *stop);
    for (size_t i = 0; was_even && i < g->count; i++)
        g->stops[i].position = even_position(i, g->count);
    return adds || removes;
}

static bool edit_stop(floret_stops *g, size_t chosen)
{
    floret_stop *stop = g->stops + chosen;
    bool has_changed = gui_colour("its colour", stop->colour, false);
    if (!gui_slider("its position", &stop->position, 1, 0, 1, false)) return has_changed;
    double min = chosen > 0 ? stop[-1].position : 0,
           max = chosen + 1 < g->count ? stop[1].position : 1;
    stop->position = fmin(fmax(round(stop->position * 1e4) / 1e4, min), max);
    return true;
}

/* A command line has no room for a long gradient. */
static void after_gradient_edit(viewer *v, const char *key, bool ok, const floret_error *err)
{
    floret_stops g;
    if (floret_scene_get_stops(v->document.scene, key, &g, NULL) &&
        g.count > FLORET_MAX_GRADIENT_COLOURS)
        after_restructuring(v, ok, err);
    else
        after_edit(v, ok, err);
}

void show_gradient_editor(viewer *v, const char *key)
{
    floret_scene *scene = v->document.scene;
    floret_stops g;
    floret_error err;
    if (!floret_scene_get_stops(scene, key, &g, NULL)) return;
    show_bar(&g);
    bool has_changed = edit_swatches(&g);
    size_t chosen = g.count - 1 - (size_t)fmin((double)v->stops_after_chosen, (double)g.count - 1);
    if (edit_count(&g, chosen)) {
        has_changed = true;
        chosen = chosen < g.count ? chosen : g.count - 1;
    }
    double number = (double)chosen + 1;
    if (gui_slider("stop", &number, 1, 1, (double)g.count, true))
        v->stops_after_chosen = g.count - (size_t)fmin(fmax(round(number), 1), (double)g.count);
    has_changed |= edit_stop(&g, chosen);
    if (has_changed)
        after_gradient_edit(v, key, floret_scene_set_stops(scene, key, &g, &err), &err);

    char path[PATH_SIZE] = "";
    if (gui_text_field("palette file", path, sizeof path) && path[0])
        after_gradient_edit(v, key, floret_scene_set(scene, key, path, &err), &err);
    gui_tooltip("A .map, .ugr or .ggr file, whose colours are copied in");
}
