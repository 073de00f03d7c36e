#include "formula/emit.h"

#include "formula/parameter.h"
#include "formula/uninitialised.h"
#include "glsl/rename.h"

/* Names that get a prefix wherever a formula uses them. Older GLSL left some of them free for
 * variables, and shaders/dialects/ defines stand-ins for others. The last three are functions of an
 * extension, which glslang reserves even while that extension is off. */
static const char reserved_words[] =
    " half sample input output filter common active partition patch buffer shared smooth flat "
    "noperspective subroutine coherent volatile restrict readonly writeonly resource fixed long "
    "short external interface superp namespace using cast sizeof template this union enum class "
    "centroid packed sampler main sampler2D sampler3D samplerCube texture texture2D texture3D "
    "textureCube textureLod texture2DLod textureCubeLod texture2DProj textureGrad texelFetch "
    "textureSize textureOffset textureLodOffset textureProj texelFetchOffset fwidth dFdx dFdy "
    "gl_FragCoord min3 max3 mid3 ";

typedef struct emitter {
    formula *formula;
    const declarations *all;
    const declaration *current; /* the one that is being written */
    text out;
    int line;                      /* the line of `out` that is being written, counted from 1 */
    const char *written_to;        /* the end of the last token */
    uninitialised_array variables; /* all that have been found so far */
    size_t next_variable;          /* the first of them that has no zero yet */
    bool in_const;                 /* within a local constant's declaration */
    int braces, square_brackets;   /* how many are open */
} emitter;

static bool is_hook(token name)
{
    for (const char *const *hook = formula_hook_names; *hook; hook++)
        if (token_is(name, *hook)) return true;
    return false;
}

/* Whether a name in the formula's own code could clash with the tracer's or with GLSL's. */
static bool is_taken(const emitter *e, token name, const declaration *first_own)
{
    if (token_starts_with(name, "fl_") || token_starts_with(name, "FL_")) return true;
    if (!first_own) return false;
    if (token_starts_with(name, "floret_") && !is_hook(name)) return true;
    /* Above the formula's own function, the name still means GLSL's. */
    return token_is_among(name, e->formula->dialect->free_names) &&
           (!first_own->is_function || name.start >= first_own->name.start);
}

static const char *prefix_for(const void *user, token name)
{
    const emitter *e = user;
    const declaration *library = NULL, *own = NULL, *d;
    for (size_t i = 0; (d = declaration_named(e->all, name, i)); i++) {
        if (d->is_replaced) continue;
        if (d->is_library)
            library = d;
        else if (!own)
            own = d;
    }
    /* Two functions of one name are overloads. Anything else of one name needs two names. */
    bool clashes = library && own && !(library->is_function && own->is_function);
    if (e->current->is_library && clashes) return "fl_library_";
    if (token_is_among(name, reserved_words)) return SOURCE_RENAMED;
    if (e->current->is_library) return "";
    return is_taken(e, name, own) ? SOURCE_RENAMED : "";
}

static void write_name(emitter *e, token t)
{
    rename_token(&(renamer){.prefix_for = prefix_for, .user = e}, t, &e->out);
}

/* Keeps each token on its line, so that the compiler's line numbers lead back to the user's. */
static void move_to(emitter *e, token t)
{
    if (e->line >= t.line && t.start != e->written_to) text_add(&e->out, " ");
    for (; e->line < t.line; e->line++)
        text_add(&e->out, "\n");
    e->written_to = t.end;
}

/* Writes the tokens after `before`, up to and including `last`, on the present line. */
static void write_copy(emitter *e, token before, token last)
{
    for (token t = token_next(before); t.start <= last.start; before = t, t = token_next(t)) {
        if (t.start != before.end) text_add(&e->out, " ");
        write_name(e, t);
    }
}

static const uninitialised *next_variable(const emitter *e)
{
    if (e->next_variable == e->variables.count) return NULL;
    return &e->variables.items[e->next_variable];
}

/* The initialiser {} zeroes any type, but only once per call of a function, even inside a loop. So
 * a local variable is copied from a second one that is never written: "S a[2];" becomes "S
 * fl_zero_0[2] = {}, a[2] = fl_zero_0;". This writes that second one. A driver drops the copy if
 * the variable is set before it is read. */
static void write_zero_variable(emitter *e, const uninitialised *v)
{
    text_printf(&e->out, "fl_zero_%zu", e->next_variable);
    write_copy(e, v->name, v->last);
    text_add(&e->out, " = {}");
}

static void write_zeros_before(emitter *e, token t)
{
    const uninitialised *v = next_variable(e);
    if (!v || v->name.start != t.start || v->body.start || !e->current->is_function) return;
    write_zero_variable(e, v);
    text_add(&e->out, ", ");
}

static void write_zeros_after(emitter *e, token t)
{
    const uninitialised *v = next_variable(e);
    if (v && v->last.start == t.start && !v->body.start) {
        if (e->current->is_function)
            text_printf(&e->out, " = fl_zero_%zu", e->next_variable);
        else
            text_add(&e->out, " = {}");
        e->next_variable++;
    }
    /* An out parameter is zeroed just inside its function's opening brace. */
    for (; (v = next_variable(e)) && v->body.start == t.start; e->next_variable++) {
        write_name(e, v->type);
        for (token size = token_next(v->type); size.start < v->name.start; size = token_next(size))
            write_name(e, size);
        text_add(&e->out, " ");
        write_zero_variable(e, v);
        text_add(&e->out, "; ");
        write_name(e, v->name);
        text_printf(&e->out, " = fl_zero_%zu;", e->next_variable);
    }
}

static bool is_users_line(const emitter *e, int line)
{
    const formula *f = e->formula;
    const char *file = source_file(&f->whole, source_line_at(&f->whole, line).file);
    for (size_t i = 0; i < f->step_count; i++)
        if (f->steps[i].origin == ORIGIN_BUILTIN && strcmp(file, f->steps[i].name) == 0)
            return false;
    return f->own.origin != ORIGIN_BUILTIN && !e->current->is_library;
}

/* Whether to replace a user's call of GLSL's pow with fl_pow, which accepts a negative base. A call
 * that may have to be a constant expression stays; the compiler folds it as fl_pow would. */
static bool needs_signed_pow(const emitter *e, token t)
{
    if (!token_is(t, "pow") || !token_is(token_next(t), "(")) return false;
    if (e->current->is_const || e->in_const || e->square_brackets > 0) return false;
    token base = token_next(token_next(t));
    if (base.kind == TOKEN_NUMBER && token_is(token_next(base), ",")) return false;
    return !declaration_named(e->all, t, 0) && is_users_line(e, t.line);
}

static void write_token(emitter *e, token t)
{
    if (t.kind == TOKEN_DIRECTIVE) return;
    move_to(e, t);
    write_zeros_before(e, t);
    if (needs_signed_pow(e, t)) text_add(&e->out, "fl_");
    write_name(e, t);
    write_zeros_after(e, t);
    if (token_is(t, "const") && e->braces > 0) e->in_const = true;
    if (token_is(t, ";")) e->in_const = false;
    e->braces += token_is(t, "{") - token_is(t, "}");
    e->square_brackets += token_is(t, "[") - token_is(t, "]");
    /* `real` is a type only in a file that uses it as one; elsewhere it may be a variable. */
    if (token_is_among(t, " real real2 real3 real4 ") && token_next(t).kind == TOKEN_NAME)
        e->formula->uses_real_types = true;
    e->formula->uses_time |= token_is_among(t, " floret_time floret_frame ");
    e->formula->uses_frames |= token_is_among(t, " floret_frame floret_frame_rate ");
    e->formula->takes_derivatives |= token_is(t, "fl_derivatives");
}

/* Writes up to the ; or ) that ends the clause at `t`, and returns that. */
static token write_clause(emitter *e, token t)
{
    for (int depth = 0; t.start < e->current->last.start && !token_is(t, ";"); t = token_next(t)) {
        depth += token_is(t, "(") - token_is(t, ")");
        if (depth < 0) break;
        write_token(e, t);
    }
    return t;
}

/* Wraps the condition of an `if` or a loop in macros, so that the counting shaders see the
 * branches of any formula. Returns the token after the condition, which is not written yet. */
static token write_branch_head(emitter *e, token keyword)
{
    token t = token_next(keyword);
    write_token(e, keyword);
    write_token(e, t);
    if (token_is(keyword, "for")) {
        t = write_clause(e, token_next(t));
        if (!token_is(t, ";")) return t;
        write_token(e, t);
    }
    t = token_next(t);
    formula_branch branch = {.line = keyword.line, .is_loop = !token_is(keyword, "if")};
    text_add(&e->out, branch.is_loop ? "(" : "FL_BEGIN_IF(");
    if (token_is(t, ";")) text_add(&e->out, "true");
    t = write_clause(e, t);
    text_printf(&e->out, ") %s(%zu)", branch.is_loop ? "FL_END_LOOP" : "FL_END_IF",
                e->formula->branches.count);
    ARRAY_PUSH(&e->formula->branches, branch);
    return t;
}

/* Some compilers let a constant depend on a uniform or on a function. glslang does not, so such a
 * constant becomes a variable. */
static bool is_really_const(const emitter *e, const declaration *d)
{
    for (token t = d->name; t.start < d->last.start; t = token_next(t)) {
        const declaration *named = declaration_named(e->all, t, 0);
        if (named && named->is_needed && !named->is_const && !token_is(named->type, "struct"))
            return false;
    }
    return true;
}

static void write_declaration(emitter *e, declaration *d)
{
    d->is_const = d->is_const && !d->is_function && is_really_const(e, d);
    find_uninitialised(e->all, d, &e->variables);
    move_to(e, d->type);
    if (d->is_const) text_add(&e->out, "const");
    for (token t = d->type; t.start <= d->last.start; t = token_next(t)) {
        if (token_is_among(t, " for while if ") && token_is(token_next(t), "("))
            t = write_branch_head(e, t);
        write_token(e, t);
    }
}

/* Turns the uniform at *t into a global variable that starts with the parameter's value, and moves
 * past its default. */
static bool write_parameter(emitter *e, token *t, floret_error *err)
{
    formula *f = e->formula;
    size_t limit = f->is_sequence ? SEQUENCE_MAX_PARAMETERS : FORMULA_MAX_PARAMETERS;
    if (f->parameter_count == limit) return REFUSE(err, "more than %zu parameters", limit);
    token type = e->current->type, name = *t;
    size_t index = f->parameter_count++;
    const floret_key *key = &f->parameters[index].key;
    if (!parameter_read(type, t, &f->whole, &f->parameters[index], err)) return false;
    for (size_t i = 0; i < index; i++)
        if (strcmp(f->parameters[i].key.name, key->name) == 0)
            return REFUSE(err, "%s is declared twice", key->name);
    write_token(e, type);
    write_token(e, name);
    text_printf(&e->out, " = %.*s(%s(%zu));", token_length(type), type.start,
                parameter_getter(type), index);
    return true;
}

/* Whether this declares one plain sampler2D, which can then be given an image. */
static bool is_sampler_parameter(const emitter *e, const declaration *d)
{
    return d->is_uniform && token_is(d->type, "sampler2D") &&
           token_next(d->name).start == d->last.start &&
           token_next(d->type).start == d->name.start &&
           e->formula->parameter_count < FORMULA_MAX_PARAMETERS;
}

static bool write_sampler(emitter *e, const declaration *d, floret_error *err)
{
    formula *f = e->formula;
    size_t index = f->parameter_count++;
    if (!parameter_read_sampler(d->name, &f->whole, &f->parameters[index], err)) return false;
    f->reads_textures = true;
    write_token(e, d->type);
    write_token(e, d->name);
    text_printf(&e->out, " = {fl_parameter(%zu)};", index);
    return true;
}

/* Whether this is a library's uniform whose name the formula uses for a parameter of its own. */
static bool is_shadowed(const emitter *e, const declaration *ours)
{
    const declaration *d;
    for (size_t i = 0; ours->is_library && (d = declaration_named(e->all, ours->name, i)); i++)
        if (!d->is_library && d->is_uniform && d->is_needed) return true;
    return false;
}

static bool write_needed(emitter *e, declaration *d, floret_error *err)
{
    e->current = d;
    bool is_texture = token_starts_with(d->type, "sampler") && !d->is_function;
    if (is_sampler_parameter(e, d) && !is_shadowed(e, d)) return write_sampler(e, d, err);
    if (is_texture) formula_leave_out(e->formula, LEFT_OUT_TEXTURES);
    bool is_zero = d->is_input && e->formula->dialect->zeroes_uniforms;
    if (!d->is_uniform || is_texture || is_zero || is_shadowed(e, d)) {
        write_declaration(e, d);
        return true;
    }
    token t = token_next(d->type);
    do {
        if (!write_parameter(e, &t, err)) return false;
    } while (token_accept(&t, ","));
    if (token_is(t, ";")) return true;
    return REFUSE(err, "expected \";\" after the uniform's default");
}

/* Writes fl_formula_distance, through which the tracer calls the estimator. A parameter after the
 * point gets the time if its name asks for that, and otherwise zero. */
static void write_entry_point(emitter *e, const declaration *estimator)
{
    e->current = estimator;
    token type = estimator->name;
    next_parameter_type(&type);
    e->formula->takes_doubles = !token_is(type, "vec3");
    text_printf(&e->out,
                "\nfloat fl_formula_distance(fl_real3 fl_point) { %.*s fl_0 = %.*s(fl_point);",
                token_length(type), type.start, token_length(type), type.start);
    int count = 1;
    for (; next_parameter_type(&type); count++) {
        text_add(&e->out, " ");
        write_name(e, type);
        text_printf(&e->out, " fl_%d", count);
        bool is_time = token_is(type, "float") && token_is_among(token_next(type), " time iTime ");
        e->formula->uses_time |= is_time;
        text_add(&e->out, is_time ? " = floret_time;" : " = {};");
    }
    text_add(&e->out, " return float(");
    write_name(e, estimator->name);
    text_add(&e->out, "(fl_0");
    for (int i = 1; i < count; i++)
        text_printf(&e->out, ", fl_%d", i);
    text_add(&e->out, ")); }\n");
}

bool formula_emit(formula *f, const declarations *all, const declaration *estimator,
                  floret_error *err)
{
    emitter e = {.formula = f, .all = all, .line = 1};
    declaration *d;
    for (size_t i = 0; (d = declaration_at(all, i)); i++) {
        if (!d->is_needed || write_needed(&e, d, err)) continue;
        text_free(&e.out);
        ARRAY_FREE(&e.variables);
        return source_blame(&f->whole, d->type.line, err);
    }
    write_entry_point(&e, estimator);
    e.out.failed |= e.variables.failed || f->branches.failed;
    ARRAY_FREE(&e.variables);
    f->glsl = text_take(&e.out, err);
    return f->glsl != NULL;
}
