#include "mandelbulber/installation.h"

#include "glsl/lexer.h"
#include "platform/file.h"
#include "platform/number.h"
#include "platform/os.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

char *installation_path(const char *name)
{
    char *folder = os_data_folder("FLORET_MANDELBULBER", "mandelbulber2");
    if (!folder) return NULL;
    text path = {0};
    text_printf(&path, "%s/%s", folder, name);
    free(folder);
    return text_take(&path, NULL);
}

/* Returns NULL if the file is not there. */
static char *formula_path(const char *name)
{
    char relative[128];
    snprintf(relative, sizeof relative, "formula/opencl/%s.cl", name);
    char *path = installation_path(relative);
    if (path && os_match_file(path)) return path;
    free(path);
    return NULL;
}

bool installation_has_formula(const char *name)
{
    char *path = formula_path(name);
    bool has = path != NULL;
    free(path);
    return has;
}

char *installation_read_formula(const char *name, char **path, floret_error *err)
{
    *path = formula_path(name);
    if (*path) return file_read_text(*path, INSTALLATION_MAX_FILE_BYTES, err);
    char *folder = installation_path("formula/opencl");
    if (folder)
        error_set(err, FLORET_BAD_INPUT,
                  "Mandelbulber's formula %s is not in %s; install the package mandelbulber2-data, "
                  "in a version that has it, or set FLORET_MANDELBULBER to that data's folder",
                  name, folder);
    else
        error_set(err, FLORET_BAD_INPUT,
                  "the formula %s is read from Mandelbulber, which was not found; install the "
                  "package mandelbulber2-data, or set FLORET_MANDELBULBER to that data's folder",
                  name);
    free(folder);
    return NULL;
}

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

bool installation_read_headers(opencl_headers *headers, floret_error *err)
{
    static const char *const names[] = {"opencl/defines_cl.h", "opencl/fractal_cl.h"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *path = installation_path(names[i]);
        if (!path) return REFUSE(err, "Mandelbulber's data was not found");
        char *header = file_read_text(path, INSTALLATION_MAX_FILE_BYTES, err);
        free(path);
        if (!header) return false;
        opencl_headers_add(headers, header);
        free(header);
    }
    return true;
}

void opencl_headers_free(opencl_headers *headers)
{
    json_decref(headers->structs);
    json_decref(headers->enums);
    json_decref(headers->constants);
}

bool installation_is_old(const opencl_headers *headers)
{
    const json_t *common = json_object_get(headers->structs, "sFractalTransformCommonCl");
    return !json_object_get(common, "angleDegA");
}
