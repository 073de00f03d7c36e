#include "import/frag_own_tracer.h"

#include "formula/declarations.h"

/* Branches of an #if may each declare a variable, and then the first counts. */
static void mark_missing(const formula *linked, const declarations *all)
{
    declaration *d;
    for (size_t i = 0; (d = declaration_at(all, i)); i++)
        d->is_replaced = formula_declares(linked, d->name.start) ||
                         (!d->is_function && d != declaration_named(all, d->name, 0));
    token t = token_first(linked->glsl);
    for (token before = t; t.kind != TOKEN_END; before = t, t = token_next(t)) {
        /* A name that is first met after a type is one of the scene's local variables. */
        bool is_local = before.kind == TOKEN_NAME && !token_is_among(before, " return else ");
        for (size_t i = 0; !token_is(before, ".") && (d = declaration_named(all, t, i)); i++) {
            d->is_replaced |= is_local && !d->is_function && !d->is_needed;
            d->is_needed |= !d->is_replaced && d->is_function == token_is(token_next(t), "(");
        }
    }
}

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

/* A block comment may start or end on a line that is taken, and the rest of it is not. */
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
    if (to)
        source_add_line(to, first_file + line.file, line.number, text_string(&copy), copy.length);
    if (to) to->text.failed |= copy.failed;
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

bool frag_add_from_tracer(const formula *linked, const source *tracer, int place, source *result,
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
