/* The rows of the Export tab that are for a mesh. */
#ifndef FLORET_VIEWER_MESH_ROWS_H
#define FLORET_VIEWER_MESH_ROWS_H

#include "state.h"

void show_mesh_rows(viewer *v);

#endif
