#include "mandelbulber/headers.h"

#include "platform/number.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

static void put(json_t *object, token name, json_t *value)
{
    json_object_setn_new(object, name.start, (size_t)token_length(name), value);
}

bool opencl_read_integer(token literal, int *value)
{
    char *end;
    long long number = strtoll(literal.start, &end, 0);
    if (literal.kind != TOKEN_NUMBER || end + strspn(end, "uUlL") != literal.end ||
        number > INT_MAX)
        return false;
    *value = (int)number;
    return true;
}

/* Keeps "#define NAME 1.5", and no other kind of macro. */
static void read_macro(opencl_headers *headers, token directive)
{
    token t = token_first(directive.start + 1);
    if (!token_accept(&t, "define")) return;
    token value = token_next(t);
    const char *digits = value.start;
    double number;
    if (value.kind != TOKEN_NUMBER || value.start >= directive.end ||
        !number_parse(&digits, &number))
        return;
    token after = token_next(value);
    if (after.start < directive.end) return;
    int whole;
    put(headers->constants, t,
        opencl_read_integer(value, &whole) ? json_integer(whole) : json_real(number));
}

/* These two start after the {, and return the name that follows the }. */
static token read_enum(opencl_headers *headers, token t)
{
    for (double value = 0; t.kind == TOKEN_NAME; value++) {
        token name = t;
        t = token_next(t);
        if (token_accept(&t, "=") && !(token_read_constant(&t, &value) && fabs(value) < 1e9)) break;
        put(headers->constants, name, json_integer((json_int_t)value));
        token_accept(&t, ",");
    }
    if (token_accept(&t, "}")) put(headers->enums, t, json_null());
    return t;
}

static token read_struct(opencl_headers *headers, token t)
{
    json_t *members = json_object();
    while (t.kind != TOKEN_END && !token_is(t, "}")) {
        token type = t;
        t = token_next(t);
        if (type.kind != TOKEN_NAME) continue;
        put(members, t, json_stringn(type.start, (size_t)token_length(type)));
        while (t.kind != TOKEN_END && !token_is(t, ";"))
            t = token_next(t);
    }
    t = token_next(t);
    put(headers->structs, t, members);
    return t;
}

void opencl_headers_add(opencl_headers *headers, const char *header)
{
    if (!headers->structs) *headers = (opencl_headers){json_object(), json_object(), json_object()};
    for (token t = token_first(header); t.kind != TOKEN_END; t = token_next(t)) {
        if (t.kind == TOKEN_DIRECTIVE) read_macro(headers, t);
        if (!token_is(t, "typedef")) continue;
        token kind = token_next(t), body = token_next(kind);
        if (body.kind == TOKEN_NAME) body = token_next(body); /* a tag, or a macro that aligns it */
        if (!token_accept(&body, "{")) continue;
        if (token_is(kind, "enum")) t = read_enum(headers, body);
        if (token_is(kind, "struct")) t = read_struct(headers, body);
    }
}

void opencl_headers_free(opencl_headers *headers)
{
    json_decref(headers->structs);
    json_decref(headers->enums);
    json_decref(headers->constants);
}

bool opencl_headers_are_old(const opencl_headers *headers)
{
    const json_t *common = json_object_get(headers->structs, "sFractalTransformCommonCl");
    return !json_object_get(common, "angleDegA");
}
