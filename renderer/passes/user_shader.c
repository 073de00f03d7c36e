#include "passes/user_shader.h"

#include "formula/source_unit.h"
#include "glsl/lexer.h"
#include "glsl/macro_limits.h"
#include "platform/cache.h"

/* A text of this many tokens cannot nest deeply enough to overflow the compiler's stack. */
enum { MAX_TOKENS = 50000 };

static const struct kind_info {
    const char *what, *ending;
    const char *prefix;
    const char *entry, *signature; /* of the function that it must define */
} kinds[] = {
    [FLORET_SHADER_SCHEDULE] = {"schedule", ".comp", "fl_schedule_", "main", "void main()"},
    [FLORET_SHADER_MARCH] = {"march", ".glsl", "fl_marching_loop_", "floret_march",
                             "floret_hit floret_march(floret_ray ray, float start, float end, "
                             "int max_steps)"},
};

/* A function of one of these names adds an overload. With a prefix, it would hide GLSL's own. */
static const char overloaded_functions[] =
    " abs ceil clamp cos cross distance dot exp floor fract inverse length log max min mix mod "
    "normalize pow reflect round sign sin smoothstep sqrt step transpose ";

/* Whether a name outside all brackets is being declared, which it is if it follows a type. */
static bool is_declared(token before, token t)
{
    token after = token_next(t);
    if (t.kind != TOKEN_NAME || after.kind != TOKEN_SYMBOL || !strchr("(=;,[{", *after.start))
        return false;
    if (token_is(after, "(") && token_is_among(t, overloaded_functions)) return false;
    if (token_is_among(before, " shared const highp mediump lowp "))
        return false; /* After a qualifier, the name is a type. */
    return before.kind == TOKEN_NAME || token_is(before, ",") || token_is(before, "]");
}

/* The compiler takes the names in a layout qualifier in any letter case. */
static bool declares_resource(token t)
{
    char name[32];
    snprintf(name, sizeof name, "%.*s", token_length(t), t.start);
    return token_is_among(t, " uniform buffer ") || equal_ignoring_case(name, "constant_id") ||
           (starts_with_ignoring_case(name, "local_size_") && ends_with_ignoring_case(name, "_id"));
}

/* Adds each name that the text declares at its top level to `names`, with a space on both sides. */
static bool scan(floret_shader *shader, const char *glsl, text *names, floret_error *err)
{
    int depth = 0, count = 0;
    token before = {.kind = TOKEN_END, .start = glsl, .end = glsl};
    for (token t = token_first(glsl); t.kind != TOKEN_END; before = t, t = token_next(t)) {
        if (++count > MAX_TOKENS)
            return REFUSE(err, "%s is too long: the limit is %d tokens", shader->unit.name,
                          MAX_TOKENS);
        if (declares_resource(t)) {
            error_set(err, FLORET_BAD_INPUT,
                      "found \"%.*s\", but Floret gives a %s no resources or specialisation "
                      "constants of its own; use a const",
                      token_length(t), t.start, kinds[shader->kind].what);
            return source_blame(&shader->unit.source, t.line, err);
        }
        shader->reads_cones |= token_is(t, "floret_block_span");
        if (depth == 0 && is_declared(before, t))
            text_printf(names, " %.*s ", token_length(t), t.start);
        depth += token_nesting_change(t);
    }
    return !names->failed || OUT_OF_MEMORY(err);
}

/* Returns a copy of the text with the prefix before each of `names`, for the caller to free. The
 * members of structs and the names of Floret's interface stay as they are. */
static char *add_prefix(const char *glsl, const char *names, const char *prefix, floret_error *err)
{
    text out = {0};
    const char *copied = glsl; /* all before this is in `out` */
    bool in_struct = false, follows_dot = false;
    for (token t = token_first(glsl); t.kind != TOKEN_END; t = token_next(t)) {
        if (token_is(t, "struct") || token_is(t, "}")) in_struct = token_is(t, "struct");
        bool is_member = follows_dot || (in_struct && strchr(";,[", *token_next(t).start));
        follows_dot = token_is(t, ".");
        bool is_renamed =
            token_is_among(t, names) && !token_starts_with(t, "floret_") && !is_member;
        if (!is_renamed && t.kind != TOKEN_DIRECTIVE) continue;
        text_append(&out, copied, (size_t)(t.start - copied));
        if (is_renamed) text_add(&out, prefix);
        /* The directives that the preprocessor has added are dropped. */
        copied = is_renamed ? t.start : t.end;
    }
    text_add(&out, copied);
    return text_take(&out, err);
}

/* Whether the text names `function` before a list of as many parameters as `signature` has. */
static bool has_function(const char *glsl, const char *function, const char *signature)
{
    int wanted = 0;
    for (; *signature; signature++)
        wanted += *signature == ',';
    for (token t = token_first(glsl); t.kind != TOKEN_END; t = token_next(t)) {
        if (!token_is(t, function) || !token_is(token_next(t), "(")) continue;
        int commas = 0;
        for (; t.kind != TOKEN_END && !token_is(t, ")"); t = token_next(t))
            commas += token_is(t, ",");
        if (commas == wanted) return true;
    }
    return false;
}

static bool prepare(floret_shader *shader, floret_error *err)
{
    const struct kind_info *kind = &kinds[shader->kind];
    const source *lines = &shader->unit.source;
    text expanded = {0}, names = {0};
    bool ok = macros_check_limits(lines, err);
    if (ok) ok = shader_preprocess(lines, shader->unit.name, &expanded, err);
    if (ok) ok = scan(shader, text_string(&expanded), &names, err);
    if (ok && !has_function(text_string(&expanded), kind->entry, kind->signature))
        ok = REFUSE(err, "%s: found no function %s; expected \"%s\"", shader->unit.name,
                    kind->entry, kind->signature);
    if (ok)
        shader->glsl = add_prefix(text_string(&expanded), text_string(&names), kind->prefix, err);
    text_free(&expanded);
    text_free(&names);
    cache_key key = {0};
    cache_key_add_string(&key, text_string(&lines->text));
    shader->hash = key.low;
    return shader->glsl != NULL;
}

floret_shader *floret_shader_load(const char *path, floret_shader_kind kind, floret_error *err)
{
    if ((size_t)kind >= COUNT_OF(kinds)) {
        error_set(err, FLORET_BAD_INPUT, "this version does not know that kind of shader");
        return NULL;
    }
    if (!ends_with_ignoring_case(path, kinds[kind].ending)) {
        error_set(err, FLORET_BAD_INPUT, "%s: found \"%.200s\", expected a %s file",
                  kinds[kind].what, path, kinds[kind].ending);
        return NULL;
    }
    floret_shader *shader = allocate(1, sizeof *shader, err);
    if (!shader) return NULL;
    shader->kind = kind;
    json_t *name = json_string_nocheck(path);
    bool ok = source_unit_load(&shader->unit, name, SOURCE_UNIT_FORMULA,
                               &(file_scope){.path = path}, NULL, err);
    json_decref(name);
    if (!ok || !prepare(shader, err)) floret_shader_destroy(&shader);
    return shader;
}

const char *floret_shader_file(const floret_shader *shader, size_t index)
{
    return source_file(&shader->unit.source, index);
}

uint64_t floret_shader_hash(const floret_shader *shader)
{
    return shader ? shader->hash : 0;
}

void floret_shader_destroy(floret_shader **shader)
{
    if (!*shader) return;
    source_unit_free(&(*shader)->unit);
    free((*shader)->glsl);
    free(*shader);
    *shader = NULL;
}

user_source user_shader_source(const floret_shader *shader)
{
    return (user_source){.prefix = kinds[shader->kind].prefix,
                         .code = shader->glsl,
                         .name = shader->unit.name,
                         .lines = &shader->unit.source};
}
