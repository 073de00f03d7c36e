/* Variations of the scene to choose from. They come from a run of `floret mutate`, which starts
 * again after each change of the scene. */
#ifndef FLORET_VIEWER_MUTATION_H
#define FLORET_VIEWER_MUTATION_H

#include "state.h"

void toggle_mutation(viewer *v);

/* Starts that run if one is due, or follows its progress. Returns true if the grid needs a
 * redraw. */
bool poll_mutation(viewer *v);

/* Call this after changing what to vary, or the strength. */
void mutate_again(viewer *v);

/* Draws variation `index`, or returns false if there is none. */
bool draw_variation(viewer *v, size_t index, gui_box box);

/* Copies the values of variation `index` into the scene, as one step that can be undone. */
void adopt_variation(viewer *v, size_t index);

#endif
