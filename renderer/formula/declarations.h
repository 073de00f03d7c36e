/* GLSL cut into its top-level declarations, and which of them a program needs. */
#ifndef FLORET_FORMULA_DECLARATIONS_H
#define FLORET_FORMULA_DECLARATIONS_H

#include "glsl/lexer.h"
#include "glsl/source.h"

typedef struct declaration {
    token first; /* its first qualifier, or its type */
    token type;
    token name; /* the first one, if it declares several */
    token last; /* its ; or } */
    size_t name_count;
    bool is_function, has_body;
    bool is_const, is_uniform;
    bool is_input; /* a uniform or a varying with no value of its own */
    /* The linker sets these three. */
    bool is_library;  /* it comes from the dialect's library, and not from the formula */
    bool is_replaced; /* another declaration of its name takes its place */
    bool is_needed;   /* it goes into the shader */
} declaration;

typedef struct declared_name {
    token name;
    size_t declaration; /* an index for declaration_at */
} declared_name;

/* This starts as {0}. Its tokens point into the text that was read, which must outlive it. */
typedef struct declarations {
    ARRAY_OF(declaration) list;    /* in the order of the text */
    ARRAY_OF(declared_name) names; /* sorted by spelling, for a binary search */
} declarations;

/* Reads the declarations of `glsl`. `lines` has the same lines, and gives errors their places. The
 * caller frees `d` whether or not this succeeds. */
bool declarations_read(declarations *d, const char *glsl, const source *lines, floret_error *err);
void declarations_free(declarations *d);

/* Returns declaration `index` in the order of the text, or NULL past the last one. */
declaration *declaration_at(const declarations *d, size_t index);

/* Does the same among the declarations of one name, such as the overloads of a function. */
declaration *declaration_named(const declarations *d, token name, size_t index);

/* Returns that declaration's entry in `names`. */
const declared_name *declared_name_of(const declarations *d, token name, size_t index);

/* Sets `is_needed` on each declaration that a needed one refers to, directly or through others. */
bool declarations_mark_reachable(declarations *d, floret_error *err);

/* Moves *at to the type of a function's next parameter, and returns false if there is none. For the
 * first parameter, *at is the function's name. */
bool next_parameter_type(token *at);

/* Returns the brace that opens a function's body. */
token function_body(const declaration *d);

/* Whether the functions whose names are at `a` and `b` take the same types. */
bool same_parameters(token a, token b);

#endif
