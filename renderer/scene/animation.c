/* Reading and editing keyframes. */
#include "platform/number.h"
#include "scene/key_set.h"

#include <stdlib.h>

const char *const ease_names[] = {"smooth", "linear", "step", "gentle", NULL};

static double time_of(const json_t *keyframe)
{
    return json_number_value(json_object_get(keyframe, "time"));
}

typedef struct keyframe_place {
    double time;
    size_t index; /* in the file's list */
} keyframe_place;

/* Keyframes of one time stay in the file's order, because the first gives the camera its ease. */
static int earlier_first(const void *first, const void *second)
{
    const keyframe_place *a = first, *b = second;
    if (a->time != b->time) return a->time > b->time ? 1 : -1;
    return (a->index > b->index) - (a->index < b->index);
}

bool animation_can_key(const floret_scene *scene, int index)
{
    /* The last fixed keys are the time and those that start with "animation.". */
    bool steers_animation = index >= KEY_TIME && index < KEY_COUNT;
    return scene_key_at(scene, index)->components > 0 && !steers_animation;
}

static bool ends_at(const key_track *track, double time)
{
    return track->count > 0 && ARRAY_LAST(track).time == time;
}

static bool add_point(animation *a, const floret_scene *scene, const char *key, const json_t *json,
                      track_point point, floret_error *err)
{
    int index = scene_find_key(scene, key, err);
    if (index < 0) return false;
    if (!animation_can_key(scene, index)) return REFUSE(err, "%s cannot be keyed", key);
    key_value value = {0};
    if (!value_from_json(scene_key_at(scene, index), json, &value, err)) {
        error_prefix(err, "%s", key);
        return false;
    }
    /* Keyframes arrive in order of time, so only a track's last point can have this time. */
    if (ends_at(&a->tracks[index], point.time)) return REFUSE(err, "%s is keyed twice", key);
    memcpy(point.numbers, value.numbers, sizeof point.numbers);
    ARRAY_PUSH(&a->tracks[index], point);
    if (is_pose_key(index) && !ends_at(&a->camera, point.time)) ARRAY_PUSH(&a->camera, point);
    if (a->tracks[index].failed || a->camera.failed) return OUT_OF_MEMORY(err);
    return true;
}

static bool add_keyframe(animation *a, const floret_scene *scene, json_t *keyframe,
                         floret_error *err)
{
    static const char *const members[] = {"time", "set", "ease", NULL};
    const char *name;
    json_t *value;
    json_object_foreach(keyframe, name, value)
    {
        if (floret_find_name(name, members, "member", err) < 0) return false;
    }
    a->end = time_of(keyframe);
    if (!json_is_number(json_object_get(keyframe, "time")) || a->end < 0 || a->end > 1e6)
        return REFUSE(err, "expected { \"time\": 0 to 1000000 seconds, \"set\": { ... } }");
    const json_t *how = json_object_get(keyframe, "ease");
    int index = how ? floret_find_name(json_is_string(how) ? json_string_value(how) : "",
                                       ease_names, "ease", err)
                    : FLORET_EASE_SMOOTH;
    json_t *set = index < 0 ? NULL : key_set_flatten(json_object_get(keyframe, "set"), err);
    if (!set) return false;
    json_t *kept = json_pack("{sf ss so}", "time", a->end, "ease", ease_names[index], "set", set);
    if (json_array_append_new(a->keyframes, kept) != 0) return OUT_OF_MEMORY(err);
    track_point point = {.time = a->end,
                         .ease = (floret_ease)index,
                         .keyframe = (uint32_t)json_array_size(a->keyframes) - 1};
    if (!ends_at(&a->all, point.time)) ARRAY_PUSH(&a->all, point);
    if (a->all.failed) return OUT_OF_MEMORY(err);
    json_object_foreach(set, name, value)
    {
        if (!add_point(a, scene, name, value, point, err)) return false;
    }
    return true;
}

/* Adds the keyframes of a list to an empty animation, in order of time. */
static bool add_keyframes(animation *a, const floret_scene *scene, json_t *keyframes,
                          floret_error *err)
{
    size_t count = json_array_size(keyframes);
    keyframe_place *sorted = allocate(count, sizeof *sorted, err);
    if (!sorted) return false;
    for (size_t i = 0; i < count; i++)
        sorted[i] = (keyframe_place){.time = time_of(json_array_get(keyframes, i)), .index = i};
    qsort(sorted, count, sizeof *sorted, earlier_first);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = add_keyframe(a, scene, json_array_get(keyframes, sorted[i].index), err);
        if (!ok)
            error_prefix(err, "animation.keys at time %s", number_format(sorted[i].time).digits);
    }
    free(sorted);
    return ok;
}

bool animation_replace(floret_scene *scene, json_t *keyframes, floret_error *err)
{
    size_t count = json_array_size(keyframes), track_count = (size_t)scene_key_count(scene);
    if (!json_is_array(keyframes))
        return REFUSE(err, "animation.keys: expected a list of keyframes");
    if (count > MAX_KEYFRAMES)
        return REFUSE(err, "animation.keys: found %zu keyframes, expected up to %d", count,
                      MAX_KEYFRAMES);
    animation *a = allocate(1, sizeof *a + track_count * sizeof(key_track), err);
    if (!a) return false;
    a->track_count = track_count;
    a->references = 1;
    a->keyframes = json_array();
    bool ok = add_keyframes(a, scene, keyframes, err);
    if (ok) {
        animation_release(&scene->animation);
        if (count > 0) scene->animation = animation_retain(a);
        if (a->camera.count > 0) scene->needs_framing = false;
    }
    animation_release(&a);
    return ok;
}

animation *animation_retain(animation *a)
{
    if (a) a->references++;
    return a;
}

void animation_release(animation **a)
{
    animation *last = *a;
    *a = NULL;
    if (!last || --last->references > 0) return;
    for (size_t i = 0; i < last->track_count; i++)
        ARRAY_FREE(&last->tracks[i]);
    ARRAY_FREE(&last->camera);
    ARRAY_FREE(&last->all);
    json_decref(last->keyframes);
    free(last);
}

json_t *keyframe_time_json(double time)
{
    return json_real(isfinite(time) ? time : -1);
}

json_t *animation_copy_keyframes(const animation *a)
{
    return a ? json_deep_copy(a->keyframes) : json_array();
}

const key_track *animation_track(const animation *a, int index)
{
    return a && index >= 0 && a->tracks[index].count ? &a->tracks[index] : NULL;
}

double floret_scene_duration(const floret_scene *scene)
{
    if (scene_number(scene, KEY_DURATION) > 0) return scene_number(scene, KEY_DURATION);
    return fmax(scene_number(scene, KEY_TURNTABLE), scene->animation ? scene->animation->end : 0);
}

bool floret_scene_is_keyed(const floret_scene *scene, const char *key)
{
    return animation_track(scene->animation, scene_find_key(scene, key, NULL)) != NULL;
}

bool floret_scene_keyframe(const floret_scene *scene, size_t index, double *time)
{
    const json_t *found =
        scene->animation ? json_array_get(scene->animation->keyframes, index) : NULL;
    if (found) *time = time_of(found);
    return found != NULL;
}

/* Calls animation_replace, and releases `keyframes` whether or not that succeeds. */
static bool adopt_keyframes(floret_scene *scene, json_t *keyframes, floret_error *err)
{
    bool ok = animation_replace(scene, keyframes, err);
    json_decref(keyframes);
    return ok;
}

bool floret_scene_add_keyframe(floret_scene *scene, double time, const floret_scene *before,
                               floret_error *err)
{
    json_t *keyframes = animation_copy_keyframes(scene->animation), *set = json_object();
    for (size_t i = json_array_size(keyframes); i-- > 0;)
        if (time_of(json_array_get(keyframes, i)) == time) json_array_remove(keyframes, i);
    bool compares = before && before->formula == scene->formula && before->lists == scene->lists;
    for (int index = 0; index < scene_key_count(scene); index++) {
        const floret_key *key = scene_key_at(scene, index);
        bool is_keyed = animation_track(scene->animation, index) != NULL;
        bool is_new = !is_keyed && compares && animation_can_key(scene, index) &&
                      !values_equal(key, &scene->values[index], &before->values[index]);
        /* A key that changes for the first time gets its old value in the other keyframes. */
        for (size_t i = 0; is_new && i < json_array_size(keyframes); i++)
            json_object_set_new(json_object_get(json_array_get(keyframes, i), "set"), key->name,
                                value_to_json(key, &before->values[index]));
        if (is_keyed || is_new || is_pose_key(index))
            json_object_set_new(set, key->name, value_to_json(key, &scene->values[index]));
    }
    json_array_append_new(keyframes,
                          json_pack("{so so}", "time", keyframe_time_json(time), "set", set));
    return adopt_keyframes(scene, keyframes, err);
}

bool floret_scene_move_keyframe(floret_scene *scene, size_t index, double time, floret_error *err)
{
    if (!floret_scene_keyframe(scene, index, &(double){0})) return REFUSE(err, "no such keyframe");
    json_t *keyframes = animation_copy_keyframes(scene->animation);
    json_object_set_new(json_array_get(keyframes, index), "time", keyframe_time_json(time));
    return adopt_keyframes(scene, keyframes, err);
}

bool floret_scene_remove_keyframe(floret_scene *scene, size_t index, floret_error *err)
{
    if (!floret_scene_keyframe(scene, index, &(double){0})) return REFUSE(err, "no such keyframe");
    json_t *keyframes = animation_copy_keyframes(scene->animation);
    json_array_remove(keyframes, index);
    return adopt_keyframes(scene, keyframes, err);
}
