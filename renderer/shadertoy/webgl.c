#include "shadertoy/webgl.h"

#include "glsl/statements.h"

void write_return_of_zero(const declaration *function, text *out)
{
    if (token_is(function->type, "void")) {
        text_add(out, "return;");
        return;
    }
    text_add(out, "{ ");
    tokens_copy(function->type, function->name, out);
    text_add(out, " floret_zero; return floret_zero; }");
}

static void add_missing_return(const declaration *d, edits *changes)
{
    if (token_is(d->type, "void")) return;
    for (token t = token_next(function_body(d)); t.start < d->last.start;
         t = token_next(statement_last(t)))
        if (token_is(t, "return")) return;
    write_return_of_zero(d, edits_insert(changes, d->last.start));
}

/* Whether an expression such as "a.b" starts at `t` and is indexed by more than a number. A size in
 * a declaration or a constructor has brackets too, but is next to another name or before a "(". */
static bool starts_indexing(token before, token t, token *opener)
{
    if (t.kind != TOKEN_NAME || token_is(before, ".")) return false;
    if (before.kind == TOKEN_NAME && !token_is_among(before, " return else do ")) return false;
    *opener = token_next(t);
    while (token_is(*opener, "."))
        *opener = token_next(token_next(*opener));
    if (!token_is(*opener, "[")) return false;
    token index = token_next(*opener), after = token_next(token_closer(*opener));
    if (token_is(index, "]") || (index.kind == TOKEN_NUMBER && token_is(token_next(index), "]")))
        return false;
    return after.kind != TOKEN_NAME && !token_is(after, "(");
}

/* Whether the statement at `t` declares variables, as in "float a[2], b[N];". */
static bool starts_declaration(token t)
{
    if (t.kind != TOKEN_NAME || token_is_among(t, " return else do case ")) return false;
    return token_next(t).kind == TOKEN_NAME;
}

/* Rewrites each "a[i]" in a function as "a[clamp(int(i), 0, a.length() - 1)]". */
static void clamp_indices(const declaration *d, edits *changes)
{
    const char *list_end = d->first.start; /* of the declaration that was met last */
    int depth = 0, list_depth = 0;
    for (token before = function_body(d), t = token_next(before), opener; t.start < d->last.start;
         before = t, t = token_next(t)) {
        if (t.start > list_end && starts_declaration(t)) {
            list_end = statement_last(t).start;
            list_depth = depth;
        }
        depth += token_nesting_change(t);
        bool is_declared = t.start < list_end && depth == list_depth && token_is(before, ",");
        if (is_declared || !starts_indexing(before, t, &opener)) continue;
        text_add(edits_insert(changes, opener.end), "clamp(int(");
        text *out = edits_insert(changes, token_closer(opener).start);
        text_add(out, "), 0, ");
        tokens_copy(t, opener, out);
        text_add(out, ".length() - 1)");
    }
}

/* Whether "clamp" still means GLSL's function in `d`. A shader may declare that name itself. */
static bool can_call_clamp(const declarations *all, const declaration *d)
{
    for (token t = d->name; t.start < d->last.start; t = token_next(t))
        if (token_is(t, "clamp") && !token_is(token_next(t), "(")) return false;
    return !declaration_named(all, token_first("clamp"), 0);
}

static void replace_discard(const declaration *d, token t, edits *changes)
{
    text *out = edits_replace(changes, t.start, token_next(t).end);
    text_add(out, "{ floret_is_discarded = true; ");
    write_return_of_zero(d, out);
    text_add(out, " }");
}

void apply_webgl_rules(const declarations *all, edits *changes)
{
    const declaration *d;
    for (size_t i = 0; (d = declaration_at(all, i)); i++) {
        if (d->is_library) continue;
        bool is_default_precision = false;
        for (token t = d->first; t.start < d->last.start; t = token_next(t)) {
            /* A prototype and its function need not agree in these, but glslang wants them to. */
            if (token_is_among(t, " lowp mediump highp "))
                text_add(edits_replace(changes, t.start, t.end),
                         is_default_precision ? "highp" : "");
            is_default_precision = token_is(t, "precision");
            if (d->has_body && token_is(t, "discard") && token_is(token_next(t), ";"))
                replace_discard(d, t, changes);
        }
        if (!d->has_body) continue;
        add_missing_return(d, changes);
        if (can_call_clamp(all, d)) clamp_indices(d, changes);
    }
}
