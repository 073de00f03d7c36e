/* The grid of variations around the picture, and its controls. */
#ifndef FLORET_VIEWER_MUTATION_VIEW_H
#define FLORET_VIEWER_MUTATION_VIEW_H

#include "state.h"

/* Returns the middle cell of the grid, where the picture goes. */
gui_box mutation_centre(const viewer *v);

void show_mutation(viewer *v);

#endif
