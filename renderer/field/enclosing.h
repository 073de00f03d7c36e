/* Finding an object of unknown size and place. */
#ifndef FLORET_FIELD_ENCLOSING_H
#define FLORET_FIELD_ENCLOSING_H

#include "passes/runner.h"

typedef struct enclosing_ball {
    double3 centre;
    double radius; /* zero, with the centre at the origin, if no bounded surface was found */
    /* The radius is zero because the surface reaches thousands of units out. */
    bool is_endless;
    double3 far_point; /* a point far out on an endless surface */
} enclosing_ball;

/* Returns a copy of the scene with the eye at the origin, for the caller to destroy. In it, the
 * offsets from the eye that field_evaluate takes are points of world space. */
floret_scene *copy_with_eye_at_origin(const floret_scene *scene, floret_error *err);

/* Finds a ball that holds nearly all of the surface. `scene` must come from
 * copy_with_eye_at_origin. This waits for the GPU, and needs it idle.
 *
 * Some estimators stop growing far from their object. Unless the search `is_strict`, it takes those
 * for endless. Framing is not strict, because a saved scene without a camera must get the same view
 * from every release. */
bool field_enclose(pass_runner *runner, const floret_scene *scene, bool is_strict,
                   enclosing_ball *ball, floret_error *err);

/* Returns one of `count` unit vectors that are spread evenly over the sphere. The index wraps. */
double3 fibonacci_direction(size_t index, size_t count);

#endif
