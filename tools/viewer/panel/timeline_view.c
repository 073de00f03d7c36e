#include "timeline_view.h"

#include "gui_canvas.h"
#include "gui_widgets.h"
#include "key_labels.h"
#include "queries.h"
#include "timeline.h"

#include <math.h>
#include <string.h>

enum { MAX_VISIBLE_ROWS = 5, LABEL_EMS = 10 };

/* In the order of floret_ease. */
static const char *const ease_names[] = {"Smooth", "Linear", "Step", "Gentle", NULL};

/* The mapping from time to x in the window, which the ruler and all rows share. */
typedef struct time_axis {
    float left, width; /* In pixels. */
    double end;        /* The time at the right end, in seconds. */
    double fps;
} time_axis;

static float x_of(time_axis axis, double time)
{
    return axis.left + axis.width * (float)(time / axis.end);
}

/* Returns the time under the pointer, rounded to a frame of the film. */
static double time_at(time_axis axis, gui_point pointer)
{
    return round(fmax((pointer.x - axis.left) / axis.width, 0) * axis.end * axis.fps) / axis.fps;
}

/* The eye, the target and the up vector share the camera's row. */
static bool has_own_row(const floret_scene *scene, const char *key)
{
    return floret_scene_is_keyed(scene, key) && strcmp(key, "camera.eye") != 0 &&
           strcmp(key, "camera.target") != 0 && strcmp(key, "camera.up") != 0;
}

static bool has_points(const floret_scene *scene, const char *track)
{
    return floret_track_point(scene, track, 0, &(double){0}, &(floret_ease){0});
}

static size_t count_tracks(const floret_scene *scene)
{
    if (!has_points(scene, NULL)) return 0;
    size_t count = has_points(scene, FLORET_CAMERA_TRACK);
    const floret_key *key;
    for (size_t i = 0; (key = floret_scene_key(scene, i)); i++)
        count += has_own_row(scene, key->name);
    return count;
}

float timeline_height(const viewer *v)
{
    /* With several tracks, there is one more row for all values together. */
    size_t tracks = count_tracks(v->document.scene), rows = tracks + (tracks > 1);
    return 2 * gui_row_height() + gui_em() +
           fminf((float)rows, MAX_VISIBLE_ROWS) * gui_line_height();
}

static const char *selected_track(const viewer *v)
{
    return v->keyframe.track.text[0] ? v->keyframe.track.text : NULL;
}

static void show_selected_keyframe(viewer *v, floret_ease ease)
{
    floret_scene *scene = v->document.scene;
    floret_error err;
    int chosen;
    gui_same_line();
    if (gui_button("Remove"))
        after_restructuring(
            v, floret_track_remove_point(scene, selected_track(v), v->keyframe.time, &err), &err);
    gui_same_line();
    gui_limit_row(6.5F * gui_em());
    gui_push_id("ease");
    if (gui_choice("", ease_names[ease], ease_names, &chosen))
        after_restructuring(v,
                            floret_track_set_ease(scene, selected_track(v), v->keyframe.time,
                                                  (floret_ease)chosen, &err),
                            &err);
    gui_pop_id();
    gui_tooltip("How the value leaves this keyframe. Step holds it until the next one, and Gentle "
                "brings it to rest here.");
}

static void show_buttons(viewer *v)
{
    const floret_scene *scene = v->document.scene;
    floret_ease ease = FLORET_EASE_SMOOTH;
    v->keyframe.is_set = v->keyframe.is_set && v->keyframe.time == scene_number(scene, "time") &&
                         ease_at(scene, selected_track(v), v->keyframe.time, &ease);
    if (gui_button(v->is_playing ? "Stop" : "Play")) toggle_play(v);
    gui_same_line();
    if (gui_button(v->keyframe.is_set ? "Update" : "Add keyframe")) add_keyframe(v);
    gui_tooltip("A keyframe holds the camera, and each value that you have changed since the time "
                "last moved. At the last one, a new one goes two seconds later.");
    if (v->keyframe.is_set) show_selected_keyframe(v, ease);
    if (floret_track_point(scene, FLORET_CAMERA_TRACK, 1, &(double){0}, &ease)) {
        gui_same_line();
        if (gui_button("Gentle ends")) ease_camera_ends(v);
        gui_tooltip("The camera starts and stops gently");
    }
    for (size_t i = 0; v->camera_path.is_known && i < PATH_SEGMENTS; i++) {
        if (!v->camera_path.points[i].enters_solid) continue;
        char text[64];
        snprintf(text, sizeof text, "In the solid at %.1f s", v->camera_path.points[i].time);
        gui_same_line();
        gui_unwrapped_alert(text);
        gui_tooltip("The camera enters the solid where its row and its path are red");
        break;
    }
}

static void draw_playhead(const viewer *v, time_axis axis, gui_box row)
{
    float x = x_of(axis, scene_number(v->document.scene, "time"));
    gui_draw_line((gui_point){x, row.y}, (gui_point){x, row.y + row.height}, GUI_AMBER,
                  gui_em() / 8);
}

/* The ticks are one, two or five times a power of ten seconds apart. */
static void draw_ticks(time_axis axis, gui_box ruler)
{
    double min_step = 4 * gui_em() / axis.width * axis.end, step = pow(10, floor(log10(min_step)));
    step *= min_step > 5 * step ? 10 : min_step > 2 * step ? 5 : 2;
    for (int i = 0; i * step < axis.end; i++) {
        float x = x_of(axis, i * step), gap = gui_em() / 4;
        char text[32];
        snprintf(text, sizeof text, "%g", i * step);
        gui_draw_line((gui_point){x, ruler.y}, (gui_point){x, ruler.y + ruler.height}, GUI_DIM,
                      gui_em() / 15);
        gui_draw_text((gui_box){x + gap, ruler.y, axis.left + axis.width - x - gap, ruler.height},
                      text, GUI_DIM);
    }
}

static void show_ruler(viewer *v, time_axis axis)
{
    const floret_scene *scene = v->document.scene;
    gui_box line = gui_reserve(0, 1.3F * gui_em()),
            ruler = {axis.left, line.y, axis.width, line.height};
    gui_interaction input = gui_area("ruler", ruler);
    if (input.is_held && time_at(axis, input.pointer) != scene_number(scene, "time"))
        go_to_time(v, time_at(axis, input.pointer));
    char text[64];
    snprintf(text, sizeof text, "%.2f of %.2f s", scene_number(scene, "time"),
             floret_scene_duration(scene));
    gui_box label = {line.x, line.y, axis.left - line.x, line.height};
    if (gui_text_width(text) > label.width)
        snprintf(text, sizeof text, "%.2f s", scene_number(scene, "time"));
    gui_draw_text(label, text, GUI_WHITE);
    gui_fill_box(ruler, GUI_FIELD);
    draw_ticks(axis, ruler);
    draw_playhead(v, axis, ruler);
}

static void draw_times_in_solid(const camera_path *path, time_axis axis, gui_box row)
{
    for (size_t i = 0; path->is_known && i < PATH_SEGMENTS; i++) {
        float from = x_of(axis, path->points[i].time), to = x_of(axis, path->points[i + 1].time);
        if (path->points[i].enters_solid)
            gui_fill_box((gui_box){from, row.y, fmaxf(to - from, 1), row.height}, GUI_RED);
    }
}

/* A point stays between its neighbours, so it keeps its index while it is held. */
static void drag_point(viewer *v, const char *track, size_t index, double to)
{
    floret_scene *scene = v->document.scene;
    double neighbour;
    floret_ease ease;
    if (to == v->keyframe.time) return;
    if (index > 0 && floret_track_point(scene, track, index - 1, &neighbour, &ease) &&
        to <= neighbour)
        return;
    if (floret_track_point(scene, track, index + 1, &neighbour, &ease) && to >= neighbour) return;
    floret_error err;
    bool ok = floret_track_move_point(scene, track, v->keyframe.time, to, &err);
    after_restructuring(v, ok, &err);
    if (!ok) return;
    v->keyframe.time = to;
    go_to_time(v, to);
}

/* Shows a track's keyframes. `name` is the track's, or empty for all keys. The number of sides of a
 * keyframe's symbol shows its ease. */
static void show_points(viewer *v, const char *name, time_axis axis, gui_box row)
{
    static const int sides[] = {[FLORET_EASE_SMOOTH] = 4,
                                [FLORET_EASE_LINEAR] = 3,
                                [FLORET_EASE_STEP] = 6,
                                [FLORET_EASE_GENTLE] = 0};
    const char *track = name[0] ? name : NULL;
    float radius = 0.45F * gui_em();
    double time;
    floret_ease ease;
    for (size_t i = 0; floret_track_point(v->document.scene, track, i, &time, &ease); i++) {
        gui_point centre = {x_of(axis, time), row.y + row.height / 2};
        char label[32];
        snprintf(label, sizeof label, "keyframe %zu", i + 1);
        gui_interaction input =
            gui_area(label, (gui_box){centre.x - radius, row.y, 2 * radius, row.height});
        gui_tooltip(ease_names[ease]);
        if (input.is_pressed) {
            v->keyframe = (keyframe_selection){.is_set = true, .time = time};
            snprintf(v->keyframe.track.text, sizeof v->keyframe.track.text, "%s", name);
            v->is_playing = false;
            go_to_time(v, time);
        }
        if (input.is_dragged) drag_point(v, track, i, time_at(axis, input.pointer));
        bool is_chosen = v->keyframe.is_set && v->keyframe.time == time &&
                         strcmp(v->keyframe.track.text, name) == 0;
        gui_fill_polygon(centre, radius, sides[ease], is_chosen ? GUI_AMBER : GUI_WHITE);
    }
}

static void show_row(viewer *v, const char *track, const char *title, time_axis axis)
{
    gui_box line = gui_reserve(0, gui_em()), row = {axis.left, line.y, axis.width, line.height};
    gui_draw_text((gui_box){line.x, line.y, axis.left - line.x - gui_em() / 2, line.height}, title,
                  GUI_DIM);
    gui_fill_box(row, GUI_FIELD);
    if (strcmp(track, FLORET_CAMERA_TRACK) == 0) draw_times_in_solid(&v->camera_path, axis, row);
    draw_playhead(v, axis, row);
    gui_push_id(track[0] ? track : "all");
    show_points(v, track, axis, row);
    gui_pop_id();
}

static void show_rows(viewer *v, time_axis axis)
{
    const floret_scene *scene = v->document.scene;
    if (count_tracks(scene) > 1) show_row(v, "", "All values", axis);
    if (has_points(scene, FLORET_CAMERA_TRACK)) show_row(v, FLORET_CAMERA_TRACK, "Camera", axis);
    const floret_key *key;
    for (size_t i = 0; (key = floret_scene_key(scene, i)); i++) {
        if (!has_own_row(scene, key->name)) continue;
        selection owner;
        const key_label *label = label_of(scene, key->name, &owner);
        char title[2 * sizeof(key_name)];
        snprintf(title, sizeof title, "%s: %s", title_of(scene, owner),
                 label_text(label, key->name).text);
        show_row(v, key->name, title, axis);
    }
}

void show_timeline(viewer *v)
{
    const floret_scene *scene = v->document.scene;
    /* The ruler has room for later keyframes, and keeps still under a drag. */
    if (!gui_is_in_use() || v->ruler_end == 0)
        v->ruler_end = fmax(floret_scene_duration(scene) * 1.25, 8);
    gui_begin_pane("timeline", v->layout.timeline, false);
    show_buttons(v);
    gui_box room = gui_available_box();
    float labels = fminf(LABEL_EMS * gui_em(), room.width / 3), scroll_bar = 1.2F * gui_em();
    time_axis axis = {.left = room.x + labels,
                      .width = fmaxf(room.width - labels - scroll_bar, 1),
                      .end = v->ruler_end,
                      .fps = scene_number(scene, "animation.fps")};
    show_ruler(v, axis);
    gui_begin_scrolling("rows", 0, 0, false);
    if (has_points(scene, NULL)) show_rows(v, axis);
    gui_end_scrolling();
    gui_end_window();
}
