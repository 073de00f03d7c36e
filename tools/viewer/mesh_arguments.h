/* The Export tab's choices for a mesh, as options of `floret mesh`. */
#ifndef FLORET_VIEWER_MESH_ARGUMENTS_H
#define FLORET_VIEWER_MESH_ARGUMENTS_H

#include "state.h"

enum { MAX_MESH_ARGUMENTS = 16 };

typedef struct mesh_arguments {
    const char *list[MAX_MESH_ARGUMENTS + 1]; /* It ends in NULL, and points into `values`. */
    char values[MAX_MESH_ARGUMENTS][160];
    size_t count;
} mesh_arguments;

/* They end with -o and `path`, which is borrowed. */
void list_mesh_arguments(const mesh_choices *choices, const char *path, mesh_arguments *args);

#endif
