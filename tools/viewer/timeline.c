/* Keyframes: adding, moving, scrubbing and playing. */
#include "viewer.h"

enum { MAX_MARKS = 512 };

static const double seconds_to_next_key = 2;

static void remember_values(viewer *v)
{
    floret_scene_destroy(&v->before_key);
    v->before_key = floret_scene_copy(v->document.scene, NULL);
}

void go_to_time(viewer *v, double time)
{
    floret_scene_set_numbers(v->document.scene, "time", &time, 1, NULL);
    remember_values(v);
}

/* On or past the last key, the next one goes a little later. So fly, press, fly, press makes a
 * film. */
void add_keyframe(viewer *v)
{
    floret_scene *scene = v->document.scene;
    double time = fmax(scene_number(scene, "time"), 0), last = -1;
    for (size_t i = 0; floret_scene_keyframe(scene, i, &last); i++)
        continue;
    if (time == last && v->held_keyframe < 0) time += seconds_to_next_key;
    floret_error err;
    bool ok = floret_scene_add_keyframe(scene, time, v->before_key, &err);
    after_restructuring(v, ok, &err);
    if (!ok) return;
    go_to_time(v, time);
    v->held_keyframe = -1;
    show_note(v, "Keyframe at %.2f s", time);
}

void toggle_play(viewer *v)
{
    v->is_playing = !v->is_playing;
}

void play(viewer *v, double seconds)
{
    double duration = floret_scene_duration(v->document.scene),
           time = scene_number(v->document.scene, "time") + seconds;
    go_to_time(v, duration > 0 && time > duration ? 0 : time);
}

static void drag_keyframe(viewer *v, const double *times, int count, double time)
{
    int held = v->held_keyframe;
    double frame = 1 / scene_number(v->document.scene, "animation.fps");
    if ((held > 0 && time < times[held - 1] + frame / 2) ||
        (held + 1 < count && time > times[held + 1] - frame / 2))
        return;
    floret_error err;
    after_restructuring(v, floret_scene_move_keyframe(v->document.scene, (size_t)held, time, &err),
                        &err);
    go_to_time(v, time);
}

void show_timeline(viewer *v)
{
    floret_scene *scene = v->document.scene;
    double times[MAX_MARKS], time = scene_number(scene, "time"),
                             fps = scene_number(scene, "animation.fps");
    int count = 0, held_before = v->held_keyframe;
    while (count < MAX_MARKS && floret_scene_keyframe(scene, (size_t)count, &times[count]))
        count++;
    if (!gui_is_in_use() || v->ruler_end == 0)
        v->ruler_end = fmax(floret_scene_duration(scene) * 1.25, 8);
    gui_text("%.2f s of %.2f s, frame %.0f", time, floret_scene_duration(scene), time * fps);
    bool is_dragged = gui_timeline(times, count, v->ruler_end, &time, &v->held_keyframe);
    if (v->held_keyframe >= count) v->held_keyframe = -1;
    if (is_dragged && v->held_keyframe >= 0)
        drag_keyframe(v, times, count, round(time * fps) / fps);
    else if (is_dragged)
        go_to_time(v, round(time * fps) / fps);
    else if (v->held_keyframe >= 0 && v->held_keyframe != held_before)
        go_to_time(v, times[v->held_keyframe]);
    if (gui_button(v->is_playing ? "Stop" : "Play")) toggle_play(v);
    gui_same_line();
    if (gui_button(v->held_keyframe >= 0 ? "Replace key" : "Add key")) add_keyframe(v);
    gui_same_line();
    floret_error err;
    if (gui_button("Remove key") && v->held_keyframe >= 0) {
        after_restructuring(v, floret_scene_remove_keyframe(scene, (size_t)v->held_keyframe, &err),
                            &err);
        v->held_keyframe = -1;
    }
    gui_text(
        "A key holds the camera, and each value that you have changed since the time last moved. "
        "Export to an .mp4 or .webm name for the film.");
}
