/* A formula's parameters and a hybrid's steps. */
#ifndef FLORET_VIEWER_FORMULA_EDITOR_H
#define FLORET_VIEWER_FORMULA_EDITOR_H

#include "state.h"

/* `object` is an index, or FLORET_OWN_FORMULA. */
void show_formula_editor(viewer *v, size_t object);

/* Returns "sequence", "hybrid", or the formula's name without its folders. */
const char *formula_title(const floret_scene *scene, size_t object);

#endif
