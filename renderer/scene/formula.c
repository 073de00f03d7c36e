#include "scene/formula.h"

#include "base/text.h"
#include "scene/parameter.h"

#include <stdlib.h>

const formula_hook formula_hooks[] = {{"floret_bounding_radius", "FL_HOOK_BOUNDING_RADIUS"},
                                      {"floret_bounding_box", "FL_HOOK_BOUNDING_BOX"},
                                      {"floret_colour", "FL_HOOK_COLOUR"},
                                      {"floret_background", "FL_HOOK_BACKGROUND"},
                                      {0}};

/* Copies the source to `out` as the scan passes it, with edits. */
typedef struct scanner {
    formula *formula;
    token at;
    const char *copied; /* the source before this is dealt with */
    text out;
    bool has_estimator;
} scanner;

static void copy_to(scanner *s, const char *place)
{
    text_append(&s->out, s->copied, (size_t)(place - s->copied));
    s->copied = place;
}

/* Keeps the line ends, so that the compiler's line numbers are the user's. */
static void drop_to(scanner *s, const char *place)
{
    for (; s->copied < place; s->copied++)
        if (*s->copied == '\n') text_append(&s->out, "\n", 1);
}

static bool scan_parameter(scanner *s, token type, floret_error *err)
{
    formula *f = s->formula;
    if (f->parameter_count == FORMULA_MAX_PARAMETERS)
        return REFUSE(err, "more than %d parameters", FORMULA_MAX_PARAMETERS);
    token name = s->at;
    size_t index = f->parameter_count++;
    const floret_key *key = &f->parameters[index].key;
    if (!parameter_read(type, &s->at, &f->parameters[index], err)) return false;
    for (size_t i = 0; i < index; i++)
        if (strcmp(f->parameters[i].key.name, key->name) == 0)
            return REFUSE(err, "%s is declared twice", key->name);
    int type_length = (int)(type.end - type.start);
    text_printf(&s->out, "%.*s %.*s = %.*s(%s(fl_parameter(%zu)));", type_length, type.start,
                (int)(name.end - name.start), name.start, type_length, type.start,
                key->type == FLORET_TYPE_NUMBER ? "intBitsToFloat" : "", index);
    return true;
}

static bool scan_uniform(scanner *s, floret_error *err)
{
    copy_to(s, s->at.start);
    token type = token_next(s->at);
    if (token_is(type, "highp") || token_is(type, "mediump") || token_is(type, "lowp"))
        type = token_next(type);
    s->at = token_next(type);
    do {
        if (!scan_parameter(s, type, err)) return false;
    } while (token_accept(&s->at, ","));
    if (!token_is(s->at, ";")) return REFUSE(err, "expected \";\" after the uniform's default");
    drop_to(s, s->at.end);
    return true;
}

/* Finds the ; or ) that ends the clause at `t`. */
static token clause_end(token t)
{
    for (int depth = 0; t.kind != TOKEN_END && !token_is(t, ";"); t = token_next(t)) {
        depth += token_is(t, "(") - token_is(t, ")");
        if (depth < 0) break;
    }
    return t;
}

/* Lets the counting shaders see inside any formula's loops, with no help from its author. */
static void scan_loop(scanner *s)
{
    token condition = token_next(s->at);
    if (!token_accept(&condition, "(")) return;
    if (token_is(s->at, "for")) condition = token_next(clause_end(condition));
    s->at = clause_end(condition);
    if (s->at.kind == TOKEN_END) return;
    copy_to(s, condition.start);
    text_printf(&s->out, "FL_LOOP((%s", s->at.start == condition.start ? "true" : "");
    copy_to(s, s->at.start);
    text_printf(&s->out, "))");
}

/* `real` is a type only in a file that uses it as one; elsewhere it is free to be a variable. */
static bool declares_real(token t)
{
    bool real =
        token_is(t, "real") || token_is(t, "real2") || token_is(t, "real3") || token_is(t, "real4");
    return real && token_next(t).kind == TOKEN_NAME;
}

static bool scan_token(scanner *s, floret_error *err)
{
    formula *f = s->formula;
    token t = s->at;
    const char *directive = t.start + 1;
    if (t.kind == TOKEN_DIRECTIVE && skip_word(&directive, "version")) {
        copy_to(s, t.start);
        drop_to(s, t.end);
    }
    if (t.kind != TOKEN_NAME) return true;
    bool is_uniform = token_is(t, "uniform");
    f->uses_real_types |= declares_real(is_uniform ? token_next(t) : t);
    for (uint32_t i = 0; formula_hooks[i].function; i++)
        if (token_is(t, formula_hooks[i].function)) f->hooks |= 1U << i;
    s->has_estimator |= token_is(t, "de") && token_is(token_next(t), "(");
    if (token_is(t, "for") || token_is(t, "while")) scan_loop(s);
    return !is_uniform || scan_uniform(s, err);
}

static bool scan(formula *f, floret_error *err)
{
    scanner s = {.formula = f, .at = token_first(f->source), .copied = f->source};
    for (; s.at.kind != TOKEN_END; s.at = token_next(s.at)) {
        int line = s.at.line;
        if (scan_token(&s, err)) continue;
        error_prefix(err, "%s:%d", f->name, line);
        text_free(&s.out);
        return false;
    }
    copy_to(&s, s.at.end);
    f->glsl = text_take(&s.out, err);
    if (!f->glsl) return false;
    return s.has_estimator ||
           REFUSE(err, "%s: found no distance function; expected \"float de(vec3 p)\"", f->name);
}

formula *formula_create(const char *name, const char *source, floret_error *err)
{
    formula *f = allocate(1, sizeof *f, err);
    if (!f) return NULL;
    f->references = 1;
    f->name = duplicate(name, err);
    f->source = duplicate(source, err);
    if (!f->name || !f->source || !scan(f, err)) formula_release(&f);
    return f;
}

formula *formula_retain(formula *f)
{
    f->references++;
    return f;
}

void formula_release(formula **f)
{
    formula *last = *f;
    *f = NULL;
    if (!last || --last->references > 0) return;
    for (size_t i = 0; i < last->parameter_count; i++)
        parameter_free(&last->parameters[i]);
    free(last->name);
    free(last->source);
    free(last->glsl);
    free(last);
}
