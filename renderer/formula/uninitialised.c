#include "formula/uninitialised.h"

/* Two names in a row start a declaration, unless the first is one of these. */
static const char not_types[] = " return else do case precise invariant highp mediump lowp ";

/* A driver zeroes an array with one store for each element. On lavapipe, 256 stores make a formula
 * twenty times as slow to compile. So an array with more elements than this is not zeroed if the
 * formula assigns to it. */
enum { MAX_SMALL_ARRAY = 32 };

typedef struct scanner {
    const declarations *all;
    const declaration *current;
    token end; /* the last token of the declaration */
    uninitialised_array *found;
} scanner;

static bool is_within(const scanner *s, token t)
{
    return t.start < s->end.start;
}

/* Returns the last token of a name and the array sizes after it. Clears *is_sized if a size is left
 * out, as in "a[]". */
static token skip_sizes(const scanner *s, token name, bool *is_sized)
{
    token last = name;
    while (is_within(s, last) && token_is(token_next(last), "[")) {
        token opener = token_next(last);
        if (token_is(token_next(opener), "]")) *is_sized = false;
        last = token_closer(opener);
    }
    return last;
}

/* Returns the comma, semicolon or closing bracket that ends the initialiser at `t`. */
static token skip_value(const scanner *s, token t)
{
    while (is_within(s, t) && !token_is(t, ",") && !token_is(t, ";") &&
           token_nesting_change(t) >= 0)
        t = token_next(token_closer(t));
    return t;
}

/* Returns the constant that `d` assigns to `name` before this use of it, or zero. */
static double value_in(const declaration *d, token name)
{
    for (token t = d->type; t.start < d->last.start && t.start < name.start; t = token_next(t)) {
        if (!tokens_equal(t, name)) continue;
        token value = token_next(t);
        double number;
        if (token_accept(&value, "=") && token_read_constant(&value, &number)) return number;
    }
    return 0;
}

/* Roughly how many elements the sizes from `first` to `last` give. A size that is not plain
 * arithmetic counts as the greatest number or named constant in it. */
static double count_elements(const scanner *s, token first, token last)
{
    double count = 1, size = 1;
    for (token t = first; t.start <= last.start; t = token_next(t)) {
        double number = 0;
        token ahead = t;
        if (t.kind == TOKEN_NUMBER) token_read_constant(&ahead, &number);
        if (t.kind == TOKEN_NAME && t.start < last.start) {
            const declaration *global = declaration_named(s->all, t, 0);
            number = value_in(s->current, t);
            if (number == 0 && global && global->is_const) number = value_in(global, t);
        }
        size = MAX(size, number);
        if (!token_is(t, "]")) continue;
        count *= size;
        size = 1;
    }
    return count;
}

/* Whether the text after the declaration assigns to the array, or passes it whole to a function. */
static bool is_filled(const scanner *s, const uninitialised *array)
{
    token t = token_next(array->last);
    for (; t.kind != TOKEN_END && (!s->current->is_function || is_within(s, t));
         t = token_next(t)) {
        if (!tokens_equal(t, array->name)) continue;
        token after = token_next(t);
        if (token_is(after, ",") || token_is(after, ")")) return true;
        after = token_skip_selectors(after);
        if (token_is(after, "=") && *after.end != '=') return true;
    }
    return false;
}

/* `type_elements` counts the sizes that follow the type, as in "float[4] a". */
static void add_variable(const scanner *s, uninitialised variable, double type_elements)
{
    double elements = type_elements * count_elements(s, token_next(variable.name), variable.last);
    if (elements <= MAX_SMALL_ARRAY || !is_filled(s, &variable)) ARRAY_PUSH(s->found, variable);
}

/* Reads names such as "a, b[2], c = 1" from `t` on, and returns the token after them. */
static token read_declarators(const scanner *s, token t, bool is_wanted, double type_elements)
{
    while (is_within(s, t) && t.kind == TOKEN_NAME) {
        bool is_sized = true;
        uninitialised variable = {.name = t, .last = skip_sizes(s, t, &is_sized)};
        token after = token_next(variable.last);
        if (token_is(after, "(")) return token_next(token_closer(after)); /* a prototype */
        if (token_is(after, "="))
            after = skip_value(s, after);
        else if (!token_is(after, ",") && !token_is(after, ";"))
            return t;
        else if (is_wanted && is_sized)
            add_variable(s, variable, type_elements);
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
            type_end = token_closer(type_end);
        }
        bool is_sized = true;
        token name = t;
        if (t.kind == TOKEN_NAME) name = token_next(skip_sizes(s, type_end, &is_sized));
        if (name.kind == TOKEN_NAME && !token_is_among(t, not_types))
            t = read_declarators(s, name, is_sized && !is_const,
                                 count_elements(s, token_next(type_end), name));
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
        if (is_sized)
            add_variable(s, parameter,
                         count_elements(s, token_next(parameter.type), parameter.name));
    }
}

void find_uninitialised(const declarations *all, const declaration *d, uninitialised_array *found)
{
    scanner s = {.all = all, .current = d, .end = d->last, .found = found};
    if (!d->is_function && !d->is_const) read_statements(&s, d->type);
    if (!d->has_body) return;
    token opener = token_next(d->name), body = function_body(d);
    read_out_parameters(&s, opener, body);
    read_statements(&s, body);
}
