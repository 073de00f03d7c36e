/* The library's inline arithmetic on vectors, which has no state and no symbols. */
#ifndef FLORET_VIEWER_VECTORS_H
#define FLORET_VIEWER_VECTORS_H

#include "../../renderer/base/vector.h"

#include <floret.h>

/* The key must be one that exists. */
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

#endif
