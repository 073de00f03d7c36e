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

/* The names that an estimator may have, in order of preference. */
static const char *const estimator_names[] = {"de",      "DE",      "map",     "sdf",
                                              "SDF",     "Map",     "scene",   "sceneSDF",
                                              "sdScene", "getDist", "GetDist", "distanceField"};

static void add_library(source *whole, const char *name)
{
    source_add_text(whole, name, asset_find("shaders/dialects/", name, ""));
}

/* Lines of a source, with both ends included. */
typedef struct line_range {
    int first, last;
} line_range;

/* Fills in `whole`, and returns where the formula's own text lies in it. */
static line_range gather(formula *f)
{
    add_library(&f->whole, "stand-ins.glsl");
    if (f->dialect->prologue) add_library(&f->whole, f->dialect->prologue);
    line_range own = {.first = source_line_count(&f->whole) + 1};
    source_add_rewritten(&f->whole, &f->own.source, text_string(&f->own.source.text));
    own.last = source_line_count(&f->whole);
    if (f->dialect->epilogue) add_library(&f->whole, f->dialect->epilogue);
    return own;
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

/* Settles what happens when the formula declares a name that its dialect's library has too. The
 * formula's declaration wins, except that an input takes its value from the library. Where the
 * two are different things, the library's is renamed as it is written out. */
static void settle_clashes(const declarations *all, declaration *library)
{
    declaration *own;
    for (size_t i = 0; (own = declaration_named(all, library->name, i)); i++) {
        if (own->is_library || own->is_function != library->is_function) continue;
        if (library->is_function)
            library->is_replaced |= own->has_body && same_parameters(library->name, own->name) &&
                                    (library->has_body || !tokens_equal(library->type, own->type));
        else if (own->is_input && own->name_count == 1 && tokens_equal(library->type, own->type) &&
                 !token_is(own->type, "sampler2D")) /* whose comment may name an image */
            own->is_replaced = true;
        else
            library->is_replaced |= tokens_equal(library->type, own->type);
    }
}

/* Returns zero if the declaration cannot be an estimator. */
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

static bool record_names(formula *f, const declarations *all, floret_error *err)
{
    for (size_t i = 0; i < all->names.count; i++) {
        token name = all->names.items[i].name;
        text_printf(&f->declared_names, " %.*s ", token_length(name), name.start);
    }
    return !f->declared_names.failed || OUT_OF_MEMORY(err);
}

static bool choose_declarations(formula *f, declarations *all, line_range own, floret_error *err)
{
    declaration *d;
    for (size_t i = 0; (d = declaration_at(all, i)); i++)
        d->is_library = d->name.line < own.first || d->name.line > own.last;
    for (size_t i = 0; (d = declaration_at(all, i)); i++) {
        if (d->is_library) settle_clashes(all, d);
        /* A parameter that is not used yet still gets its slider, unless it may be a tracer's. */
        d->is_needed =
            d->is_uniform && !d->is_input && !d->is_library && !f->dialect->has_tracer_uniforms;
    }
    for (uint32_t i = 0; formula_hooks[i].function; i++) {
        for (size_t k = 0; (d = declaration_named(all, token_first(formula_hooks[i].function), k));
             k++) {
            if (!d->has_body || d->is_replaced) continue;
            d->is_needed = true;
            f->hooks |= 1U << i;
        }
    }
    declaration *estimator = find_estimator(all);
    if (!estimator) return refuse_for_estimator(f, all, err);
    estimator->is_needed = true;
    if (!declarations_mark_reachable(all, err)) return false;
    if (!code_check_limits(all, &f->whole, err)) return false;
    return formula_emit(f, all, estimator, err);
}

/* Returns the text after its macros and conditions, which may live in `storage`, or NULL. Text
 * without a directive is used as it is, so that most formulas open without starting shaderc. */
static const char *preprocess(const formula *f, text *storage, floret_error *err)
{
    const char *glsl = text_string(&f->whole.text);
    if (!has_directive(glsl)) return glsl;
    if (!macros_check_limits(&f->whole, err)) return NULL;
    if (!shader_preprocess(&f->whole, f->own.name, storage, err)) return NULL;
    return text_string(storage);
}

bool formula_link(formula *f, floret_error *err)
{
    line_range own = gather(f);
    if (!source_check(&f->whole, err)) return false;
    text storage = {0};
    declarations all = {0};
    const char *glsl = preprocess(f, &storage, err);
    bool ok = glsl != NULL;
    if (ok) ok = declarations_read(&all, glsl, &f->whole, err);
    if (ok) ok = record_names(f, &all, err);
    if (ok) ok = choose_declarations(f, &all, own, err);
    if (ok) directives_note_ignored(f);
    declarations_free(&all);
    text_free(&storage);
    return ok;
}
