/* The Export tab's choices for a mesh, as options of `floret mesh`. */
#ifndef FLORET_VIEWER_MESH_ARGUMENTS_H
#define FLORET_VIEWER_MESH_ARGUMENTS_H

#include "state.h"

enum { MAX_MESH_ARGUMENTS = 16 };

typedef struct mesh_arguments {
    /* It ends in NULL. Some entries point into `values`, so the struct must not be copied. */
    const char *list[MAX_MESH_ARGUMENTS + 1];
    char values[MAX_MESH_ARGUMENTS][160];
    size_t count;
} mesh_arguments;

/* Fills `args`. The list ends with -o and `path`, which is borrowed. */
void list_mesh_arguments(const mesh_choices *choices, const char *path, mesh_arguments *args);

#endif
