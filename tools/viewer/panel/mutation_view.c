#include "mutation_view.h"

#include "arrays.h"
#include "exports.h"
#include "gui_canvas.h"
#include "gui_widgets.h"
#include "mutation.h"
#include "opening.h"

#include <math.h>
#include <string.h>

enum { SIDE = 3, CENTRE = 4 }; /* The cells are numbered row by row from the top left. */

static float controls_height(const viewer *v)
{
    return fminf(3.7F * gui_row_height(), v->layout.picture_area.height / 2);
}

static gui_box cell_box(const viewer *v, size_t cell)
{
    float gap = roundf(gui_em() / 4);
    gui_box room = v->layout.picture_area;
    room.y += controls_height(v);
    room.height -= controls_height(v);
    gui_box grid = fit_box(export_extent(v), room);
    size_t row = cell / SIDE, column = cell % SIDE;
    float width = floorf(grid.width / SIDE), height = floorf(grid.height / SIDE);
    if (fminf(width, height) < 4 * gap) gap = 0;
    return fit_box(export_extent(v),
                   (gui_box){grid.x + width * (float)column + gap,
                             grid.y + height * (float)row + gap, fmaxf(width - 2 * gap, 1),
                             fmaxf(height - 2 * gap, 1)});
}

gui_box mutation_centre(const viewer *v)
{
    return cell_box(v, CENTRE);
}

static void show_choices(viewer *v)
{
    static const char *const kinds[][2] = {
        {"Shape", "shape"}, {"Colours", "colours"}, {"Both", "both"}};
    mutation *m = &v->mutation;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (gui_toggle(kinds[i][0], strcmp(m->varied, kinds[i][1]) == 0)) {
            m->varied = kinds[i][1];
            mutate_again(v);
        }
        gui_same_line();
    }
    gui_limit_row(16 * gui_em());
    const double min = 0.01, max = 1;
    if (!gui_drag("Strength", &m->strength, 1,
                  (gui_range){.per_pixel = 0.005, .low = min, .high = max}))
        return;
    m->strength = fmin(fmax(m->strength, min), max);
    mutate_again(v);
}

static void show_controls(viewer *v)
{
    mutation *m = &v->mutation;
    gui_box box = v->layout.picture_area;
    box.height = controls_height(v);
    gui_begin_pane("mutation controls", box, false);
    gui_push_id("vary");
    show_choices(v);
    gui_pop_id();
    if (gui_button("Show others")) {
        m->rounds[v->document.history_index]++;
        mutate_again(v);
    }
    gui_same_line_if_fits("Go back");
    if (gui_button("Go back") && document_has_edit_to_undo(&v->document)) undo_or_redo(v, -1);
    gui_same_line_if_fits("Done");
    if (gui_button("Done")) m->is_open = false;
    if (m->problem[0])
        gui_alert(m->problem);
    else if (m->job.process || !m->is_current)
        gui_progress(m->job.done, "Looking for variations");
    else
        gui_hint("The scene is in the middle. Click a variation to go on from it.");
    gui_end_window();
}

void show_mutation(viewer *v)
{
    gui_begin_pane("variations", v->layout.picture_area, true);
    gui_outline_box(cell_box(v, CENTRE), GUI_AMBER, gui_em() / 8);
    for (size_t i = 0; i < VARIATIONS; i++) {
        gui_box box = cell_box(v, i < CENTRE ? i : i + 1);
        if (!v->mutation.is_current || !draw_variation(v, i, box)) {
            gui_fill_box(box, GUI_FIELD);
            continue;
        }
        char name[32];
        snprintf(name, sizeof name, "variation %zu", i + 1);
        gui_interaction input = gui_area(name, box);
        if (input.is_hovered) gui_outline_box(box, GUI_WHITE, gui_em() / 8);
        if (input.is_clicked) adopt_variation(v, i);
    }
    gui_end_window();
    show_controls(v);
}
