/* Just enough of GLSL's grammar to find declarations and loops, and to read a parameter's default
 * value. */
#ifndef FLORET_GLSL_LEXER_H
#define FLORET_GLSL_LEXER_H

#include <stdbool.h>
#include <stddef.h>

typedef enum token_kind {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_SYMBOL,    /* one character */
    TOKEN_DIRECTIVE, /* a whole preprocessor line */
} token_kind;

/* A token knows where the next one starts, so a copy of it is a place to look ahead from. */
typedef struct token {
    token_kind kind;
    const char *start, *end; /* in the text, which must outlive the token; `end` is one past it */
    int line;                /* counted from 1 */
} token;

/* These pass over spaces and comments. After the last token they return TOKEN_END for ever. */
token token_first(const char *source);
token token_next(token current);

/* These return whether a token is spelt exactly so, and whether two tokens are spelt alike. */
bool token_is(token t, const char *spelling);
bool tokens_equal(token a, token b);

/* Returns whether the token is a name in a list such as " for while ", which has a space on each
 * side of every word. */
bool token_is_among(token t, const char *words);

/* Returns whether the text starts with `start` at this token. The match may run on past the token's
 * end. */
bool token_starts_with(token t, const char *start);

static inline int token_length(token t)
{
    return (int)(t.end - t.start);
}

/* Returns 1 for an opening bracket of any kind, -1 for a closing one, and otherwise 0. */
int token_nesting_change(token t);

/* Returns the bracket that closes the one at `t`, or `t` itself if it opens nothing. */
token token_closer(token t);

/* Moves past any members and indices that start at `t`, such as ".a[i].b". */
token token_skip_selectors(token t);

/* Returns whether a token that is spelt like `name` occurs from `first` on, in directives too but
 * not in comments. The search stops at `end`, unless that is NULL. */
bool tokens_include(token first, const char *end, token name);

/* Does the same in a whole text, for the first token of `name`. */
bool glsl_mentions(const char *glsl, const char *name);

/* If the token is `spelling`, this moves to the next one and returns true. */
bool token_accept(token *t, const char *spelling);

/* Returns the two slashes that start a comment to the end of this one line, or NULL. *in_comment
 * says whether a block comment is open at the line's start, and is updated for its end. */
const char *find_line_comment(const char *line, bool *in_comment);

/* Reads arithmetic on literals, such as -1.0 / 3.0 or radians(30.0), and moves past it. */
bool token_read_constant(token *t, double *number);

#endif
