#include "timeline.h"

#include "messages.h"
#include "queries.h"

#include <floret.h>
#include <math.h>

static const double seconds_to_next_key = 2;

void remember_values(viewer *v)
{
    floret_scene_destroy(&v->before_keyframe);
    v->before_keyframe = floret_scene_copy(v->document.scene, NULL);
}

void go_to_time(viewer *v, double time)
{
    floret_scene_set_numbers(v->document.scene, "time", &time, 1, NULL);
    remember_values(v);
}

bool ease_at(const floret_scene *scene, const char *track, double time, floret_ease *ease)
{
    double found;
    for (size_t i = 0; floret_track_point(scene, track, i, &found, ease); i++)
        if (found == time) return true;
    return false;
}

/* Replacing a keyframe resets its ease to smooth in every track. This restores the ease that one
 * track had in `before`. */
static void keep_ease(floret_scene *scene, const floret_scene *before, const char *track,
                      double time)
{
    floret_ease old, now;
    if (ease_at(before, track, time, &old) && ease_at(scene, track, time, &now) && old != now)
        floret_track_set_ease(scene, track, time, old, NULL);
}

static void keep_eases(floret_scene *scene, const floret_scene *before, double time)
{
    keep_ease(scene, before, FLORET_CAMERA_TRACK, time);
    const floret_key *key;
    for (size_t i = 0; (key = floret_scene_key(scene, i)); i++)
        keep_ease(scene, before, key->name, time);
}

/* At the time of the last keyframe, the new one goes a little later instead of replacing it. So
 * the user can make a film by flying and adding keyframes in turn. */
void add_keyframe(viewer *v)
{
    floret_scene *scene = v->document.scene;
    double time = fmax(scene_number(scene, "time"), 0), last = -1;
    for (size_t i = 0; floret_scene_keyframe(scene, i, &last); i++)
        continue;
    if (time == last && !v->keyframe.is_set) time += seconds_to_next_key;
    floret_error err;
    floret_scene *before = floret_scene_copy(scene, &err);
    bool ok = before && floret_scene_add_keyframe(scene, time, v->before_keyframe, &err);
    if (ok) keep_eases(scene, before, time);
    floret_scene_destroy(&before);
    after_restructuring(v, ok, &err);
    if (!ok) return;
    go_to_time(v, time);
    v->keyframe.is_set = false;
    show_note(&v->messages, "Keyframe at %.2f s", time);
}

void ease_camera_ends(viewer *v)
{
    floret_scene *scene = v->document.scene;
    double first = 0, last = 0;
    floret_ease ease;
    floret_track_point(scene, FLORET_CAMERA_TRACK, 0, &first, &ease);
    for (size_t i = 0; floret_track_point(scene, FLORET_CAMERA_TRACK, i, &last, &ease); i++)
        continue;
    if (first == last) {
        show_note(&v->messages, "The camera needs two keyframes first");
        return;
    }
    floret_error err;
    bool ok = floret_track_set_ease(scene, FLORET_CAMERA_TRACK, first, FLORET_EASE_GENTLE, &err);
    if (ok) ok = floret_track_set_ease(scene, FLORET_CAMERA_TRACK, last, FLORET_EASE_GENTLE, &err);
    after_restructuring(v, ok, &err);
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
