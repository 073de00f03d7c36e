/* From what a caller asks of a mesh to the grid that gives it. */
#ifndef FLORET_CONTOUR_PLAN_H
#define FLORET_CONTOUR_PLAN_H

#include "contour/grid.h"

/* Copies the caller's desc, fills in its defaults, and refuses what is out of range. */
bool read_mesh_desc(const floret_mesh_desc *asked, floret_mesh_desc *desc, floret_error *err);

/* Finds the bounds and the isovalue for a desc from read_mesh_desc, and warns of choices that may
 * surprise. This waits for the GPU, and needs it idle. */
bool plan_grid(pass_runner *runner, const floret_scene *scene, const floret_mesh_desc *desc,
               mesh_grid *grid, floret_error *err);

#endif
