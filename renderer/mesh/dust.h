/* Removing the shells that a printer cannot use: loose dust, and sealed hollows. */
#ifndef FLORET_MESH_DUST_H
#define FLORET_MESH_DUST_H

#include "mesh/whole.h"

typedef struct dust_rule {
    /* A part with less than this fraction of the largest one's volume is removed. */
    double min_share;
    bool fills_hollows; /* Every hollow is removed. */
    double min_volume;  /* Any shell, part or hollow, that encloses less than this is removed. */
} dust_rule;

/* Removes the shells that the rule names, and every shell that lies within one of those. Adds to
 * the summary's dropped_parts and filled_hollows. */
bool remove_dust(whole_mesh *mesh, dust_rule rule, floret_mesh *summary, floret_error *err);

#endif
