#include "shadertoy/set_up.h"

#include "glsl/statements.h"
#include "shadertoy/globals.h"
#include "shadertoy/sites.h"
#include "shadertoy/webgl.h"

typedef struct set_up {
    const call_graph *graph;
    edits *changes;
    size_t root, distance; /* floret_run_main_image and floret_distance */
    call_site site;        /* its `call` is NULL if mainImage does not make that call */
    int *from_root;        /* these three are from call_graph_depths */
    int *from_distance;
    int *to_site;
} set_up;

static bool find_site(set_up *s, token name, int number)
{
    for (size_t i = 0; i < s->graph->calls.count; i++) {
        const call *c = &s->graph->calls.items[i];
        if (tokens_equal(c->name, name) && s->from_root[c->caller] &&
            site_read(s->graph, i, &s->site) && s->site.number >= number)
            return true;
    }
    s->site.call = NULL;
    return false;
}

/* Finds the march's call site. A shader that was edited may no longer have call `number`, and then
 * the first call is taken. */
static void find_march(set_up *s, int number)
{
    for (size_t i = 0; i < s->graph->calls.count; i++) {
        const call *c = &s->graph->calls.items[i];
        if (c->caller == s->distance && (find_site(s, c->name, number) || find_site(s, c->name, 1)))
            return;
    }
}

/* Whether the distance reads a global that another part of the shader writes. */
static bool shares_globals(const set_up *s, bool *shares, floret_error *err)
{
    const declarations *all = s->graph->all;
    int *others = allocate(all->list.count, sizeof *others, err);
    if (!others) return false;
    for (size_t i = 0; i < all->list.count; i++)
        others[i] = s->from_root[i] && !s->from_distance[i];
    bool *is_written = find_written_globals(s->graph, others, err);
    for (size_t i = 0; is_written && i < all->list.count; i++) {
        const declaration *d = declaration_at(all, i);
        for (token t = d->name; s->from_distance[i] && t.start < d->last.start; t = token_next(t)) {
            const declared_name *entry = declared_name_of(all, t, 0);
            *shares |= entry && is_written[entry - all->names.items];
        }
    }
    bool ok = is_written != NULL;
    free(is_written);
    free(others);
    return ok;
}

/* Whether the march's argument for this parameter is saved in a global, for floret_distance. */
static bool is_kept(const signature *callee, int parameter)
{
    return parameter != callee->point && callee->parameters[parameter].is_read;
}

static bool keeps_arguments(const set_up *s)
{
    for (int i = 0; s->site.call && i < (int)s->site.callee.count; i++)
        if (is_kept(&s->site.callee, i)) return true;
    return false;
}

/* Starts `function` with a local variable for each of the march's parameters but the point. */
static void declare_arguments(const set_up *s, const char *function)
{
    const declaration *d = declaration_named(s->graph->all, token_first(function), 0);
    const signature *callee = &s->site.callee;
    for (int i = 0; d && s->site.call && i < (int)callee->count; i++) {
        const function_parameter *p = &callee->parameters[i];
        if (i == callee->point) continue;
        text *out = edits_insert(s->changes, function_body(d).end);
        text_printf(out, "%.*s %.*s", token_length(p->type), p->type.start, token_length(p->name),
                    p->name.start);
        if (p->is_read) text_printf(out, " = floret_argument_%d", i);
        text_add(out, ";");
    }
}

/* Wraps the march's call so that it saves its arguments the first time, and sets the flag. */
static void wrap_march(const set_up *s)
{
    const signature *callee = &s->site.callee;
    text globals = {0};
    for (int i = 0; i < (int)callee->count; i++)
        if (is_kept(callee, i))
            text_printf(&globals, "%.*s floret_argument_%d; ",
                        token_length(callee->parameters[i].type), callee->parameters[i].type.start,
                        i);
    text *out = site_wrap(s->graph, &s->site, 0, text_string(&globals), s->changes);
    out->failed |= globals.failed;
    text_free(&globals);
    text_add(out, "{ if (!floret_has_arrived) { ");
    for (int i = 0; i < (int)callee->count; i++)
        if (is_kept(callee, i)) text_printf(out, "floret_argument_%d = floret_%d; ", i, i);
    text_add(out, "} floret_has_arrived = true; ");
    if (!token_is(callee->function->type, "void")) text_add(out, "return ");
    signature_write_call(callee, out);
    text_add(out, "; }");
}

/* A cursor over the calls that one function makes, in the order of the text. */
typedef struct walk {
    const set_up *set_up;
    const declaration *function;
    const call *next, *end;
} walk;

/* Whether a call that leads to the march lies between two tokens. This advances the cursor, so
 * `first` must not move backwards from one use to the next. */
static bool leads_to_march(walk *w, token first, token last)
{
    const set_up *s = w->set_up;
    while (w->next < w->end && (w->next->name.start < first.start ||
                                !(w->next == s->site.call || s->to_site[w->next->callee])))
        w->next++;
    return w->next < w->end && w->next->name.start <= last.start;
}

/* Puts a check after each statement of the block that may reach the march, and in the blocks within
 * those. Returns the last token that can run before the march does. The recursion is as deep as
 * brackets are nested, which declarations_read has limited. */
static token add_exits(walk *w, token opener)
{
    token closer = token_closer(opener), needed = opener;
    bool has_certain_call = false;
    for (token first = token_next(opener), last; first.start < closer.start;
         first = token_next(last)) {
        last = statement_last(first);
        if (last.start >= closer.start || !leads_to_march(w, first, last)) continue;
        for (token t = first; t.start < last.start; t = token_next(token_closer(t)))
            if (token_is(t, "{")) add_exits(w, t);
        if (!has_certain_call) needed = last;
        has_certain_call |= !statement_is_compound(first);
        text *out = edits_insert(w->set_up->changes, last.end);
        text_add(out, "if (floret_has_arrived) ");
        write_return_of_zero(w->function, out);
    }
    return needed;
}

/* What follows the march is removed, so that the shader's lighting is not compiled at all. */
static void cut_after_march(const set_up *s)
{
    const call *c = s->graph->calls.items, *end = c + s->graph->calls.count;
    while (c < end) {
        size_t index = c->caller;
        walk w = {.set_up = s, .function = declaration_at(s->graph->all, index), .next = c};
        while (c < end && c->caller == index)
            c++;
        w.end = c;
        if (!s->to_site[index] || s->from_distance[index]) continue;
        token needed = add_exits(&w, function_body(w.function));
        write_return_of_zero(w.function,
                             edits_replace(s->changes, needed.end, w.function->last.end));
        text_add(&s->changes->inserted, " }");
    }
}

static bool run_main_image_first(set_up *s, floret_error *err)
{
    const declaration *distance = declaration_at(s->graph->all, s->distance);
    text_add(edits_insert(s->changes, distance->first.start),
             "bool floret_has_run = floret_run_main_image();");
    /* The linker drops a global that no needed function mentions. */
    text_add(edits_insert(s->changes, function_body(distance).end), "floret_has_run;");
    if (!s->site.call) return true;
    s->to_site = call_graph_depths(s->graph, s->site.call->caller, true, err);
    if (!s->to_site) return false;
    wrap_march(s);
    cut_after_march(s);
    return true;
}

bool set_up_distance(const call_graph *graph, int number, edits *changes, floret_error *err)
{
    set_up s = {.graph = graph, .changes = changes};
    if (!call_graph_function(graph, "floret_run_main_image", &s.root, err)) return false;
    if (!call_graph_function(graph, "floret_distance", &s.distance, err)) return false;
    s.from_root = call_graph_depths(graph, s.root, false, err);
    s.from_distance = call_graph_depths(graph, s.distance, false, err);
    bool shares = false;
    bool ok = s.from_root && s.from_distance && shares_globals(&s, &shares, err);
    if (ok) {
        find_march(&s, number);
        declare_arguments(&s, "floret_distance");
        declare_arguments(&s, "floret_tint");
    }
    if (ok && (shares || keeps_arguments(&s))) ok = run_main_image_first(&s, err);
    free(s.from_root);
    free(s.from_distance);
    free(s.to_site);
    return ok;
}
