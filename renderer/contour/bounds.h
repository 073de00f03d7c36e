/* Finding the box that a mesh is to fill. Each function waits for the GPU, and needs it idle. */
#ifndef FLORET_CONTOUR_BOUNDS_H
#define FLORET_CONTOUR_BOUNDS_H

#include "contour/grid.h"

typedef struct bounds_search {
    pass_runner *runner;
    const floret_scene *scene;
    uint32_t resolution; /* The bounds need be no tighter than a cell. */
    double growth;       /* how far the mesh lies off the surface, as a share of the longest side */
} bounds_search;

/* Finds a rough box round the whole object. An empty field is refused, and so is an endless one. */
bool find_whole_bounds(const bounds_search *search, aabb *bounds, floret_error *err);

/* Shrinks a box roughly to the part of the object that it holds. An empty box stays as it is. */
bool shrink_bounds(const bounds_search *search, aabb *bounds, floret_error *err);

/* Makes a rough box tight. `overshoot` is as in traits.h. */
bool tighten_bounds(const bounds_search *search, double overshoot, aabb *bounds, floret_error *err);

/* Finds a cube round the surface in the middle of the picture, as high as the view is there. */
bool find_view_bounds(const bounds_search *search, aabb *bounds, floret_error *err);

#endif
