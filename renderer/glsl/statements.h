/* Where a statement of GLSL ends, and copying tokens. */
#ifndef FLORET_GLSL_STATEMENTS_H
#define FLORET_GLSL_STATEMENTS_H

#include "base/text.h"
#include "glsl/lexer.h"

/* Returns the last token of the statement that starts at `first`, with all that it controls. If the
 * text is not valid GLSL, the result is some token no later than the brace that closes the
 * block. */
token statement_last(token first);

/* Returns whether the statement that starts here runs other statements: a block, a branch or a
 * loop. */
bool statement_is_compound(token first);

/* Appends the tokens from `first` up to but not including `end`, on one line. */
void tokens_copy(token first, token end, text *out);

#endif
