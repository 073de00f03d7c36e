/* The Export tab's choices for a mesh, as options of `floret mesh`. */
#ifndef FLORET_VIEWER_MESH_WORDS_H
#define FLORET_VIEWER_MESH_WORDS_H

#include "state.h"

enum { MAX_MESH_WORDS = 16 };

typedef struct mesh_words {
    const char *list[MAX_MESH_WORDS + 1]; /* It ends in NULL, and points into `values`. */
    char values[MAX_MESH_WORDS][160];
    size_t count;
} mesh_words;

/* They end with -o and `path`, which is borrowed. */
void list_mesh_words(const mesh_choices *choices, const char *path, mesh_words *words);

#endif
