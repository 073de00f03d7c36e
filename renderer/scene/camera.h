/* The camera's frame, in doubles. */
#ifndef FLORET_SCENE_CAMERA_H
#define FLORET_SCENE_CAMERA_H

#include "scene/scene.h"

typedef struct camera {
    double3 eye;
    double3 forward, right, up; /* unit length, world space */
    double target_distance;
    double tan_half_fov;
} camera;

/* Refuses a camera that has no frame. */
bool camera_check(const floret_scene *scene, floret_error *err);

/* For a scene that passed the check. */
camera camera_of(const floret_scene *scene);

/* Turns a direction, or an offset from the target, as far as the turntable has gone. */
double3 camera_turntable(const floret_scene *scene, double3 v);
double3 camera_turntable_point(const floret_scene *scene, double3 point);

#endif
