/* Timing the prefix sum and the index writes of a mesh, each with and without coalescing. */
#ifndef FLORET_CLI_MESH_KERNELS_H
#define FLORET_CLI_MESH_KERNELS_H

#include "benchmark.h"
#include "statistics.h"

#include <floret.h>
#include <jansson.h>

typedef struct mesh_trial {
    floret_mesh_kernel kernel;
    bool coalesces;
    floret_kernel_figures figures;
    summary time;
} mesh_trial;

enum { MESH_TRIALS = 4 };

/* Times both kernels in both ways, and fills in `trials`. */
bool try_mesh_kernels(benchmark *b, mesh_trial trials[MESH_TRIALS], floret_error *err);

/* Prints a table, and appends its rows to `list`. Returns whether all were correct. */
bool print_mesh_kernels(const mesh_trial trials[MESH_TRIALS], json_t *list);

#endif
