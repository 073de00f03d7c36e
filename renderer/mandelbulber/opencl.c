/* OpenCL C and GLSL are so alike that most tokens are copied, and no syntax tree is built. Each
 * write_ function translates the construct that starts at the translator's token, and moves past
 * it. */
#include "mandelbulber/opencl.h"

#include "base/vector.h"
#include "glsl/lexer.h"
#include "platform/number.h"

enum { MAX_NESTING = 200, MAX_POINTERS = 16, MAX_FIELD_BYTES = 128 };

/* GLSL has no pointers. Formulas use them in three ways, and each has a counterpart. */
typedef enum pointer_kind {
    POINTER_TO_VECTOR,    /* p = (REAL *)&v: the vector itself, since GLSL can index one */
    POINTER_TO_COMPONENT, /* q = &p[k]: the index k */
    POINTER_TO_NORMALS    /* one that is set later: the index of a solid's first face */
} pointer_kind;

typedef struct pointer {
    token name;
    pointer_kind kind;
    token vector; /* the start of v, for the first two kinds */
} pointer;

typedef struct translator {
    opencl_translation *result;
    text *out;
    token t;                /* the next token to translate */
    int line;               /* of the text that has been written */
    const char *written_to; /* the end of the last token */
    int depth;              /* of write_item's recursion */
    pointer pointers[MAX_POINTERS];
    size_t pointer_count;
    bool has_failed; /* then `t` is the end, and `err` says why */
    const char *path;
    floret_error *err;
} translator;

/* A call that becomes an operator. Its arguments go between these texts. */
static const struct operator_call {
    const char *name, *parts[4];
} operator_calls[] = {
    {"mad", {"((", ") * (", ") + (", "))"}},
    {"fma", {"((", ") * (", ") + (", "))"}},
    {"native_divide", {"(real(1) * (", ") / (", "))"}}, /* real(1) avoids integer division */
    {"native_recip", {"(real(1) / (", "))"}},
};

/* The names that GLSL has too, in the same spelling or another. All others get the prefix c_, so
 * that none can be a reserved word of GLSL. */
static const char same_keywords[] =
    " if else for while do switch case default break continue return true false ";
static const char same_functions[] =
    " abs ceil clamp distance dot floor length max min mix normalize sign sqrt trunc ";
static const char *const respelt_functions[][2] = {
    {"fabs", "abs"}, {"fmin", "min"}, {"fmax", "max"}, {"rsqrt", "inversesqrt"}, {"powr", "c_pow"}};

static const char *const types[][2] = {
    {"REAL", "real"},     {"float", "real"},         {"double", "real"},
    {"cl_float", "real"}, {"REAL2", "real2"},        {"REAL3", "real3"},
    {"float3", "real3"},  {"cl_float3", "real3"},    {"REAL4", "real4"},
    {"float4", "real4"},  {"double4", "real4"},      {"cl_float4", "real4"},
    {"int", "int"},       {"cl_int", "int"},         {"long", "int"},
    {"bool", "bool"},     {"matrix33", "c_matrix33"}};

/* OpenCL's own constants. */
static const struct {
    const char *name;
    double value;
} constants[] = {{"M_PI_F", PI},     {"M_PI", PI},         {"M_PI_2_F", PI / 2},
                 {"M_PI_2", PI / 2}, {"M_PI_4_F", PI / 4}, {"M_1_PI_F", 1 / PI}};

static void write_item(translator *tr);

static void refuse(translator *tr, const char *expected)
{
    if (tr->has_failed) return;
    tr->has_failed = true;
    error_set(tr->err, FLORET_BAD_INPUT, "%s:%d: found \"%.*s\", expected %s", tr->path, tr->t.line,
              MIN(token_length(tr->t), 60), tr->t.start, expected);
    tr->t = token_first("");
}

static json_t *look_up(const json_t *object, token name)
{
    return json_object_getn(object, name.start, (size_t)token_length(name));
}

static void advance(translator *tr)
{
    tr->written_to = tr->t.end;
    tr->t = token_next(tr->t);
}

static bool accept(translator *tr, const char *spelling)
{
    bool is_there = token_is(tr->t, spelling);
    if (is_there) advance(tr);
    return is_there;
}

static void expect(translator *tr, const char *spelling)
{
    if (!accept(tr, spelling)) refuse(tr, spelling);
}

/* Keeps each token on its line, and the two characters of an operator together. */
static void write_space(translator *tr)
{
    if (tr->line >= tr->t.line && tr->t.start != tr->written_to) text_add(tr->out, " ");
    for (; tr->line < tr->t.line; tr->line++)
        text_add(tr->out, "\n");
}

static void copy_token(translator *tr, const char *prefix)
{
    text_printf(tr->out, "%s%.*s", prefix, token_length(tr->t), tr->t.start);
    advance(tr);
}

/* Stops before a closing bracket, or before any of the one-character tokens in `ends`. */
static void write_until(translator *tr, const char *ends)
{
    while (tr->t.kind != TOKEN_END && token_nesting_change(tr->t) >= 0 &&
           !(tr->t.kind == TOKEN_SYMBOL && strchr(ends, *tr->t.start)))
        write_item(tr);
}

static const char *closer_of(token opener)
{
    return token_is(opener, "(") ? ")" : token_is(opener, "[") ? "]" : "}";
}

/* Moves on to the next semicolon, and writes nothing. */
static void skip_statement(translator *tr)
{
    while (tr->t.kind != TOKEN_END && !token_is(tr->t, ";"))
        advance(tr);
}

/* Writes what lies in the brackets that open here, between two other texts. */
static void write_bracketed(translator *tr, const char *opener, const char *closer)
{
    const char *own_closer = closer_of(tr->t);
    text_add(tr->out, opener);
    advance(tr);
    write_until(tr, "");
    write_space(tr);
    expect(tr, own_closer);
    text_add(tr->out, closer);
}

/* Returns GLSL's name for a type, or NULL if `name` is none. */
static const char *type_named(const translator *tr, token name)
{
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (token_is(name, types[i][0])) return types[i][1];
    return look_up(tr->result->headers->enums, name) ? "int" : NULL;
}

/* A literal is written as a double, so that a deep view gets all its digits. */
static void write_real(translator *tr, double value)
{
    number_text n = number_format(value);
    text_printf(tr->out, "real(%s%slf)", n.digits, strpbrk(n.digits, ".e") ? "" : ".");
    advance(tr);
}

static void write_number(translator *tr)
{
    const char *digits = tr->t.start;
    double value = 0;
    number_parse(&digits, &value);
    int whole;
    if (opencl_read_integer(tr->t, &whole)) {
        text_printf(tr->out, "%d", whole);
        advance(tr);
    } else {
        write_real(tr, value);
    }
}

/* Returns false if the name is no constant. */
static bool write_constant(translator *tr)
{
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        if (!token_is(tr->t, constants[i].name)) continue;
        write_real(tr, constants[i].value);
        return true;
    }
    const json_t *value = look_up(tr->result->headers->constants, tr->t);
    if (json_is_real(value)) write_real(tr, json_real_value(value));
    if (json_is_integer(value)) {
        text_printf(tr->out, "(%d)", (int)json_integer_value(value));
        advance(tr);
    }
    return value != NULL;
}

/* ---- The function's parameters ---- */

static void expect_arrow(translator *tr)
{
    advance(tr);
    expect(tr, "-");
    expect(tr, ">");
}

/* Translates `fractal->group.member`, as far as the first member that is not a struct of the
 * header. */
static void write_field(translator *tr)
{
    expect_arrow(tr);
    const json_t *structs = tr->result->headers->structs;
    const json_t *members = json_object_get(structs, "sFractalCl");
    char field[MAX_FIELD_BYTES] = "";
    for (;;) {
        const char *type = json_string_value(look_up(members, tr->t));
        if (!type) break;
        size_t length = strlen(field);
        snprintf(field + length, sizeof field - length, "%s%.*s", length ? "." : "",
                 token_length(tr->t), tr->t.start);
        members = json_object_get(structs, type);
        if (!members && !field_write(&tr->result->fields, field, type, tr->out)) break;
        advance(tr);
        if (!members) return;
        expect(tr, ".");
    }
    refuse(tr, "a parameter that both Floret and the installation's fractal_cl.h know");
}

static void write_aux(translator *tr)
{
    expect_arrow(tr);
    const json_t *members = json_object_get(tr->result->headers->structs, "sExtendedAuxCl");
    const char *c_type = json_string_value(look_up(members, tr->t));
    const char *type = c_type ? type_named(tr, token_first(c_type)) : NULL;
    if (!type) refuse(tr, "a member of sExtendedAuxCl in the installation's fractal_cl.h");
    json_object_setn_new(tr->result->aux_members, tr->t.start, (size_t)token_length(tr->t),
                         json_string(type));
    copy_token(tr, "aux_");
}

/* ---- Pointers ---- */

/* Returns the latest pointer of this name, which another block may have declared too, or NULL. */
static const pointer *pointer_named(const translator *tr, token name)
{
    for (size_t i = tr->pointer_count; i-- > 0;)
        if (tokens_equal(tr->pointers[i].name, name)) return &tr->pointers[i];
    return NULL;
}

/* Translates the text that the pointer was set to once more, here. */
static void write_pointed_vector(translator *tr, const pointer *p)
{
    token after = tr->t;
    size_t count = tr->pointer_count;
    tr->pointer_count = 0; /* so that no pointer can stand for itself */
    tr->t = p->vector;
    write_item(tr);
    tr->pointer_count = count;
    if (!tr->has_failed) tr->t = after;
}

/* Translates `*name = ...;` from the name up to the semicolon. */
static void declare_pointer(translator *tr)
{
    if (tr->pointer_count == MAX_POINTERS) {
        refuse(tr, "at most 16 pointers");
        return;
    }
    pointer *p = &tr->pointers[tr->pointer_count];
    *p = (pointer){.name = tr->t, .kind = POINTER_TO_NORMALS};
    token t = token_next(tr->t);
    while (t.kind != TOKEN_END && !token_is(t, ";") && !token_is(t, "&"))
        t = token_next(t);
    if (token_accept(&t, "&")) {
        const pointer *base = pointer_named(tr, t);
        bool is_variable =
            t.kind == TOKEN_NAME && !token_is(token_next(t), "(") && !type_named(tr, t);
        if (!is_variable || (base && base->kind != POINTER_TO_VECTOR)) {
            tr->t = t;
            refuse(tr, "the name of a vector");
            return;
        }
        p->kind = base ? POINTER_TO_COMPONENT : POINTER_TO_VECTOR;
        p->vector = base ? base->vector : t;
    }
    tr->pointer_count++; /* now, since its initialiser may declare another */
    if (p->kind == POINTER_TO_VECTOR) {
        skip_statement(tr);
    } else {
        copy_token(tr, "int c_");
        write_until(tr, ";");
    }
}

/* Returns false unless a use of a pointer starts here: `*q`, `&p[k]` or `p[k]`. */
static bool write_pointer_use(translator *tr)
{
    bool has_operator = tr->t.kind == TOKEN_SYMBOL;
    token name = has_operator ? token_next(tr->t) : tr->t;
    const pointer *p = pointer_named(tr, name);
    bool is_indexed = p && token_is(token_next(name), "[");
    if (p && token_is(tr->t, "*") && p->kind == POINTER_TO_COMPONENT) {
        advance(tr);
        write_pointed_vector(tr, p);
        copy_token(tr, "[c_");
        text_add(tr->out, "]");
        return true;
    }
    if (!is_indexed || (has_operator && !accept(tr, "&"))) return false;
    advance(tr);
    if (has_operator) {
        write_bracketed(tr, "(", ")");
    } else if (p->kind == POINTER_TO_NORMALS) {
        text_printf(tr->out, "face_normal(c_%.*s + ", token_length(name), name.start);
        write_bracketed(tr, "(", "))");
    } else {
        write_pointed_vector(tr, p);
    }
    return true;
}

/* ---- Declarations, casts and calls ---- */

/* C converts an initialiser to the variable's type, and GLSL must be told to. */
static void write_declaration(translator *tr, const char *type)
{
    advance(tr);
    if (accept(tr, "*")) {
        declare_pointer(tr);
        return;
    }
    text_add(tr->out, type);
    for (;;) {
        text_add(tr->out, " ");
        write_until(tr, "=,;");
        if (accept(tr, "=")) {
            bool converts = !token_is(tr->t, "{") && strcmp(type, "c_matrix33") != 0;
            text_printf(tr->out, " = %s%s", converts ? type : "", converts ? "(" : "");
            write_until(tr, ",;");
            text_add(tr->out, converts ? ")" : "");
        }
        if (!accept(tr, ",")) return;
        text_add(tr->out, ",");
    }
}

/* Returns the type of the cast that starts at `t`, or NULL if none does. */
static const char *cast_at(const translator *tr, token t)
{
    if (!token_accept(&t, "(")) return NULL;
    return token_is(token_next(t), ")") ? type_named(tr, t) : NULL;
}

/* Translates `(REAL4){x, y, z, w}`, `(REAL4)(x, y, z, w)` or `(int)x`. */
static void write_cast(translator *tr, const char *type)
{
    advance(tr);
    advance(tr);
    expect(tr, ")");
    text_add(tr->out, type);
    bool is_vector = ascii_is_digit(type[strlen(type) - 1]);
    if (token_is(tr->t, "{") || (is_vector && token_is(tr->t, "(") && !cast_at(tr, tr->t))) {
        write_bracketed(tr, "(", ")");
        return;
    }
    text_add(tr->out, "(");
    while (tr->t.kind == TOKEN_SYMBOL && strchr("+-!~", *tr->t.start)) {
        write_space(tr);
        copy_token(tr, "");
    }
    do
        write_item(tr);
    while (token_is(tr->t, ".") || token_is(tr->t, "["));
    text_add(tr->out, ")");
}

static void write_operator_call(translator *tr, const struct operator_call *call)
{
    advance(tr);
    size_t i = 0;
    for (; i + 1 < COUNT_OF(call->parts) && call->parts[i + 1]; i++) {
        expect(tr, i == 0 ? "(" : ",");
        text_add(tr->out, call->parts[i]);
        write_until(tr, ",");
    }
    expect(tr, ")");
    text_add(tr->out, call->parts[i]);
}

/* A function that starts with native_ is only a faster, less accurate form of the plain one. */
static void write_call(translator *tr)
{
    for (size_t i = 0; i < COUNT_OF(operator_calls); i++) {
        if (!token_is(tr->t, operator_calls[i].name)) continue;
        write_operator_call(tr, &operator_calls[i]);
        return;
    }
    if (token_starts_with(tr->t, "native_")) tr->t.start += strlen("native_");
    const char *respelt = NULL;
    for (size_t i = 0; i < COUNT_OF(respelt_functions); i++)
        if (token_is(tr->t, respelt_functions[i][0])) respelt = respelt_functions[i][1];
    if (respelt) {
        text_add(tr->out, respelt);
        advance(tr);
    } else {
        copy_token(tr, token_is_among(tr->t, same_functions) ? "" : "c_");
    }
    write_bracketed(tr, "(", ")");
}

/* C takes any number as a condition, and GLSL needs a bool. */
static void write_keyword(translator *tr)
{
    bool has_condition = token_is_among(tr->t, " if while ") && token_is(token_next(tr->t), "(");
    copy_token(tr, "");
    if (has_condition) write_bracketed(tr, " (bool(", "))");
}

static void write_name(translator *tr)
{
    const char *type = type_named(tr, tr->t);
    if (token_is_among(tr->t, " const __constant __global __private static "))
        advance(tr);
    else if (token_is(tr->t, "Q_UNUSED")) /* like (void), it only silences a warning */
        skip_statement(tr);
    else if (token_is_among(tr->t, same_keywords))
        write_keyword(tr);
    else if (token_is(tr->t, "fractal"))
        write_field(tr);
    else if (token_is(tr->t, "aux"))
        write_aux(tr);
    else if (token_is(token_next(tr->t), "("))
        write_call(tr);
    else if (type)
        write_declaration(tr, type);
    else if (!write_constant(tr))
        copy_token(tr, "c_");
}

static void write_symbol(translator *tr)
{
    token next = token_next(tr->t);
    const char *cast = cast_at(tr, tr->t);
    if (token_is(tr->t, "(") && token_is(next, "void")) {
        skip_statement(tr);
    } else if (cast) {
        write_cast(tr, cast);
    } else if (token_nesting_change(tr->t) > 0) {
        char opener[2] = {*tr->t.start};
        write_bracketed(tr, opener, closer_of(tr->t));
    } else if (token_is(tr->t, ".") && next.kind == TOKEN_NAME) {
        copy_token(tr, "");
        copy_token(tr, strspn(next.start, "xyzw") == (size_t)token_length(next) ? "" : "c_");
    } else if (strchr("+-*/%<>=!&|^~?:,;", *tr->t.start)) {
        copy_token(tr, "");
    } else {
        refuse(tr, "an operator of C");
    }
}

/* Translates one token, together with all that belongs to it, such as a call's arguments. */
static void write_item(translator *tr)
{
    write_space(tr);
    if (++tr->depth > MAX_NESTING)
        refuse(tr, "brackets that are nested at most 200 deep");
    else if (tr->t.kind == TOKEN_DIRECTIVE || tr->t.kind == TOKEN_END)
        refuse(tr, "more of the function, without directives");
    else if (tr->t.kind == TOKEN_NUMBER)
        write_number(tr);
    else if (write_pointer_use(tr))
        ;
    else if (tr->t.kind == TOKEN_NAME)
        write_name(tr);
    else
        write_symbol(tr);
    tr->depth--;
}

static bool is_iteration_function(token t)
{
    size_t length = strlen("Iteration");
    return t.kind == TOKEN_NAME && (size_t)token_length(t) > length &&
           memcmp(t.end - length, "Iteration", length) == 0;
}

bool opencl_translate(const char *c_text, const char *path, opencl_translation *result,
                      floret_error *err)
{
    token t = token_first(c_text);
    while (t.kind != TOKEN_END && !is_iteration_function(t))
        t = token_next(t);
    while (t.kind != TOKEN_END && !token_is(t, "{"))
        t = token_next(t);
    if (t.kind == TOKEN_END)
        return REFUSE(err, "%s: found no function whose name ends in \"Iteration\"", path);
    result->aux_members = json_object();
    translator tr = {
        .result = result, .out = &result->body, .t = t, .line = 1, .path = path, .err = err};
    write_item(&tr);
    return !tr.has_failed;
}

void opencl_translation_free(opencl_translation *translation)
{
    text_free(&translation->body);
    field_declarations_free(&translation->fields);
    json_decref(translation->aux_members);
}
