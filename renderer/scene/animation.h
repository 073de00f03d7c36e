/* Keyframes, sorted into a track for each key. */
#ifndef FLORET_SCENE_ANIMATION_H
#define FLORET_SCENE_ANIMATION_H

#include "base/array.h"
#include "formula/formula.h"
#include "schema/keys.h"

enum { MAX_KEYFRAMES = 100000 };

/* How a value goes from one keyframe to the next. */
typedef enum ease { EASE_SMOOTH, EASE_LINEAR, EASE_STEP } ease;

typedef struct track_point {
    double time;
    double numbers[4];
    ease ease;
    uint32_t keyframe; /* its index in the animation's keyframes */
} track_point;

/* The values of one key, in order of time. */
typedef ARRAY_OF(track_point) key_track;

/* Never changes once made, so copies of a scene share it. */
typedef struct animation {
    atomic_int references;
    json_t *keyframes; /* in order of time, each "set" with whole keys such as "camera.eye" */
    key_track tracks[KEY_COUNT + FORMULA_MAX_PARAMETERS]; /* indexed as a scene's values are */
    key_track camera; /* the times at which the eye, target or up is keyed */
    double end;
} animation;

/* Checks the list, and gives the scene an animation made from it, or none if it is empty. */
bool animation_replace(floret_scene *scene, json_t *keyframes, floret_error *err);

/* These accept NULL. */
animation *animation_retain(animation *a);
void animation_release(animation **a);
json_t *animation_copy_keyframes(const animation *a);
/* NULL if that key is not keyed. */
const key_track *animation_track(const animation *a, int index);

/* Gives every keyed key that is not held its value at that time. */
void animation_seek(floret_scene *scene, double time);

#endif
