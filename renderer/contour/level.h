/* Choosing between the surface itself and one just outside it. */
#ifndef FLORET_CONTOUR_LEVEL_H
#define FLORET_CONTOUR_LEVEL_H

#include "contour/grid.h"

/* In cells. A sheet without thickness then becomes a wall a little over one cell thick, which no
 * row of samples can miss. */
#define THIN_FIELD_LEVEL 0.55

/* Sets the grid's level: to zero if the field has an inside that the samples will find, and else to
 * THIN_FIELD_LEVEL. This waits for the GPU, and needs it idle. */
bool choose_level(pass_runner *runner, mesh_grid *grid, floret_error *err);

#endif
