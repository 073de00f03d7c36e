/* Finding the calls that may be a shader's march, and wrapping one in generated code. */
#ifndef FLORET_SHADERTOY_SITES_H
#define FLORET_SHADERTOY_SITES_H

#include "glsl/edits.h"
#include "shadertoy/call_graph.h"
#include "shadertoy/signature.h"

/* A call of a function that takes a point and gives back a number. */
typedef struct call_site {
    const call *call;
    signature callee;
    int number; /* among the calls of that name in the text, counted from one */
} call_site;

/* Returns whether call `index` of the graph is such a site, and if so fills it in. */
bool site_read(const call_graph *graph, size_t index, call_site *site);

/* Makes the site call a new function, whose name ends in `id`, and writes that function's head
 * before the caller. Its parameters are floret_0, floret_1 and so on. Returns the text to which the
 * caller adds the function's body, with its braces. `globals` goes before the head. */
text *site_wrap(const call_graph *graph, const call_site *site, size_t id, const char *globals,
                edits *changes);

/* Appends a call of the function with those parameters. */
void signature_write_call(const signature *s, text *out);

#endif
