/* The camera's path through a film, and where it enters the solid. Finding that takes hundreds of
 * evaluations of the distance field, so it is done on another thread. */
#ifndef FLORET_VIEWER_CAMERA_PATH_H
#define FLORET_VIEWER_CAMERA_PATH_H

#include "vectors.h"

#include <SDL.h>

enum { PATH_SEGMENTS = 96 };

typedef struct path_point {
    double time;
    double3 eye;
    bool enters_solid; /* The camera is in the solid somewhere between this point and the next. */
} path_point;

/* Starts as {0}. */
typedef struct camera_path {
    path_point points[PATH_SEGMENTS + 1];
    bool is_known;     /* The camera has keyframes, and `points` are of a recent scene. */
    unsigned revision; /* The revision for which the last check was started. */

    /* While `thread` runs, only it may use the members that follow the two atomic flags. */
    SDL_Thread *thread;
    SDL_atomic_t is_done, is_cancelled;
    uint32_t device_index;
    floret_renderer *renderer;
    floret_scene *scene;
    path_point found[PATH_SEGMENTS + 1];
    bool has_failed;
} camera_path;

/* Collects a check that has ended, or starts a new one if `revision` differs from the last. Returns
 * true in the first case. */
bool camera_path_poll(camera_path *path, const floret_scene *scene, unsigned revision,
                      uint32_t device_index);

void camera_path_destroy(camera_path *path);

#endif
