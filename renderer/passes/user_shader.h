/* A user's own schedule or marching loop. Its names get a prefix, so that it can be compiled in one
 * shader with the tracer, the formula and the other kind. */
#ifndef FLORET_PASSES_USER_SHADER_H
#define FLORET_PASSES_USER_SHADER_H

#include "formula/formula.h"
#include "glsl/compiler.h"

struct floret_shader {
    floret_shader_kind kind;
    source_unit unit;
    /* The preprocessed text, with the original's line numbers, and a prefix on each name that it
     * declares at its top level. */
    char *glsl;
    uint64_t hash;    /* of the unit's text */
    bool reads_cones; /* it calls floret_block_span, and so needs the cone pass */
};

/* Returns the shader as the compiler takes it. The result borrows from the shader. */
user_source user_shader_source(const floret_shader *shader);

#endif
