#include "shadertoy/sites.h"

#include "glsl/statements.h"

/* Whether the overload, or a prototype of it, comes before the caller. */
static bool is_visible(const declarations *all, const call *c)
{
    const declaration *callee = declaration_at(all, c->callee), *d;
    for (size_t i = 0; (d = declaration_named(all, c->name, i)); i++)
        if (d <= declaration_at(all, c->caller) && d->is_function &&
            same_parameters(d->name, callee->name))
            return true;
    return false;
}

/* Returns the first of the graph's entries for the same call in the text. */
static const call *first_overload(const call_graph *graph, const call *c)
{
    while (c > graph->calls.items && c[-1].name.start == c->name.start)
        c--;
    return c;
}

static bool is_same_call(const call_graph *graph, const call *a, const call *b)
{
    return a < graph->calls.items + graph->calls.count && a->name.start == b->name.start;
}

/* An expression for the site calls its point p, so no other parameter may have that name. */
static bool takes_point(const signature *s)
{
    for (int i = 0; i < (int)s->count; i++)
        if (i != s->point && token_is(s->parameters[i].name, "p")) return false;
    return s->point >= 0;
}

bool site_read(const call_graph *graph, size_t index, call_site *site)
{
    const call *own = &graph->calls.items[index], *first = first_overload(graph, own);
    *site = (call_site){0};
    /* Every overload needs a wrapper, and the first that takes a point is the site's. */
    for (const call *c = first; is_same_call(graph, c, own); c++) {
        signature s;
        if (!is_visible(graph->all, c)) continue;
        if (!signature_read(declaration_at(graph->all, c->callee), &s)) return false;
        if (!site->call && takes_point(&s)) *site = (call_site){.call = c, .callee = s};
    }
    if (site->call != own) return false;
    result_member members[FL_CALL_RESULTS];
    size_t count = signature_members(graph->all, &site->callee, members);
    bool has_float = false;
    for (size_t i = 0; i < count; i++)
        has_float |= members[i].is_float;
    for (const call *c = graph->calls.items; has_float && c <= first; c++)
        site->number += tokens_equal(c->name, own->name) && c == first_overload(graph, c);
    return has_float;
}

void signature_write_call(const signature *s, text *out)
{
    text_printf(out, "%.*s(", token_length(s->function->name), s->function->name.start);
    for (size_t i = 0; i < s->count; i++)
        text_printf(out, "%sfloret_%zu", i ? ", " : "", i);
    text_add(out, ")");
}

static void write_head(const signature *s, size_t id, text *out)
{
    text_printf(out, " %.*s floret_site_%zu(", token_length(s->function->type),
                s->function->type.start, id);
    for (size_t i = 0; i < s->count; i++) {
        text_add(out, i ? ", " : "");
        tokens_copy(s->parameters[i].first, s->parameters[i].name, out);
        text_printf(out, " floret_%zu", i);
    }
    text_add(out, ") ");
}

text *site_wrap(const call_graph *graph, const call_site *site, size_t id, const char *globals,
                edits *changes)
{
    const call *own = site->call;
    text_printf(edits_replace(changes, own->name.start, own->name.end), "floret_site_%zu", id);
    text *out = edits_insert(changes, declaration_at(graph->all, own->caller)->first.start);
    text_add(out, globals);
    for (const call *c = first_overload(graph, own); is_same_call(graph, c, own); c++) {
        signature other;
        if (c == own || !is_visible(graph->all, c)) continue;
        signature_read(declaration_at(graph->all, c->callee), &other);
        write_head(&other, id, out);
        text_add(out, token_is(other.function->type, "void") ? "{ " : "{ return ");
        signature_write_call(&other, out);
        text_add(out, "; }");
    }
    write_head(&site->callee, id, out);
    return out;
}
