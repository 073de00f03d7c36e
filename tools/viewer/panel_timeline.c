#include "panel_timeline.h"

#include "gui.h"
#include "queries.h"
#include "timeline.h"

#include <floret.h>
#include <math.h>

enum { MAX_MARKS = 512 };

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
    gui_unwrapped_text("%.2f s of %.2f s, frame %.0f", time, floret_scene_duration(scene),
                       time * fps);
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
