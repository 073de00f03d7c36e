/* The camera's path through a film, and where it enters the solid. That takes many questions to the
 * distance field, so another thread asks them. */
#ifndef FLORET_VIEWER_CAMERA_PATH_H
#define FLORET_VIEWER_CAMERA_PATH_H

#include "vectors.h"

#include <SDL.h>

enum { PATH_SEGMENTS = 96 };

typedef struct path_point {
    double time;
    double3 eye;
    bool enters_solid; /* on the way from here to the next point */
} path_point;

/* Starts as {0}. */
typedef struct camera_path {
    path_point points[PATH_SEGMENTS + 1];
    bool is_known;     /* The camera has keyframes, and `points` are of a recent scene. */
    unsigned revision; /* Of the scene that was handed in last. */

    /* While `thread` runs, only it may touch what follows the two flags. */
    SDL_Thread *thread;
    SDL_atomic_t is_done, is_cancelled;
    uint32_t device_index;
    floret_renderer *renderer;
    floret_scene *scene;
    path_point found[PATH_SEGMENTS + 1];
    bool has_failed;
} camera_path;

/* Follows the scene, whose `revision` changes with each edit that may bear on the path. Returns
 * true when the points have changed. */
bool camera_path_poll(camera_path *path, const floret_scene *scene, unsigned revision,
                      uint32_t device_index);

void camera_path_destroy(camera_path *path);

#endif
