/* The table that says how the surface passes through a cell. */
#ifndef FLORET_CONTOUR_CASES_H
#define FLORET_CONTOUR_CASES_H

#include "schema/interface.h"

/* Computes the table. shaders/core/interface/mesh.glsl says how it is laid out. */
void make_cell_cases(struct fl_cell_case cases[2 * FL_PARTED_CASES]);

#endif
