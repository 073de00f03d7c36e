/* What the passes that trace samples have in common. All their shaders include passes/pixel.glsl.
 */
#ifndef FLORET_PASSES_TRACE_H
#define FLORET_PASSES_TRACE_H

#include "passes/pass.h"

/* Appends a pass that is `declared` but for the bindings and switches of passes/pixel.glsl, which
 * this adds. It leaves its pixels' means in the list's radiance. */
pass *add_tracing_pass(pass_list *list, const pass *declared);

/* The push constants for such a pass's next dispatch. */
struct fl_tile_constants tracing_constants(const pass_context *context);

#endif
