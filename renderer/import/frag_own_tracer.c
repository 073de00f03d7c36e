#include "import/frag_own_tracer.h"

#include "formula/declarations.h"
#include "formula/source_unit.h"
#include "platform/os.h"

/* Marks the tracer's declarations that the formula uses and does not declare itself. The tracer has
 * not been preprocessed, so the branches of an #if may each declare a variable. Only the first of
 * those declarations counts. */
static void mark_missing(const formula *linked, const declarations *all)
{
    declaration *d;
    for (size_t i = 0; (d = declaration_at(all, i)); i++)
        d->is_replaced = formula_declares(linked, d->name.start) ||
                         (!d->is_function && d != declaration_named(all, d->name, 0));
    token t = token_first(linked->glsl);
    for (token before = t; t.kind != TOKEN_END; before = t, t = token_next(t)) {
        /* A name that first appears after a type is a local variable of the formula. */
        bool is_local = before.kind == TOKEN_NAME && !token_is_among(before, " return else ");
        for (size_t i = 0; !token_is(before, ".") && (d = declaration_named(all, t, i)); i++) {
            d->is_replaced |= is_local && !d->is_function && !d->is_needed;
            d->is_needed |= !d->is_replaced && d->is_function == token_is(token_next(t), "(");
        }
    }
}

/* Whether the directive defines a macro that the formula or a needed declaration uses. */
static bool is_macro_missing(const formula *linked, const declarations *all, token directive)
{
    const char *at = directive.start + 1;
    if (!skip_word(&at, "define")) return false;
    token name = token_first(at);
    if (formula_declares(linked, name.start)) return false;
    bool is_used = glsl_mentions(linked->glsl, name.start);
    const declaration *d;
    for (size_t i = 0; !is_used && (d = declaration_at(all, i)); i++)
        is_used = d->is_needed && tokens_include(d->first, d->last.start, name);
    return is_used;
}

/* `is_taken` has a flag for each line of the tracer, counted from one. */
static void mark_lines(const formula *linked, const source *tracer, const declarations *all,
                       bool *is_taken)
{
    enum { MAX_DIRECTIVES = 1000 }; /* each is sought in the whole text */
    const declaration *d;
    for (size_t i = 0; (d = declaration_at(all, i)); i++)
        for (int line = d->first.line; d->is_needed && line <= d->last.line; line++)
            is_taken[line] = true;
    int directives = 0;
    for (token t = token_first(tracer->text.data); t.kind != TOKEN_END; t = token_next(t)) {
        if (t.kind != TOKEN_DIRECTIVE || ++directives > MAX_DIRECTIVES ||
            !is_macro_missing(linked, all, t))
            continue;
        int line = t.line;
        for (const char *at = t.start; at < t.end; line += *at++ == '\n')
            is_taken[line] = true;
    }
}

/* Copies one line to `to`, or with NULL only keeps *in_comment up to date. The neighbouring lines
 * may not be copied, so a block comment is closed at the line's end and opened again at the start
 * of the next line that is copied. */
static void copy_line(const source *from, int number, uint32_t first_file, bool *in_comment,
                      source *to)
{
    source_line line = source_line_at(from, number);
    const char *start = from->text.data + line.offset;
    text copy = {0};
    text_printf(&copy, "%s%.*s", *in_comment ? "/*" : "", (int)strcspn(start, "\n"), start);
    *in_comment = false;
    find_line_comment(text_string(&copy), in_comment);
    if (*in_comment) text_add(&copy, "*/");
    if (to) {
        source_add_line(to, first_file + line.file, line.number, text_string(&copy), copy.length);
        to->text.failed |= copy.failed;
    }
    text_free(&copy);
}

static void merge(const source *own, const source *tracer, const bool *is_taken, int place,
                  source *result)
{
    for (size_t i = 0; source_file(own, i); i++)
        source_add_file(result, source_file(own, i));
    uint32_t first_file = (uint32_t)result->files.count;
    for (size_t i = 0; source_file(tracer, i); i++)
        source_add_file(result, source_file(tracer, i));
    for (int number = 1; number <= source_line_count(own); number++) {
        bool in_comment = false;
        for (int k = 1; number == place && k <= source_line_count(tracer); k++)
            copy_line(tracer, k, first_file, &in_comment, is_taken[k] ? result : NULL);
        source_line line = source_line_at(own, number);
        const char *start = own->text.data + line.offset;
        source_add_line(result, line.file, line.number, start, strcspn(start, "\n"));
    }
}

/* Fills an empty source with the linked formula's own text, and inserts the lines of `tracer` that
 * the formula lacks before line `place`. The source stays empty if there are none, or if the tracer
 * cannot be read without expanding its macros. */
static bool add_from_tracer(const formula *linked, const source *tracer, int place, source *result,
                            floret_error *err)
{
    declarations all = {0};
    size_t flags = (size_t)source_line_count(tracer) + 2;
    bool *is_taken = allocate(flags, sizeof *is_taken, err);
    bool ok = is_taken != NULL;
    if (ok && declarations_read(&all, text_string(&tracer->text), tracer, NULL)) {
        mark_missing(linked, &all);
        ok = declarations_mark_reachable(&all, err);
        if (ok) mark_lines(linked, tracer, &all, is_taken);
    }
    if (ok && memchr(is_taken, true, flags))
        merge(&linked->own.source, tracer, is_taken, place, result);
    declarations_free(&all);
    free(is_taken);
    return ok && source_check(result, err);
}

static const char *skip_missing(void *user, const char *name, bool exists)
{
    (void)user, (void)name;
    return exists ? NULL : "";
}

/* Returns false if the tracer's file is not there or cannot be read, which is usual. */
static bool read_tracer(const char *name, const file_scope *scope, source_unit *unit)
{
    char *path = scope_find(scope, scope->path, name, NULL);
    if (!path) path = scope_find_in_subfolders(scope, name);
    char *real_path = path ? os_real_path(path) : NULL;
    json_t *spec = json_string_nocheck(real_path);
    /* A reader of its own keeps the tracer's presets and warnings out of the scene. */
    frag_reader reader = {.formula = formula_create(&frag_dialect, NULL), .presets = json_object()};
    translator to_glsl = {
        .translate = frag_translate_line, .stand_in = skip_missing, .user = &reader};
    bool ok = spec && reader.formula &&
              source_unit_load(unit, spec, SOURCE_UNIT_FORMULA, scope, &to_glsl, NULL);
    formula_release(&reader.formula);
    json_decref(reader.presets);
    json_decref(spec);
    free(real_path);
    free(path);
    return ok;
}

/* Replaces *f with a formula of the same name whose text is `merged`. */
static bool link_merged(formula **f, const source *merged, floret_error *err)
{
    formula *complete = formula_create(&frag_dialect, err);
    if (!complete) return false;
    source_unit unit = (*f)->own; /* borrows the names and the text, only to be copied */
    unit.source = *merged;
    source_unit_find_hint(&unit);
    bool ok = source_unit_copy(&complete->own, &unit, err);
    text_add(&complete->left_out, text_string(&(*f)->left_out));
    formula_release(f);
    *f = complete;
    if (ok) ok = formula_link(complete, err);
    return ok;
}

bool frag_use_own_tracer(const frag_reader *reader, const file_scope *scope, formula **f,
                         floret_error *err)
{
    source_unit tracer = {0};
    source merged = {0};
    bool ok = true;
    if (reader->tracer_name[0] && read_tracer(reader->tracer_name, scope, &tracer))
        ok = add_from_tracer(*f, &tracer.source, reader->tracer_line, &merged, err);
    if (ok && source_line_count(&merged) > 0) ok = link_merged(f, &merged, err);
    source_free(&merged);
    source_unit_free(&tracer);
    return ok;
}
