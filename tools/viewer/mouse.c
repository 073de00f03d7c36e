#include "mouse.h"

#include "input.h"
#include "markers.h"
#include "mesh_box.h"
#include "placing.h"
#include "queries.h"

/* The GPU's report of what lies under the pointer is up to this many frames old. */
enum { FRAMES_TO_PICK = 3 };

/* SDL's events count in points, which may be several pixels each. */
static gui_point in_pixels(const viewer *v, int x, int y)
{
    int points;
    SDL_GetWindowSize(v->window, &points, NULL);
    float ratio = (float)v->settings.width / (float)fmax(points, 1);
    return (gui_point){(float)x * ratio, (float)y * ratio};
}

/* Takes hold of a handle of the mesh box, or else of a marker, if one is under the pointer. */
static void grab_handle(viewer *v, gui_point pointer)
{
    projection view;
    if (!projection_of(v->document.scene, v->layout.picture, &view)) return;
    if (!grab_mesh_box(v, &view, pointer)) grab_marker(v, &view, pointer);
}

static bool holds_handle(const pointer_state *p)
{
    return p->holds_box || p->held_key.text[0] != '\0';
}

static void drag_handle(viewer *v, gui_point pointer)
{
    projection view;
    if (!projection_of(v->document.scene, v->layout.picture, &view)) return;
    gui_point place = {pointer.x + v->pointer.grab_offset.x, pointer.y + v->pointer.grab_offset.y};
    if (v->pointer.holds_box)
        drag_mesh_box(v, &view, place);
    else
        drag_marker(v, &view, place);
}

static void focus_on_pointer(viewer *v)
{
    floret_scene *scene = v->document.scene;
    if (!focus_on(scene, v->status->pointed_at)) return;
    after_edit(v, true, NULL);
    if (scene_number(scene, "camera.aperture") == 0)
        show_note(&v->messages, "Focused. Raise the camera's aperture to see it.");
}

static void press_button(viewer *v, const SDL_MouseButtonEvent *click)
{
    floret_scene *scene = v->document.scene;
    gui_point at = in_pixels(v, click->x, click->y);
    bool is_left = click->button == SDL_BUTTON_LEFT;
    if (is_left && is_control_held(v->modifiers)) {
        focus_on_pointer(v);
    } else if (is_left && click->clicks == 2) {
        if (centre_on(scene, v->status->pointed_at)) after_moving(v);
    } else {
        v->pointer = (pointer_state){.button = click->button, .pressed_at = at};
        if (is_left && v->placing.kind == PLACING_NOTHING) grab_handle(v, at);
    }
}

static void release_button(viewer *v)
{
    pointer_state *p = &v->pointer;
    bool is_click = p->button == SDL_BUTTON_LEFT && !p->is_dragging && !holds_handle(p);
    if (is_click && box_holds(v->layout.picture, p->pressed_at)) p->frames_to_pick = FRAMES_TO_PICK;
    p->button = 0;
}

static void steer(viewer *v, gui_point travel)
{
    floret_scene *scene = v->document.scene;
    double x = travel.x / v->layout.picture.height, y = travel.y / v->layout.picture.height;
    double fov = scene_number(scene, "camera.fov") * M_PI / 180;
    /* These are the angles for a drag across the picture's height, in radians. */
    const double orbit = 3, look = 1.5 * fov;
    if (v->pointer.button == SDL_BUTTON_LEFT)
        turn_camera(scene, orbit * x, -orbit * y, true);
    else if (v->pointer.button == SDL_BUTTON_RIGHT)
        turn_camera(scene, look * x, -look * y, false);
    else
        pan_camera(scene, v->status, -x, y);
    after_moving(v);
}

static void move_mouse(viewer *v, const SDL_MouseMotionEvent *motion)
{
    pointer_state *p = &v->pointer;
    gui_point at = in_pixels(v, motion->x, motion->y);
    /* While a click waits, the GPU goes on picking at the place of that click. */
    if (p->frames_to_pick == 0) {
        v->frame.pointer[0] = at.x;
        v->frame.pointer[1] = at.y;
    }
    if (!p->button) return;
    /* A hand moves a little even in a click. */
    p->is_dragging |= hypotf(at.x - p->pressed_at.x, at.y - p->pressed_at.y) > 0.25F * gui_em();
    if (!p->is_dragging) return;
    if (holds_handle(p))
        drag_handle(v, at);
    else
        steer(v, in_pixels(v, motion->xrel, motion->yrel));
}

/* Sets a shader's iMouse, as shares of the picture's size. As on Shadertoy, xy is where the button
 * was last held, and zw is where it went down. z is negative once the button is released, and w is
 * negative after the press itself. */
static void move_shader_mouse(viewer *v, const SDL_Event *event)
{
    pointer_state *p = &v->pointer;
    bool is_motion = event->type == SDL_MOUSEMOTION;
    bool is_press = event->type == SDL_MOUSEBUTTONDOWN && !gui_wants_mouse();
    if (!is_press && !(p->button && (is_motion || event->type == SDL_MOUSEBUTTONUP))) return;
    gui_point at = is_motion ? in_pixels(v, event->motion.x, event->motion.y)
                             : in_pixels(v, event->button.x, event->button.y);
    if (is_press) *p = (pointer_state){.button = event->button.button, .pressed_at = at};
    if (event->type == SDL_MOUSEBUTTONUP) p->button = 0;
    gui_box view = v->layout.picture;
    double mouse[4] = {(at.x - view.x) / view.width, 1 - (at.y - view.y) / view.height,
                       (p->pressed_at.x - view.x) / view.width * (p->button ? 1.0 : -1.0),
                       (1 - (p->pressed_at.y - view.y) / view.height) * (is_press ? 1.0 : -1.0)};
    /* A shader that never reads iMouse has no such key. */
    if (floret_scene_set_numbers(v->document.scene, "params.relative_mouse", mouse, 4, NULL))
        after_moving(v);
}

void handle_mouse(viewer *v, const SDL_Event *event)
{
    if (floret_scene_is_as_written(v->document.scene)) {
        move_shader_mouse(v, event);
        return;
    }
    if (event->type == SDL_MOUSEBUTTONDOWN && !gui_wants_mouse()) press_button(v, &event->button);
    if (event->type == SDL_MOUSEBUTTONUP) release_button(v);
    if (event->type == SDL_MOUSEMOTION) move_mouse(v, &event->motion);
    if (event->type == SDL_MOUSEWHEEL && !gui_wants_mouse())
        start_approach(&v->navigator, v->document.scene, v->status->pointed_at, event->wheel.y);
}

/* Returns the clicked point in world space. Over the sky, it is as far ahead as the camera's
 * target. */
static double3 clicked_point(const viewer *v)
{
    projection view;
    if (isfinite(v->status->pointed_at[0]) ||
        !projection_of(v->document.scene, v->layout.picture, &view))
        return double3_from(v->status->pointed_at);
    return double3_add(view.camera.eye, double3_scale(unproject(&view, v->pointer.pressed_at),
                                                      view.camera.distance));
}

bool finish_click(viewer *v)
{
    if (v->pointer.frames_to_pick == 0) return false;
    if (--v->pointer.frames_to_pick > 0) return true;
    int32_t object = v->status->pointed_object;
    if (v->placing.kind != PLACING_NOTHING)
        place_at(v, clicked_point(v));
    else if (object > 0)
        select_part(v, item_selection(FLORET_LIST_OBJECTS, (size_t)object - 1));
    else
        select_part(v, (selection){.part = object < 0 ? PART_GROUND : PART_SKY});
    return true;
}
