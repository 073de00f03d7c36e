/* The shaders' table of parameters. For a scene of one formula, it holds that formula's parameters.
 * For a scene of objects, it holds the placements of all objects, and then the parameters of
 * each. */
#ifndef FLORET_PASSES_PARAMETERS_H
#define FLORET_PASSES_PARAMETERS_H

#include "scene/scene.h"
#include "schema/interface.h"

/* Returns the number of entries in the table, placements included. */
size_t parameter_count(const floret_scene *scene);

/* Fills in one parameter's rows. The scene must have passed its check. */
void parameter_pack(const floret_scene *scene, size_t index, int4 rows[FL_ROWS_PER_PARAMETER]);

/* Returns how many parameters are named `iterations`, which is about how many fractals the scene
 * has. With several, the shaders are so long that drivers compile them badly. */
size_t fractal_count(const floret_scene *scene);

/* Whether a parameter's value may be compiled into the shader. It may not if an animation changes
 * it. */
bool parameter_is_constant(const floret_scene *scene, size_t index);

#endif
