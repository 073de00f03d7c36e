/* Reading `uniform float radius = 1.0;  // [0.1, 4] Radius of the ball`. */
#ifndef FLORET_FORMULA_PARAMETER_H
#define FLORET_FORMULA_PARAMETER_H

#include "formula/formula.h"
#include "glsl/lexer.h"

/* Returns the name of the shaders' macro that reads a parameter of this type, which parameter_read
 * must have accepted. */
const char *parameter_getter(token type);

/* Reads `name = default` at *t and moves past it. Its comment and its group are looked up in
 * `lines`. The caller frees the parameter whether or not this succeeds. */
bool parameter_read(token type, token *t, const source *lines, parameter *result,
                    floret_error *err);

/* Does the same for `uniform sampler2D bark; // file[bark.png] Help`. */
bool parameter_read_sampler(token name, const source *lines, parameter *result, floret_error *err);

void parameter_free(parameter *p);

#endif
