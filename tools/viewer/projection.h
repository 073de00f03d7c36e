/* Between points in world space and places in the window, for a camera in perspective. */
#ifndef FLORET_VIEWER_PROJECTION_H
#define FLORET_VIEWER_PROJECTION_H

#include "gui.h"
#include "vectors.h"

typedef struct projection {
    camera_view camera;
    gui_box picture;
    bool is_perspective; /* If not, nothing can be projected, and every ray is the middle one. */
} projection;

/* Fails if the scene's camera is wrong. */
bool projection_of(const floret_scene *scene, gui_box picture, projection *p);

/* `offset` is from the eye. Returns false if it is not ahead. The place may lie outside the
 * picture. */
bool project(const projection *p, double3 offset, gui_point *place);

/* The offset from the eye of the point that shows at a place, and lies one unit ahead. */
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
