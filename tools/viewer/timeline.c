#include "timeline.h"

#include "messages.h"
#include "queries.h"

#include <floret.h>
#include <math.h>

static const double seconds_to_next_key = 2;

static void remember_values(viewer *v)
{
    floret_scene_destroy(&v->before_keyframe);
    v->before_keyframe = floret_scene_copy(v->document.scene, NULL);
}

void go_to_time(viewer *v, double time)
{
    floret_scene_set_numbers(v->document.scene, "time", &time, 1, NULL);
    remember_values(v);
}

/* At the time of the last keyframe, the new one goes a little later instead of replacing it. So
 * the user can make a film by flying and adding keyframes in turn. */
void add_keyframe(viewer *v)
{
    floret_scene *scene = v->document.scene;
    double time = fmax(scene_number(scene, "time"), 0), last = -1;
    for (size_t i = 0; floret_scene_keyframe(scene, i, &last); i++)
        continue;
    if (time == last && v->held_keyframe < 0) time += seconds_to_next_key;
    floret_error err;
    bool ok = floret_scene_add_keyframe(scene, time, v->before_keyframe, &err);
    after_restructuring(v, ok, &err);
    if (!ok) return;
    go_to_time(v, time);
    v->held_keyframe = -1;
    show_note(&v->messages, "Keyframe at %.2f s", time);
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
