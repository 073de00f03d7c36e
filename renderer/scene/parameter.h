/* Reading `uniform float radius = 1.0;  // [0.1, 4] Radius of the ball`. */
#ifndef FLORET_SCENE_PARAMETER_H
#define FLORET_SCENE_PARAMETER_H

#include "scene/formula.h"
#include "scene/glsl_lexer.h"

/* Reads `name = default` at *t, and the comment at the end of its line, and moves past the default.
 * Free the parameter whether or not this succeeds. */
bool parameter_read(token type, token *t, parameter *result, floret_error *err);
void parameter_free(parameter *p);

#endif
