/* Several formulas, written out as one field. Each object has its own copy of its formula's text,
 * with names that start with "fl_objectN_". shaders/sdf/objects_adapter.glsl places and combines
 * them. */
#ifndef FLORET_FORMULA_OBJECTS_H
#define FLORET_FORMULA_OBJECTS_H

#include "formula/formula.h"

/* Returns the field of `count` linked formulas, for the caller to release. In the shaders' table of
 * parameters, the objects' placements come first, and then the parameters of each in turn. */
formula *objects_link(formula *const *objects, size_t count, floret_error *err);

#endif
