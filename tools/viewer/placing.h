/* Adding an object or a light where the user clicks, or moving one there. */
#ifndef FLORET_VIEWER_PLACING_H
#define FLORET_VIEWER_PLACING_H

#include "state.h"
#include "vectors.h"

/* Each of these starts a placement, which the next click on the picture completes. A formula is a
 * built-in name or a path. */
void place_new_object(viewer *v, const char *formula, bool cuts);
void place_new_light(viewer *v, const char *type);
void place_selection(viewer *v);

/* Completes the placement at `point`, which is in world space. */
void place_at(viewer *v, double3 point);

/* Adds a material and selects it. If an object was selected, the material is assigned to it. */
void add_material(viewer *v);

#endif
