/* Deciding which declarations of a formula's text and of its dialect's library go into the shader.
 * A pasted shader's own tracer is dropped, because the estimator does not call it. */
#include "formula/link.h"

#include "base/assets.h"
#include "formula/code_limits.h"
#include "formula/directives.h"
#include "formula/emit.h"
#include "formula/state_reads.h"
#include "glsl/compiler.h"
#include "glsl/macro_limits.h"
#include "glsl/rename.h"

const char *const formula_hook_names[] = {"floret_colour",
                                          "floret_bounding_radius",
                                          "floret_bounding_box",
                                          "floret_background",
                                          "floret_init",
                                          "floret_main_image",
                                          NULL};

/* The names that an estimator may have, in order of preference. */
static const char *const estimator_names[] = {"de",      "DE",      "map",     "sdf",
                                              "SDF",     "Map",     "scene",   "sceneSDF",
                                              "sdScene", "getDist", "GetDist", "distanceField"};

static void add_library(source *whole, const char *name)
{
    source_add_text(whole, name, asset_find("shaders/dialects/", name, ""));
}

static const char *prefix_of_own_name(const void *names, token name)
{
    return token_is_among(name, names) ? "FLORET_" : "";
}

static void add_own_text(formula *f, const source *own)
{
    const char *glsl = text_string(&own->text);
    text renamed = {0};
    if (f->dialect->own_names) {
        rename_text(&(renamer){.prefix_for = prefix_of_own_name, .user = f->dialect->own_names},
                    glsl, &renamed);
        glsl = text_string(&renamed);
    }
    source_add_rewritten(&f->whole, own, glsl);
    f->whole.text.failed |= renamed.failed;
    text_free(&renamed);
}

/* Lines of a source, with both ends included. */
typedef struct line_range {
    int first, last;
} line_range;

/* Fills in `whole`, and returns where the formula's own text lies in it. */
static line_range gather(formula *f, const source *appendix)
{
    add_library(&f->whole, "stand-ins.glsl");
    add_library(&f->whole, "samplers.glsl");
    if (f->dialect->prologue) add_library(&f->whole, f->dialect->prologue);
    line_range own = {.first = source_line_count(&f->whole) + 1};
    add_own_text(f, &f->own.source);
    if (appendix) add_own_text(f, appendix);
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

/* Returns the number of a function's parameters, or zero if it cannot be an estimator. */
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

/* Of several overloads, this takes the one with the fewest parameters. */
static declaration *estimator_named(const declarations *all, const char *name)
{
    declaration *best = NULL, *d;
    for (size_t i = 0; (d = declaration_named(all, token_first(name), i)); i++) {
        int count = count_estimator_parameters(d);
        if (count && (!best || count < count_estimator_parameters(best))) best = d;
    }
    return best;
}

declaration *find_estimator(const declarations *all)
{
    declaration *found = NULL;
    for (size_t n = 0; !found && n < COUNT_OF(estimator_names); n++)
        found = estimator_named(all, estimator_names[n]);
    return found;
}

/* Sets the error for a formula without an estimator, and returns false. A common cause is a missing
 * semicolon, which hides the estimator inside the declaration before it. */
static bool explain_missing_estimator(const formula *f, const declarations *all, floret_error *err)
{
    const declaration *d;
    for (size_t i = 0; (d = declaration_at(all, i)); i++) {
        for (token t = d->name; !d->is_function && t.start < d->last.start; t = token_next(t)) {
            token name = token_next(t);
            if (!token_is(t, "float") || !token_is_among(name, " de DE map sdf ") ||
                !token_is(token_next(name), "("))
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

static void mark_hooks(formula *f, const declarations *all)
{
    declaration *d;
    for (uint32_t i = 0; formula_hook_names[i]; i++) {
        for (size_t k = 0; (d = declaration_named(all, token_first(formula_hook_names[i]), k));
             k++) {
            if (!d->has_body || d->is_replaced) continue;
            d->is_needed = true;
            f->hooks |= 1U << i;
        }
    }
}

/* Marks the uniforms in `names` as needed. Returns whether the code itself needs any sampler. */
static bool keep_uniforms(const declarations *all, const char *names)
{
    bool reads_textures = false;
    declaration *d;
    for (size_t i = 0; (d = declaration_at(all, i)); i++) {
        if (!d->is_uniform || d->is_replaced) continue;
        reads_textures |= d->is_needed && token_is(d->type, "sampler2D");
        d->is_needed |= token_is_among(d->name, names);
    }
    return reads_textures;
}

static bool choose_declarations(formula *f, declarations *all, const link_options *options,
                                floret_error *err)
{
    declaration *d;
    /* A parameter gets its slider even if nothing reads it yet, unless it may belong to another
     * program's tracer. */
    for (size_t i = 0; (d = declaration_at(all, i)); i++)
        d->is_needed =
            d->is_uniform && !d->is_input && !d->is_library && !f->dialect->has_tracer_uniforms;
    mark_hooks(f, all);
    const char *name = options->estimator;
    declaration *estimator = name ? estimator_named(all, name) : find_estimator(all);
    if (!estimator && name)
        return REFUSE(err,
                      "%s: found no function \"float %.80s(vec3 p)\" to take the distance from",
                      f->own.name, name);
    if (!estimator) return explain_missing_estimator(f, all, err);
    estimator->is_needed = true;
    if (!declarations_mark_reachable(all, err)) return false;
    note_state_reads(f, all);
    bool reads_textures = keep_uniforms(all, options->kept_uniforms ? options->kept_uniforms : "");
    if (!declarations_mark_reachable(all, err)) return false;
    if (!code_check_limits(all, &f->whole, err)) return false;
    if (!formula_emit(f, all, estimator, err)) return false;
    f->reads_textures &= reads_textures;
    return true;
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

/* Reads `glsl`, which has the lines of the formula's `whole`, into empty declarations. */
static bool read_declarations(const formula *f, const char *glsl, line_range own, declarations *all,
                              floret_error *err)
{
    if (!declarations_read(all, glsl, &f->whole, err)) return false;
    declaration *d;
    for (size_t i = 0; (d = declaration_at(all, i)); i++)
        d->is_library = d->name.line < own.first || d->name.line > own.last;
    for (size_t i = 0; (d = declaration_at(all, i)); i++)
        if (d->is_library) settle_clashes(all, d);
    return true;
}

/* Replaces `all` with the declarations of the rewritten text, which lives in `storage`. */
static bool rewrite(const formula *f, const link_options *options, const char *glsl, line_range own,
                    declarations *all, text *storage, floret_error *err)
{
    edits changes = {0};
    bool ok = options->rewrite(options->user, all, &changes, err);
    if (ok) ok = edits_apply(&changes, glsl, storage, err);
    edits_free(&changes);
    declarations_free(all);
    if (!ok) return false;
    return read_declarations(f, text_string(storage), own, all, err);
}

bool formula_link_with(formula *f, const link_options *options, floret_error *err)
{
    line_range own = gather(f, options->appendix);
    if (!source_check(&f->whole, err)) return false;
    text preprocessed = {0}, rewritten = {0};
    declarations all = {0};
    const char *glsl = preprocess(f, &preprocessed, err);
    bool ok = glsl != NULL;
    if (ok) ok = read_declarations(f, glsl, own, &all, err);
    if (ok) ok = record_names(f, &all, err);
    if (ok && options->rewrite) ok = rewrite(f, options, glsl, own, &all, &rewritten, err);
    if (ok) ok = choose_declarations(f, &all, options, err);
    if (ok) directives_note_ignored(f);
    declarations_free(&all);
    text_free(&preprocessed);
    text_free(&rewritten);
    return ok;
}

bool formula_link(formula *f, floret_error *err)
{
    return formula_link_with(f, &(link_options){0}, err);
}
