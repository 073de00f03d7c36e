/* Variations of the scene to choose from. A run of `floret mutate` makes them, again after each
 * change of the scene. */
#ifndef FLORET_VIEWER_MUTATION_H
#define FLORET_VIEWER_MUTATION_H

#include "state.h"

void toggle_mutation(viewer *v);

/* Starts or follows that run. Returns true while the grid changes. */
bool poll_mutation(viewer *v);

/* Call this after changing what to vary, or the strength. */
void mutate_again(viewer *v);

/* Draws variation `index`, or returns false if there is none. */
bool draw_variation(viewer *v, size_t index, gui_box box);

/* Gives the scene its values, as one step that can be undone. */
void adopt_variation(viewer *v, size_t index);

#endif
