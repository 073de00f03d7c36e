#include "shadertoy/globals.h"

#include "glsl/statements.h"

static void mark_if_global(const declarations *all, token name, bool *is_written)
{
    const declared_name *entry = declared_name_of(all, name, 0);
    if (!entry) return;
    const declaration *d = declaration_at(all, entry->declaration);
    bool is_type = token_is(d->type, "struct") && entry->name.start == d->name.start;
    if (!d->is_function && !d->is_const && !d->is_library && !d->is_uniform && !is_type)
        is_written[entry - all->names.items] = true;
}

/* Whether an assignment or an increment follows the name and its members and indices. */
static bool is_assigned(token name)
{
    token t = token_skip_selectors(token_next(name));
    static const char *const operators[] = {
        "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "++", "<<=", ">>=", "--"};
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (token_starts_with(t, operators[i])) return true;
    return token_is(t, "=") && *t.end != '=';
}

static void mark_assignments(const declarations *all, const declaration *d, bool *is_written)
{
    for (token before = function_body(d), t = before; t.start < d->last.start;
         before = t, t = token_next(t)) {
        if (t.kind != TOKEN_NAME || token_is(before, ".")) continue;
        bool is_stepped = strchr("+-", *before.start) && before.start[-1] == *before.start;
        if (is_stepped || is_assigned(t)) mark_if_global(all, t, is_written);
    }
}

static bool writes_parameter(const declaration *d)
{
    token body = function_body(d);
    for (token t = d->name; t.start < body.start; t = token_next(t))
        if (token_is_among(t, " out inout ")) return true;
    return false;
}

static void mark_arguments(const declarations *all, const call *c, bool *is_written)
{
    if (!writes_parameter(declaration_at(all, c->callee))) return;
    for (token t = token_next(token_next(c->name));
         t.kind != TOKEN_END && token_nesting_change(t) >= 0; t = token_next(token_closer(t)))
        if (t.kind == TOKEN_NAME) mark_if_global(all, t, is_written);
}

bool *find_written_globals(const call_graph *graph, const int *functions, floret_error *err)
{
    const declarations *all = graph->all;
    bool *is_written = allocate(all->names.count, sizeof *is_written, err);
    if (!is_written) return NULL;
    for (size_t i = 0; i < all->list.count; i++)
        if (functions[i]) mark_assignments(all, declaration_at(all, i), is_written);
    for (size_t i = 0; i < graph->calls.count; i++)
        if (functions[graph->calls.items[i].caller])
            mark_arguments(all, &graph->calls.items[i], is_written);
    return is_written;
}

/* Declares "T floret_first_N[size] = name;" for a variable of `d`. */
static void write_first_value(const declaration *d, token name, size_t id, text *out)
{
    token after = token_next(name);
    while (token_is(after, "["))
        after = token_next(token_closer(after));
    if (token_is(d->type, "struct")) /* as in "struct S { ... } name;" */
        tokens_copy(d->name, token_next(d->name), out);
    else
        tokens_copy(d->type, d->name, out);
    text_printf(out, " floret_first_%zu", id);
    tokens_copy(token_next(name), after, out);
    text_printf(out, " = %.*s; ", token_length(name), name.start);
}

bool reset_globals_in(const call_graph *graph, size_t root, edits *changes, floret_error *err)
{
    const declarations *all = graph->all;
    const declaration *function = declaration_at(all, root);
    int *depths = call_graph_depths(graph, root, false, err);
    bool *is_written = depths ? find_written_globals(graph, depths, err) : NULL;
    for (size_t i = 0; is_written && i < all->names.count; i++) {
        if (!is_written[i]) continue;
        declared_name entry = all->names.items[i];
        write_first_value(declaration_at(all, entry.declaration), entry.name, i,
                          edits_insert(changes, function->first.start));
        text_printf(edits_insert(changes, function_body(function).end), "%.*s = floret_first_%zu;",
                    token_length(entry.name), entry.name.start, i);
    }
    bool ok = is_written != NULL;
    free(is_written);
    free(depths);
    return ok;
}
