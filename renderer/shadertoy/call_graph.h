/* Which of a shader's own functions call which, and from within a loop or not. */
#ifndef FLORET_SHADERTOY_CALL_GRAPH_H
#define FLORET_SHADERTOY_CALL_GRAPH_H

#include "formula/declarations.h"

/* One edge of the graph. Overloads are told apart only by their number of arguments, so one call in
 * the text may give several edges, which then follow one another. */
typedef struct call {
    size_t caller, callee; /* indices for declaration_at; the callee has a body */
    token name;
    bool is_in_loop;   /* the call stands in a loop of the caller */
    bool may_end_loop; /* that loop can end early, as a march does and a sum of octaves does not */
} call;

typedef struct call_graph {
    const declarations *all;
    ARRAY_OF(call) calls; /* in the order of the text */
} call_graph;

/* The caller frees the graph whether or not this succeeds. */
bool call_graph_read(call_graph *graph, const declarations *all, floret_error *err);
void call_graph_free(call_graph *graph);

/* Stores the index of a function that Floret has appended to the shader's text. This fails only if
 * the text ends within a declaration or a comment, which then swallows the function. */
bool call_graph_function(const call_graph *graph, const char *name, size_t *index,
                         floret_error *err);

/* Returns for each declaration the fewest calls that lead to it from the function `root`, counting
 * the root as one, or zero if none does. With `upwards` the calls are followed to their callers.
 * The caller frees the result. */
int *call_graph_depths(const call_graph *graph, size_t root, bool upwards, floret_error *err);

/* Counts the arguments or the parameters between the brackets that follow a name. */
size_t count_arguments(token name);

#endif
