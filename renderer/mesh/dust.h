/* Removing the shells that a printer cannot use: loose dust, and sealed hollows. */
#ifndef FLORET_MESH_DUST_H
#define FLORET_MESH_DUST_H

#include "mesh/whole.h"

typedef struct dust_rule {
    double min_share; /* A part stays if it has this share of the largest one's volume. */
    bool fills_hollows;
    double min_volume; /* Any shell goes that encloses less. */
} dust_rule;

/* Whatever lies within a shell that goes, goes with it. Adds to the summary's dropped_parts and
 * filled_hollows. */
bool remove_dust(whole_mesh *mesh, dust_rule rule, floret_mesh *summary, floret_error *err);

#endif
