/* Deciding what a formula needs of its own text and of its dialect's library. A pasted shader
 * brings a tracer of its own, which goes because the estimator does not call it. */
#include "base/assets.h"
#include "formula/code_limits.h"
#include "formula/directives.h"
#include "formula/emit.h"
#include "glsl/compiler.h"
#include "glsl/macro_limits.h"

const formula_hook formula_hooks[] = {{"floret_colour", "FL_HOOK_COLOUR"},
                                      {"floret_bounding_radius", "FL_HOOK_BOUNDING_RADIUS"},
                                      {"floret_bounding_box", "FL_HOOK_BOUNDING_BOX"},
                                      {"floret_background", "FL_HOOK_BACKGROUND"},
                                      {"floret_init", "FL_HOOK_INIT"},
                                      {0}};

/* In order of preference. */
static const char *const estimator_names[] = {"de",      "DE",      "map",     "sdf",
                                              "SDF",     "Map",     "scene",   "sceneSDF",
                                              "sdScene", "getDist", "GetDist", "distanceField"};

static void add_library(source *whole, const char *name)
{
    source_add_text(whole, name, asset_find("shaders/dialects/", name, ""));
}

/* Returns the first line of the formula's own, and the line after its last. */
static void gather(formula *f, int own_lines[2])
{
    add_library(&f->whole, "stand-ins.glsl");
    if (f->is_frag) add_library(&f->whole, "frag-library.glsl");
    own_lines[0] = source_line_count(&f->whole) + 1;
    source_add_rewritten(&f->whole, &f->own.source, text_string(&f->own.source.text));
    own_lines[1] = source_line_count(&f->whole) + 1;
    if (f->is_frag) add_library(&f->whole, "frag-hooks.glsl");
}

static bool has_directive(const char *glsl)
{
    token t = token_first(glsl);
    while (t.kind != TOKEN_END && t.kind != TOKEN_DIRECTIVE)
        t = token_next(t);
    return t.kind == TOKEN_DIRECTIVE;
}

static bool same_parameters(token a, token b)
{
    for (;;) {
        bool more = next_parameter_type(&a);
        if (more != next_parameter_type(&b)) return false;
        if (!more) return true;
        if (!tokens_equal(a, b)) return false;
    }
}

/* The formula's declaration wins, except that an input takes its value from the library. Where the
 * two are different things, the library's is renamed as it is written out. */
static void settle_clashes(const declarations *all, declaration *ours)
{
    declaration *theirs;
    for (size_t i = 0; (theirs = declaration_named(all, ours->name, i)); i++) {
        if (theirs->is_library || theirs->is_function != ours->is_function) continue;
        if (ours->is_function)
            ours->is_replaced |= theirs->has_body && same_parameters(ours->name, theirs->name) &&
                                 (ours->has_body || !tokens_equal(ours->type, theirs->type));
        else if (theirs->is_input && theirs->name_count == 1 &&
                 tokens_equal(ours->type, theirs->type))
            theirs->is_replaced = true;
        else
            ours->is_replaced |= tokens_equal(ours->type, theirs->type);
    }
}

/* Zero if it cannot be an estimator. */
static int count_estimator_parameters(const declaration *d)
{
    token type = d->name;
    if (!d->has_body || d->is_library ||
        !token_is_among(d->type, " float real double vec2 vec3 vec4 real2 real3 real4 ") ||
        !next_parameter_type(&type) || !token_is_among(type, " vec3 real3 dvec3 "))
        return 0;
    int count = 1;
    while (next_parameter_type(&type))
        count++;
    return count;
}

static declaration *find_estimator(const declarations *all)
{
    declaration *best = NULL, *d;
    for (size_t n = 0; !best && n < COUNT_OF(estimator_names); n++) {
        for (size_t i = 0; (d = declaration_named(all, token_first(estimator_names[n]), i)); i++) {
            int count = count_estimator_parameters(d);
            if (count && (!best || count < count_estimator_parameters(best))) best = d;
        }
    }
    return best;
}

/* A missing semicolon hides the estimator inside the declaration before it. */
static bool refuse_for_estimator(const formula *f, const declarations *all, floret_error *err)
{
    const declaration *d;
    for (size_t i = 0; (d = declaration_at(all, i)); i++) {
        for (token t = d->name; !d->is_function && t.start < d->last.start; t = token_next(t)) {
            if (!token_is(t, "float") || !token_is_among(token_next(t), " de DE map sdf "))
                continue;
            error_set(err, FLORET_BAD_INPUT, "expected a ; after this declaration");
            return source_blame(&f->whole, d->name.line, err);
        }
    }
    return REFUSE(err,
                  "%s: found no distance function; expected \"float de(vec3 p)\", or one named DE, "
                  "map or sdf",
                  f->own.name);
}

static bool choose_declarations(formula *f, declarations *all, const int own_lines[2],
                                floret_error *err)
{
    declaration *d;
    for (size_t i = 0; (d = declaration_at(all, i)); i++)
        d->is_library = d->name.line < own_lines[0] || d->name.line >= own_lines[1];
    for (size_t i = 0; (d = declaration_at(all, i)); i++) {
        if (d->is_library) settle_clashes(all, d);
        /* A parameter that is not used yet still gets its slider; a .frag tracer's does not. */
        d->is_needed = d->is_uniform && !d->is_input && !d->is_library && !f->is_frag;
    }
    for (uint32_t i = 0; formula_hooks[i].function; i++) {
        for (size_t k = 0; (d = declaration_named(all, token_first(formula_hooks[i].function), k));
             k++) {
            if (!d->has_body || d->is_replaced) continue;
            d->is_needed = true;
            f->hooks |= 1U << i;
        }
    }
    f->is_shadertoy = declaration_named(all, token_first("mainImage"), 0) != NULL;
    declaration *estimator = find_estimator(all);
    if (!estimator) return refuse_for_estimator(f, all, err);
    estimator->is_needed = true;
    if (!declarations_mark_reachable(all, err)) return false;
    if (!code_check_limits(all, &f->whole, err)) return false;
    return formula_emit(f, all, estimator, err);
}

bool formula_link(formula *f, floret_error *err)
{
    int own_lines[2];
    gather(f, own_lines);
    text expanded = {0};
    declarations all = {0};
    const char *glsl = text_string(&f->whole.text);
    bool ok = source_check(&f->whole, err);
    if (ok && has_directive(glsl)) {
        ok = macros_check_limits(&f->whole, err);
        if (ok) ok = shader_preprocess(&f->whole, f->own.name, &expanded, err);
        text_append(&expanded, "", 0); /* ends the string where a cache's checksum began */
        glsl = text_string(&expanded);
    }
    ok = ok && declarations_read(&all, glsl, &f->whole, err) &&
         choose_declarations(f, &all, own_lines, err);
    declarations_free(&all);
    text_free(&expanded);
    if (ok) directives_note_ignored(f);
    return ok;
}
