/* The markers on the picture for the lights, the sun and the selected object. They can be
 * dragged. */
#ifndef FLORET_VIEWER_MARKERS_H
#define FLORET_VIEWER_MARKERS_H

#include "projection.h"
#include "state.h"

/* These return the radius of a marker as it is drawn, and the larger one within which a press takes
 * hold of it, in pixels. */
float marker_radius(void);
float grab_radius(void);

/* Draws a line with a dark edge, which shows on a bright picture too. */
void draw_edged_line(gui_point from, gui_point to, uint32_t colour);

/* Draws the markers. Call it between gui_begin_overlay and gui_end_overlay. */
void draw_markers(const viewer *v, const projection *view);

/* If a marker is under the pointer, this selects its owner and takes hold of it. */
void grab_marker(viewer *v, const projection *view, gui_point pointer);

/* Moves the marker that is held to `place`, at its present depth. */
void drag_marker(viewer *v, const projection *view, gui_point place);

#endif
