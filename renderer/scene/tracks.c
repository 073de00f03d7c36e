/* Editing the keyframes of one key, or of the camera. A keyframe has one time and one ease for all
 * its values, so those of the track are first split off into a keyframe of their own. */
#include "platform/number.h"
#include "scene/scene.h"

static bool is_camera(const char *track)
{
    return track && strcmp(track, FLORET_CAMERA_TRACK) == 0;
}

static bool is_in_track(const floret_scene *scene, const char *track, const char *key)
{
    if (!track) return true;
    int index = scene_find_key(scene, key, NULL);
    return is_camera(track) ? is_pose_key(index) : index == scene_find_key(scene, track, NULL);
}

/* Returns the points of a track as floret.h names it, or NULL if it has none. */
static const key_track *track_named(const floret_scene *scene, const char *track)
{
    const animation *a = scene->animation;
    if (!a) return NULL;
    if (!track) return &a->all;
    if (is_camera(track)) return &a->camera;
    return animation_track(a, scene_find_key(scene, track, NULL));
}

bool floret_track_point(const floret_scene *scene, const char *track, size_t index, double *time,
                        floret_ease *ease)
{
    const key_track *points = track_named(scene, track);
    if (!points || index >= points->count) return false;
    *time = points->items[index].time;
    *ease = points->items[index].ease;
    return true;
}

/* Takes the track's values at that time out of the keyframes, and returns new keyframes that hold
 * them. */
static json_t *split_off(const floret_scene *scene, json_t *keyframes, const char *track,
                         double time)
{
    json_t *taken = json_array();
    for (size_t i = 0; i < json_array_size(keyframes); i++) {
        json_t *keyframe = json_array_get(keyframes, i);
        if (json_number_value(json_object_get(keyframe, "time")) != time) continue;
        json_t *set = json_object_get(keyframe, "set"), *own = json_object(), *value;
        const char *key;
        void *next;
        json_object_foreach_safe(set, next, key, value)
        {
            if (!is_in_track(scene, track, key)) continue;
            json_object_set(own, key, value);
            json_object_del(set, key);
        }
        if (json_object_size(own) > 0 || !track) {
            json_array_append_new(taken, json_pack("{sf sO sO}", "time", time, "ease",
                                                   json_object_get(keyframe, "ease"), "set", own));
            if (json_object_size(set) == 0) json_array_remove(keyframes, i--);
        }
        json_decref(own);
    }
    return taken;
}

/* Sets the point's `member`, "time" or "ease", to `value`, which this releases. With a NULL member
 * it removes the point. */
static bool edit_point(floret_scene *scene, const char *track, double time, const char *member,
                       json_t *value, floret_error *err)
{
    json_t *keyframes = animation_copy_keyframes(scene->animation);
    json_t *taken = split_off(scene, keyframes, track, time);
    for (size_t i = 0; member && i < json_array_size(taken); i++) {
        json_object_set(json_array_get(taken, i), member, value);
        json_array_append(keyframes, json_array_get(taken, i));
    }
    bool ok = json_array_size(taken) > 0 ||
              REFUSE(err, "%s has no keyframe at %s s", track ? track : "the scene",
                     number_format(time).digits);
    if (ok) ok = animation_replace(scene, keyframes, err);
    json_decref(keyframes);
    json_decref(taken);
    json_decref(value);
    return ok;
}

bool floret_track_move_point(floret_scene *scene, const char *track, double time, double new_time,
                             floret_error *err)
{
    double other;
    for (size_t i = 0; floret_track_point(scene, track, i, &other, &(floret_ease){0}); i++)
        if (other == new_time && other != time)
            return REFUSE(err, "there is a keyframe at %s s already", number_format(other).digits);
    return edit_point(scene, track, time, "time", keyframe_time_json(new_time), err);
}

bool floret_track_set_ease(floret_scene *scene, const char *track, double time, floret_ease ease,
                           floret_error *err)
{
    if ((unsigned)ease > FLORET_EASE_GENTLE)
        return REFUSE(err, "there is no ease %u", (unsigned)ease);
    return edit_point(scene, track, time, "ease", json_string(ease_names[ease]), err);
}

bool floret_track_remove_point(floret_scene *scene, const char *track, double time,
                               floret_error *err)
{
    return edit_point(scene, track, time, NULL, NULL, err);
}
