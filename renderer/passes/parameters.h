/* The shaders' table of parameters. For a scene's own formula it has that one's. For objects it has
 * all their placements, and then the parameters of each. */
#ifndef FLORET_PASSES_PARAMETERS_H
#define FLORET_PASSES_PARAMETERS_H

#include "scene/scene.h"
#include "schema/interface.h"

size_t parameter_count(const floret_scene *scene);

/* Fills in one parameter's rows. The scene must have passed its check. */
void parameter_pack(const floret_scene *scene, size_t index, int4 rows[FL_ROWS_PER_PARAMETER]);

/* How many objects iterate. With several, the shaders are so long that drivers need help. */
size_t fractal_count(const floret_scene *scene);

/* Whether to compile its value into the shader. One that an animation changes never is. */
bool parameter_is_constant(const floret_scene *scene, size_t index);

#endif
