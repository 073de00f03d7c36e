/* Keyframes, sorted into a track for each key. */
#ifndef FLORET_SCENE_ANIMATION_H
#define FLORET_SCENE_ANIMATION_H

#include "base/array.h"
#include "formula/formula.h"
#include "schema/keys.h"

enum { MAX_KEYFRAMES = 100000 };

/* Indexed by floret_ease, and then NULL. */
extern const char *const ease_names[];

typedef struct track_point {
    double time; /* in seconds */
    double numbers[4];
    floret_ease ease;  /* of the segment that starts here */
    uint32_t keyframe; /* its index in the animation's keyframes */
} track_point;

/* The values of one key, in order of time. */
typedef ARRAY_OF(track_point) key_track;

/* An animation never changes once it is made, so copies of a scene share it. */
typedef struct animation {
    atomic_int references;
    json_t *keyframes; /* in order of time, each "set" with whole keys such as "camera.eye" */
    key_track camera;  /* the times at which the eye, target or up is keyed */
    key_track all;     /* the times of all keyframes, each once */
    double end;        /* the last keyframe's time, in seconds */
    size_t track_count;
    key_track tracks[]; /* indexed as a scene's values are */
} animation;

/* Whether the key at `index` is the camera's eye, target or up, which are the first three. */
static inline bool is_pose_key(int index)
{
    return index <= KEY_CAMERA_UP;
}

/* Whether the key at `index` in a scene's values may have keyframes. */
bool animation_can_key(const floret_scene *scene, int index);

/* Checks the list, and gives the scene an animation made from it, or none if it is empty. The list
 * stays the caller's. On failure the scene stays as it was. */
bool animation_replace(floret_scene *scene, json_t *keyframes, floret_error *err);

/* These accept NULL for the animation. The first adds a reference, and the second drops one and
 * clears the pointer. */
animation *animation_retain(animation *a);
void animation_release(animation **a);

/* Returns a new JSON number for a keyframe's time. JSON has no infinity or NaN, so those become a
 * negative time, which animation_replace refuses. */
json_t *keyframe_time_json(double time);

/* Returns a deep copy of the keyframes, for the caller to edit and release. */
json_t *animation_copy_keyframes(const animation *a);

/* Returns the track of the key at `index` in a scene's values, or NULL if it has no keyframes. */
const key_track *animation_track(const animation *a, int index);

/* Gives every keyed key that is not held its value at `time`, in seconds, and ends a pause. */
void animation_seek(floret_scene *scene, double time);

#endif
