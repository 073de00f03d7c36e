#include "overlay.h"

#include "gui_canvas.h"
#include "markers.h"
#include "mesh_box.h"

static void draw_thirds(gui_box box)
{
    const uint32_t faint_white = 0xffffff80U;
    for (int i = 1; i <= 2; i++) {
        float x = box.x + box.width * (float)i / 3, y = box.y + box.height * (float)i / 3;
        gui_draw_line((gui_point){x, box.y}, (gui_point){x, box.y + box.height}, faint_white,
                      gui_em() / 15);
        gui_draw_line((gui_point){box.x, y}, (gui_point){box.x + box.width, y}, faint_white,
                      gui_em() / 15);
    }
}

static void draw_camera_path(const viewer *v, const projection *view)
{
    const path_point *points = v->camera_path.points;
    for (size_t i = 0; i < PATH_SEGMENTS; i++) {
        gui_point from, to;
        if (!project(view, double3_subtract(points[i].eye, view->camera.eye), &from)) continue;
        if (!project(view, double3_subtract(points[i + 1].eye, view->camera.eye), &to)) continue;
        draw_edged_line(from, to, points[i].enters_solid ? GUI_RED : GUI_AMBER);
        if (points[i].enters_solid) gui_fill_polygon(from, gui_em() / 4, 0, GUI_RED);
    }
}

void draw_overlay(const viewer *v)
{
    gui_box box = v->layout.picture;
    gui_begin_overlay(box);
    if (v->compares) {
        float x = box.x + (float)v->frame.wipe * box.width;
        draw_edged_line((gui_point){x, box.y}, (gui_point){x, box.y + box.height}, GUI_WHITE);
    }
    projection view;
    if (!v->hides_panel && !v->mutation.is_open && projection_of(v->document.scene, box, &view)) {
        if (v->shows_thirds) draw_thirds(box);
        if (v->shows_camera_path && v->camera_path.is_known && !v->is_playing)
            draw_camera_path(v, &view);
        draw_markers(v, &view);
        draw_mesh_box(v, &view);
    }
    gui_end_overlay();
}
