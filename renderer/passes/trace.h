/* What the passes that trace samples have in common. Their shaders all include
 * passes/pixel.glsl. */
#ifndef FLORET_PASSES_TRACE_H
#define FLORET_PASSES_TRACE_H

#include "passes/pass.h"

/* Appends a copy of `declared` with the bindings and switches that passes/pixel.glsl needs, and
 * returns it. The pass leaves its pixels' means in the list's radiance. */
pass *add_tracing_pass(pass_list *list, const pass *declared);

/* Returns the push constants for such a pass's next dispatch. */
struct fl_tile_constants tracing_constants(const pass_context *context);

#endif
