/* The global variables that a shader's functions assign to. */
#ifndef FLORET_SHADERTOY_GLOBALS_H
#define FLORET_SHADERTOY_GLOBALS_H

#include "glsl/edits.h"
#include "shadertoy/call_graph.h"

/* Returns a flag for each entry of the declarations' `names`, for the caller to free. It is set for
 * a variable that may be written by one of the functions whose entry in `functions` is not zero. A
 * local variable of the same name counts too, which does no harm. */
bool *find_written_globals(const call_graph *graph, const int *functions, floret_error *err);

/* On Shadertoy each pixel starts with fresh globals, but here one thread may run several. This
 * makes the function `root` start by giving the written ones their first values again. */
bool reset_globals_in(const call_graph *graph, size_t root, edits *changes, floret_error *err);

#endif
