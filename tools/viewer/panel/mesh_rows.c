#include "mesh_rows.h"

#include "gui_widgets.h"
#include "mesh_box.h"

static void show_bounds(viewer *v)
{
    static const char *const names[] = {[FLORET_BOUNDS_AUTO] = "Automatic",
                                        [FLORET_BOUNDS_WHOLE] = "The whole object",
                                        [FLORET_BOUNDS_VIEW] = "What the view shows",
                                        [FLORET_BOUNDS_BOX] = "A box",
                                        NULL};
    mesh_choices *c = &v->export.mesh;
    int chosen;
    if (gui_choice("Part", names[c->bounds], names, &chosen)) {
        c->bounds = (floret_bounds)chosen;
        if (c->box.min[0] == c->box.max[0]) reset_mesh_box(v);
    }
    if (c->bounds != FLORET_BOUNDS_BOX) return;
    gui_range range = {.per_pixel = view_height(v->document.scene) / 500};
    gui_drag("From", c->box.min, 3, range);
    gui_drag("To", c->box.max, 3, range);
    if (gui_row_button(" ", "Put it in the view")) reset_mesh_box(v);
    gui_hint("Drag the box's faces by their coloured handles, and the whole box by the white one.");
}

static void show_printing(mesh_choices *c)
{
    gui_switch("For printing", &c->is_for_printing);
    if (!c->is_for_printing) return;
    gui_drag("Size in mm", &c->size_mm, 1, (gui_range){.per_pixel = 0.5, .low = 1, .high = 500});
    gui_tooltip("The length of the longest side");
    gui_drag("Thickness in mm", &c->thickness_mm, 1,
             (gui_range){.per_pixel = 0.01, .high = c->size_mm / 10});
    gui_tooltip("The surface grows by half of this, so that nothing is thinner");
    gui_drag("Dust in %", &c->dust_percent, 1, (gui_range){.per_pixel = 0.1, .high = 100});
    gui_tooltip("A part is dropped if it has less than this of the largest one's volume");
    gui_switch("Fill hollows", &c->fills_hollows);
}

void show_mesh_rows(viewer *v)
{
    mesh_choices *c = &v->export.mesh;
    gui_drag(
        "Resolution", &c->resolution, 1,
        (gui_range){
            .per_pixel = 4, .low = FLORET_MIN_MESH_RESOLUTION, .high = 2048, .is_whole = true});
    gui_tooltip("Cells along the longest side. Twice as many give four to six times the triangles");
    show_bounds(v);
    gui_switch("Reduce", &c->is_reduced);
    if (c->is_reduced)
        gui_drag("Triangles", &c->triangles, 1,
                 (gui_range){.per_pixel = 5000, .low = 1000, .high = 5e6, .is_whole = true});
    show_printing(c);
}
