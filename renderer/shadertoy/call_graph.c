#include "shadertoy/call_graph.h"

#include "formula/code_limits.h"
#include "glsl/statements.h"

enum { MAX_CALLS = 100000 };

size_t count_arguments(token name)
{
    token t = token_next(token_next(name));
    if (token_is(t, ")") || token_is(t, "void")) return 0;
    size_t count = 1;
    for (; t.kind != TOKEN_END && token_nesting_change(t) >= 0; t = token_next(token_closer(t)))
        count += token_is(t, ",");
    return count;
}

static void add_call(call_graph *graph, call found)
{
    const declarations *all = graph->all;
    if (!declaration_named(all, found.name, 0)) return;
    size_t arguments = count_arguments(found.name);
    const declaration *d;
    for (size_t i = 0; (d = declaration_named(all, found.name, i)); i++) {
        found.callee = (size_t)(d - declaration_at(all, 0));
        /* GLSL has no recursion, so a function's own name means another overload. */
        if (d->has_body && !d->is_library && found.callee != found.caller &&
            count_arguments(d->name) == arguments)
            ARRAY_PUSH(&graph->calls, found);
    }
}

/* Whether a loop has a way out besides its counter. "&" finds a condition with &&. */
static bool may_end_early(token keyword, const char *end)
{
    static const char *const signs[] = {"break", "return", "while", "&"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (tokens_include(keyword, end, token_first(signs[i]))) return true;
    return false;
}

static void read_function(call_graph *graph, size_t index)
{
    const declaration *d = declaration_at(graph->all, index);
    token t = function_body(d);
    const char *loop_end = t.start; /* of the outermost loop that was met last */
    call next = {.caller = index};
    for (; t.start < d->last.start && graph->calls.count <= MAX_CALLS; t = token_next(t)) {
        if (t.start > loop_end && token_is_among(t, " for while do ")) {
            loop_end = statement_last(t).start;
            next.may_end_loop = may_end_early(t, loop_end);
        }
        next.name = t;
        next.is_in_loop = t.start < loop_end;
        if (t.kind == TOKEN_NAME && token_is(token_next(t), "(")) add_call(graph, next);
    }
}

bool call_graph_read(call_graph *graph, const declarations *all, floret_error *err)
{
    *graph = (call_graph){.all = all};
    const declaration *d;
    for (size_t i = 0; (d = declaration_at(all, i)); i++)
        if (d->has_body && !d->is_library) read_function(graph, i);
    if (graph->calls.failed) return OUT_OF_MEMORY(err);
    if (graph->calls.count <= MAX_CALLS) return true;
    return REFUSE(err, "the shader has more calls than the limit of %d", MAX_CALLS);
}

void call_graph_free(call_graph *graph)
{
    ARRAY_FREE(&graph->calls);
}

bool call_graph_function(const call_graph *graph, const char *name, size_t *index,
                         floret_error *err)
{
    const declaration *d = declaration_named(graph->all, token_first(name), 0);
    if (!d || !d->has_body)
        return REFUSE(err,
                      "the shader ends within a declaration or a comment; a ; or a */ is missing");
    *index = (size_t)(d - declaration_at(graph->all, 0));
    return true;
}

int *call_graph_depths(const call_graph *graph, size_t root, bool upwards, floret_error *err)
{
    int *depths = allocate(graph->all->list.count, sizeof *depths, err);
    if (!depths) return NULL;
    depths[root] = 1;
    bool has_grown = true;
    for (int depth = 1; has_grown && depth <= MAX_CALL_DEPTH; depth++) {
        has_grown = false;
        for (size_t i = 0; i < graph->calls.count; i++) {
            const call *c = &graph->calls.items[i];
            size_t from = upwards ? c->callee : c->caller, to = upwards ? c->caller : c->callee;
            if (depths[from] != depth || depths[to] != 0) continue;
            depths[to] = depth + 1;
            has_grown = true;
        }
    }
    return depths;
}
