#include "formula/uninitialised.h"

/* Only in a declaration does one name follow another, unless the first is one of these. */
static const char not_types[] = " return else do case precise invariant highp mediump lowp ";

typedef struct scanner {
    token end; /* the last token of the declaration */
    text *found;
} scanner;

static bool is_within(const scanner *s, token t)
{
    return t.start < s->end.start;
}

/* The bracket that closes the one at `t`, or `t` itself if it opens nothing. */
static token closer_of(const scanner *s, token t)
{
    for (int depth = token_nesting_change(t); depth > 0 && is_within(s, t);) {
        t = token_next(t);
        depth += token_nesting_change(t);
    }
    return t;
}

/* The last token of a name and the array sizes after it. Clears *is_sized if one is left out. */
static token skip_sizes(const scanner *s, token name, bool *is_sized)
{
    token last = name;
    while (is_within(s, last) && token_is(token_next(last), "[")) {
        token opener = token_next(last);
        if (token_is(token_next(opener), "]")) *is_sized = false;
        last = closer_of(s, opener);
    }
    return last;
}

/* The comma, semicolon or closing bracket that ends an initialiser. */
static token skip_value(const scanner *s, token t)
{
    while (is_within(s, t) && !token_is(t, ",") && !token_is(t, ";") &&
           token_nesting_change(t) >= 0)
        t = token_next(closer_of(s, t));
    return t;
}

/* Reads names such as "a, b[2], c = 1" from `t` on, and returns the token after them. */
static token read_declarators(const scanner *s, token t, bool is_wanted)
{
    while (is_within(s, t) && t.kind == TOKEN_NAME) {
        bool is_sized = true;
        uninitialised variable = {.name = t, .last = skip_sizes(s, t, &is_sized)};
        token after = token_next(variable.last);
        if (token_is(after, "(")) return token_next(closer_of(s, after)); /* a prototype */
        if (token_is(after, "="))
            after = skip_value(s, after);
        else if (!token_is(after, ",") && !token_is(after, ";"))
            return t;
        else if (is_wanted && is_sized)
            LIST_PUSH(s->found, variable);
        t = after;
        if (!token_accept(&t, ",")) break;
    }
    return t;
}

static void read_statements(const scanner *s, token t)
{
    bool is_const = false;
    while (is_within(s, t)) {
        if (token_is(t, "const")) is_const = true;
        if (token_is(t, ";")) is_const = false;
        token type_end = t;
        if (token_is(t, "struct")) { /* whose members take no initialisers */
            while (is_within(s, type_end) && !token_is(type_end, "{"))
                type_end = token_next(type_end);
            type_end = closer_of(s, type_end);
        }
        bool is_sized = true;
        token name = t;
        if (t.kind == TOKEN_NAME) name = token_next(skip_sizes(s, type_end, &is_sized));
        if (name.kind == TOKEN_NAME && !token_is_among(t, not_types))
            t = read_declarators(s, name, is_sized && !is_const);
        else
            t = token_next(type_end);
    }
}

static void read_out_parameters(const scanner *s, token opener, token body)
{
    for (token t = opener; t.start < body.start; t = token_next(t)) {
        if (!token_is(t, "out")) continue;
        uninitialised parameter = {.type = token_next(t), .body = body};
        while (token_is_among(parameter.type, not_types))
            parameter.type = token_next(parameter.type);
        bool is_sized = true;
        parameter.name = token_next(skip_sizes(s, parameter.type, &is_sized));
        if (parameter.name.kind != TOKEN_NAME) continue;
        parameter.last = skip_sizes(s, parameter.name, &is_sized);
        if (is_sized) LIST_PUSH(s->found, parameter);
    }
}

void find_uninitialised(const declaration *d, text *found)
{
    scanner s = {.end = d->last, .found = found};
    if (!d->is_function && !d->is_const) read_statements(&s, d->type);
    if (!d->has_body) return;
    token opener = token_next(d->name), body = token_next(closer_of(&s, opener));
    read_out_parameters(&s, opener, body);
    read_statements(&s, body);
}
