/* Reading `uniform float radius = 1.0;  // [0.1, 4] Radius of the ball`. */
#ifndef FLORET_FORMULA_PARAMETER_H
#define FLORET_FORMULA_PARAMETER_H

#include "formula/formula.h"
#include "glsl/lexer.h"

/* The macro of formula_prologue.glsl that reads a parameter of this type. */
const char *parameter_getter(token type);

/* Reads `name = default` at *t and moves past it. Its comment and its group are looked up in
 * `lines`. Free the parameter whether or not this succeeds. */
bool parameter_read(token type, token *t, const source *lines, parameter *result,
                    floret_error *err);
void parameter_free(parameter *p);

#endif
