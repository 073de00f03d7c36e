/* Converts between points in world space and places in the window, for a perspective camera. */
#ifndef FLORET_VIEWER_PROJECTION_H
#define FLORET_VIEWER_PROJECTION_H

#include "gui.h"
#include "vectors.h"

typedef struct projection {
    camera_view camera;
    gui_box picture;
    bool is_perspective; /* If not, nothing can be projected, and every ray is the middle one. */
} projection;

/* Returns false if the scene's camera is invalid. */
bool projection_of(const floret_scene *scene, gui_box picture, projection *p);

/* Finds the place in the window, in pixels, of the point at `offset` from the eye. The place may
 * lie outside the picture. Returns false if the point is not ahead of the eye. */
bool project(const projection *p, double3 offset, gui_point *place);

/* Returns the ray through a place in the window, scaled to reach one unit ahead of the eye. */
double3 unproject(const projection *p, gui_point place);

/* Returns the point in world space that shows at `place`, and is as far ahead of the eye as `point`
 * is. Dragging uses this to move something across the picture at a constant depth. */
double3 unproject_at_depth_of(const projection *p, gui_point place, double3 point);

static inline bool box_holds(gui_box box, gui_point place)
{
    return place.x >= box.x && place.x < box.x + box.width && place.y >= box.y &&
           place.y < box.y + box.height;
}

#endif
