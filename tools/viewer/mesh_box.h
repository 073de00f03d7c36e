/* The box on the picture that holds the part to be meshed. It has a handle on each face, and one in
 * its middle. */
#ifndef FLORET_VIEWER_MESH_BOX_H
#define FLORET_VIEWER_MESH_BOX_H

#include "projection.h"
#include "state.h"

/* Makes the box a cube that fits in the picture, around the surface in the picture's middle. */
void reset_mesh_box(viewer *v);

/* Draws the box if it is in use. Call it between gui_begin_overlay and gui_end_overlay. */
void draw_mesh_box(const viewer *v, const projection *view);

/* If a handle is under the pointer, this takes hold of it and returns true. */
bool grab_mesh_box(viewer *v, const projection *view, gui_point pointer);

/* Moves the handle that is held towards `place`. A face slides along its axis, and the middle
 * handle moves the whole box across the picture. */
void drag_mesh_box(viewer *v, const projection *view, gui_point place);

#endif
