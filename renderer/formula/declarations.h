/* GLSL cut into its top-level declarations, and which of them a program needs. */
#ifndef FLORET_FORMULA_DECLARATIONS_H
#define FLORET_FORMULA_DECLARATIONS_H

#include "glsl/lexer.h"
#include "glsl/source.h"

typedef struct declaration {
    token type, name; /* the first name, if it declares several */
    token last;       /* its ; or } */
    size_t name_count;
    bool is_function, has_body;
    bool is_const, is_uniform;
    bool is_input; /* a uniform or a varying with no value of its own */
    bool is_library;
    bool is_replaced, is_needed;
} declaration;

typedef struct declared_name {
    token name;
    size_t declaration;
} declared_name;

/* Starts as {0}. Its tokens point into the text that it was made from. */
typedef struct declarations {
    ARRAY_OF(declaration) list;    /* in the order of the text */
    ARRAY_OF(declared_name) names; /* sorted by spelling, for a binary search */
} declarations;

/* `glsl` is `lines` line for line. */
bool declarations_read(declarations *d, const char *glsl, const source *lines, floret_error *err);
void declarations_free(declarations *d);

/* Each declaration in turn, then NULL. */
declaration *declaration_at(const declarations *d, size_t index);
/* Each declaration of a name in turn, then NULL. */
declaration *declaration_named(const declarations *d, token name, size_t index);

/* Marks all that the declarations which are needed so far refer to. */
bool declarations_mark_reachable(declarations *d, floret_error *err);

/* Moves *at, which starts at a function's name, to its next parameter's type. False at the end. */
bool next_parameter_type(token *at);

#endif
