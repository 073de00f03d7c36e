#include "mesh_box.h"

#include "exports.h"
#include "gui_canvas.h"
#include "markers.h"

/* A face's handle has the number 2 * axis + side, where side is 0 for min and 1 for max. */
enum { FACES = 6, MIDDLE = FACES, HANDLES };

static bool is_in_use(const viewer *v)
{
    return exports_mesh(v) && v->export.mesh.bounds == FLORET_BOUNDS_BOX && !v->hides_panel &&
           !v->mutation.is_open;
}

static void place_box(floret_box *box, double3 middle, double3 half_size)
{
    double3_store(box->min, double3_subtract(middle, half_size));
    double3_store(box->max, double3_add(middle, half_size));
}

void reset_mesh_box(viewer *v)
{
    camera_view camera;
    if (!camera_view_of(v->document.scene, &camera)) return;
    double depth = v->status->centre_depth;
    if (!(depth > 0 && isfinite(depth))) depth = camera.distance;
    double half_side = 0.4 * depth * fmin(camera.tan_half_fov, 1);
    place_box(&v->export.mesh.box, double3_add(camera.eye, double3_scale(camera.forward, depth)),
              (double3){half_side, half_side, half_side});
}

static double3 handle_point(const floret_box *box, int handle)
{
    double point[3];
    double3_store(point, double3_mix(double3_from(box->min), double3_from(box->max), 0.5));
    if (handle < FACES) point[handle / 2] = (handle % 2 ? box->max : box->min)[handle / 2];
    return double3_from(point);
}

static bool project_handle(const viewer *v, const projection *view, int handle, gui_point *place)
{
    double3 offset = double3_subtract(handle_point(&v->export.mesh.box, handle), view->camera.eye);
    return project(view, offset, place) && box_holds(view->picture, *place);
}

/* Returns a corner's offset from the eye. Bits 0, 1 and 2 of `corner` choose max for x, y and z. */
static double3 corner_offset(const floret_box *box, const projection *view, int corner)
{
    double3 point = {(corner & 1 ? box->max : box->min)[0], (corner & 2 ? box->max : box->min)[1],
                     (corner & 4 ? box->max : box->min)[2]};
    return double3_subtract(point, view->camera.eye);
}

/* An edge may pass behind the eye, so it is drawn in short pieces. */
static void draw_edge(const projection *view, double3 from, double3 to)
{
    const int pieces = 16;
    for (int i = 0; i < pieces; i++) {
        gui_point start, end;
        if (project(view, double3_mix(from, to, (double)i / pieces), &start) &&
            project(view, double3_mix(from, to, (i + 1.0) / pieces), &end))
            draw_edged_line(start, end, GUI_WHITE);
    }
}

void draw_mesh_box(const viewer *v, const projection *view)
{
    static const char *const names[HANDLES] = {"-x", "+x", "-y", "+y", "-z", "+z", "middle"};
    static const uint32_t colours[] = {0xff6050ffU, 0x60d060ffU, 0x5090ffffU, GUI_WHITE};
    const floret_box *box = &v->export.mesh.box;
    if (!is_in_use(v)) return;
    for (int corner = 0; corner < 8; corner++)
        for (int step = 1; step < 8; step *= 2)
            if (!(corner & step))
                draw_edge(view, corner_offset(box, view, corner),
                          corner_offset(box, view, corner + step));
    gui_push_id("box");
    for (int handle = 0; handle < HANDLES; handle++) {
        gui_point place;
        if (!project_handle(v, view, handle, &place)) continue;
        gui_fill_polygon(place, marker_radius(), 4, GUI_SHADE);
        gui_fill_polygon(place, 0.75F * marker_radius(), 4, colours[handle / 2]);
        gui_record_place(names[handle], place);
    }
    gui_pop_id();
}

bool grab_mesh_box(viewer *v, const projection *view, gui_point pointer)
{
    if (!is_in_use(v)) return false;
    /* Where the view runs along an axis, three handles coincide, and only the middle one can follow
     * the pointer. It comes last, so a later handle wins a tie to within a pixel. */
    float nearest = grab_radius();
    for (int handle = 0; handle < HANDLES; handle++) {
        gui_point place;
        if (!project_handle(v, view, handle, &place)) continue;
        gui_point grab_offset = {place.x - pointer.x, place.y - pointer.y};
        if (hypotf(grab_offset.x, grab_offset.y) > nearest + 1) continue;
        nearest = hypotf(grab_offset.x, grab_offset.y);
        v->pointer.holds_box = true;
        v->pointer.box_handle = handle;
        v->pointer.grab_offset = grab_offset;
    }
    return v->pointer.holds_box;
}

/* Moves a face to where the line along its axis comes nearest to the pointer's ray. `offset` is
 * from the eye to the face's handle. */
static void slide_face(floret_box *box, int face, double3 offset, double3 ray)
{
    /* If the ray is more nearly parallel to the axis, one pixel would throw the face out of
     * sight. */
    const double min_sine_squared = 1e-3;
    int axis = face / 2;
    double along[3] = {0};
    along[axis] = 1;
    double3 unit_ray = double3_unit(ray), direction = double3_from(along);
    double cosine = double3_dot(direction, unit_ray), sine_squared = 1 - cosine * cosine;
    if (sine_squared < min_sine_squared) return;
    double shift =
        (cosine * double3_dot(offset, unit_ray) - double3_dot(offset, direction)) / sine_squared;
    /* The face stops short of the opposite one. */
    double3 size = double3_subtract(double3_from(box->max), double3_from(box->min));
    double min_thickness = double3_max_component(size) / 100;
    if (face % 2)
        box->max[axis] = fmax(box->max[axis] + shift, box->min[axis] + min_thickness);
    else
        box->min[axis] = fmin(box->min[axis] + shift, box->max[axis] - min_thickness);
}

void drag_mesh_box(viewer *v, const projection *view, gui_point place)
{
    floret_box *box = &v->export.mesh.box;
    int handle = v->pointer.box_handle;
    double3 held = handle_point(box, handle);
    if (handle == MIDDLE) {
        double3 half_size = double3_subtract(double3_from(box->max), held);
        place_box(box, unproject_at_depth_of(view, place, held), half_size);
    } else {
        slide_face(box, handle, double3_subtract(held, view->camera.eye), unproject(view, place));
    }
}
