/* Vector arithmetic for the viewer. It comes from a private header of the library, which is safe to
 * share because all its functions are inline. */
#ifndef FLORET_VIEWER_VECTORS_H
#define FLORET_VIEWER_VECTORS_H

#include "../../renderer/base/vector.h"

#include <floret.h>

/* Returns the value of a key with three components. The key must exist. */
static inline double3 get_vector(const floret_scene *scene, const char *key)
{
    double numbers[4] = {0};
    floret_scene_get_numbers(scene, key, numbers, NULL);
    return double3_from(numbers);
}

static inline bool set_vector(floret_scene *scene, const char *key, double3 v)
{
    return floret_scene_set_numbers(scene, key, (double[]){v.x, v.y, v.z}, 3, NULL);
}

/* A floret_camera whose vectors are double3. */
typedef struct camera_view {
    double3 eye, forward, right, up;
    double distance; /* From the eye to the target. */
    double tan_half_fov;
} camera_view;

/* Returns false if the scene's camera is invalid. */
static inline bool camera_view_of(const floret_scene *scene, camera_view *view)
{
    floret_camera c;
    if (!floret_scene_camera(scene, &c, NULL)) return false;
    *view = (camera_view){.eye = double3_from(c.eye),
                          .forward = double3_from(c.forward),
                          .right = double3_from(c.right),
                          .up = double3_from(c.up),
                          .distance = c.target_distance,
                          .tan_half_fov = c.tan_half_fov};
    return true;
}

#endif
