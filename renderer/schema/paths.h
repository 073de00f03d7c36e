/* The table of paths. A path is a schedule: a way of sharing one tracer's work among threads. */
#ifndef FLORET_SCHEMA_PATHS_H
#define FLORET_SCHEMA_PATHS_H

#include "floret.h"

typedef struct path_info {
    floret_path id;
    const char *trace_shader; /* under shaders/ */
    const char *cone_shader;  /* any path may need the cone pass, for shared shadows */
    bool is_fragment;         /* the rasteriser groups its pixels, so it has no layout */
    bool reads_cones;         /* its rays start where the cone pass stopped */
    bool marches_own_cones;   /* each workgroup has extra threads that march its blocks' cones */
    bool allows_lds_aa;       /* passes/samples.comp may stand in for its trace shader */
    bool is_persistent;       /* its threads take pixels from a queue, and need subgroup ballots */
} path_info;

/* Returns NULL for a path that this version does not know. */
const path_info *path_describe(floret_path path);

/* Returns the path that runs a user's own schedule. Its id is that of the nearest built-in one. */
const path_info *path_of_schedule(bool reads_cones);

/* The names that users give, indexed by floret_path and NULL-terminated. */
extern const char *const path_names[];

#endif
