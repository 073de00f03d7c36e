/* Measuring what kind of estimator a mesh is to be made from. */
#ifndef FLORET_CONTOUR_TRAITS_H
#define FLORET_CONTOUR_TRAITS_H

#include "contour/grid.h"

typedef struct field_traits {
    /* The estimate is negative behind the surface, in a layer thick enough for the samples. */
    bool has_inside;
    /* How many times the true distance the estimate is near the surface, but at least one. */
    double overshoot;
} field_traits;

/* Measures the traits within a box, for cells whose side is `cell`. This waits for the GPU, and
 * needs it idle. */
bool measure_traits(pass_runner *runner, const floret_scene *scene, aabb box, double cell,
                    field_traits *traits, floret_error *err);

#endif
