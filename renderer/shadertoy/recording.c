#include "shadertoy/recording.h"

#include "formula/code_limits.h"
#include "formula/link.h"

/* Writes a GLSL expression that calls the function and selects `components` numbers from a member
 * on. Returns false if it is too long to keep. */
static bool write_expression(const signature *s, const result_member *m, int components,
                             char expression[EXPRESSION_SIZE])
{
    text out = {0};
    text_printf(&out, "%s%.*s(", m->parameter >= 0 ? "(" : "", token_length(s->function->name),
                s->function->name.start);
    for (int i = 0; i < (int)s->count; i++) {
        token name = i == s->point ? token_first("p") : s->parameters[i].name;
        text_printf(&out, "%s%.*s", i ? ", " : "", token_length(name), name.start);
    }
    text_add(&out, ")");
    if (m->parameter >= 0) {
        token name = s->parameters[m->parameter].name;
        text_printf(&out, ", %.*s", token_length(name), name.start);
    }
    member_write_selector(m, components, &out);
    if (m->parameter >= 0) text_add(&out, ")");
    bool fits = !out.failed && out.length < EXPRESSION_SIZE;
    if (fits) memcpy(expression, out.data, out.length + 1);
    text_free(&out);
    return fits;
}

static bool describe(const call_site *site, const result_member *members, size_t count,
                     recorded_site *described)
{
    token name = site->call->name;
    *described = (recorded_site){
        .number = site->number, .may_end_loop = site->call->may_end_loop, .member_count = count};
    snprintf(described->function, FUNCTION_NAME_SIZE, "%.*s", token_length(name), name.start);
    bool fits = token_length(name) < FUNCTION_NAME_SIZE;
    for (size_t i = 0; fits && i < count; i++) {
        const result_member *m = &members[i];
        recorded_member *out = &described->members[i];
        out->is_float = m->is_float;
        fits = write_expression(&site->callee, m, 1, out->expression);
        if (m->is_float && m->component + 3 <= m->width && i + 3 <= count)
            write_expression(&site->callee, m, 3, out->triple);
    }
    return fits;
}

/* Writes the body of a site's wrapper. The point and the call's number are saved first, because the
 * call may change its argument and may make recorded calls of its own. */
static void write_body(const signature *s, const result_member *members, size_t count, size_t id,
                       text *out)
{
    token type = s->function->type;
    bool has_result = !token_is(type, "void");
    text_printf(out, "{ vec4 floret_point = vec4(floret_%d, floret_calls_begun++); ", s->point);
    if (has_result) text_printf(out, "%.*s floret_result = ", token_length(type), type.start);
    signature_write_call(s, out);
    text_printf(out, "; floret_record_call(%zu, floret_point, mat3x4(", id);
    for (size_t i = 0; i < FL_CALL_RESULTS; i++) {
        text_add(out, i ? ", " : "");
        if (i >= count)
            text_add(out, "0.0");
        else if (members[i].parameter < 0)
            text_add(out, "floret_result");
        else
            text_printf(out, "floret_%d", members[i].parameter);
        if (i < count) member_write_selector(&members[i], 1, out);
    }
    text_add(out, has_result ? ")); return floret_result; }" : ")); }");
}

static void record_site(const call_graph *graph, size_t index, recording *r, edits *changes)
{
    call_site site;
    if (r->site_count == MAX_RECORDED_SITES || !site_read(graph, index, &site)) return;
    result_member members[FL_CALL_RESULTS];
    size_t count = signature_members(graph->all, &site.callee, members), id = r->site_count;
    if (!describe(&site, members, count, &r->sites[id])) return;
    write_body(&site.callee, members, count, id, site_wrap(graph, &site, id, "", changes));
    r->site_count++;
}

/* Marks the functions that run within a loop. Callers mostly follow their callees in the text, so
 * one pass from its end finds nearly all. */
static void mark_looped(const call_graph *graph, const int *depths, bool *is_looped)
{
    for (size_t i = graph->calls.count; i-- > 0;) {
        const call *c = &graph->calls.items[i];
        if (depths[c->caller] && (c->is_in_loop || is_looped[c->caller]))
            is_looped[c->callee] = true;
    }
}

static bool is_sought(const recording *r, const call *c, const bool *is_looped)
{
    if (r->search == SITES_NAMED) return glsl_mentions(r->named, c->name.start);
    return r->search == SITES_IN_LOOPS ? c->is_in_loop : !c->is_in_loop && is_looped[c->caller];
}

static void note_usual_estimator(const declarations *all, const int *depths, recording *r)
{
    const declaration *usual = find_estimator(all);
    r->usual_estimator[0] = '\0';
    if (!usual) return;
    snprintf(r->usual_estimator, FUNCTION_NAME_SIZE, "%.*s", token_length(usual->name),
             usual->name.start);
    r->calls_usual_estimator = depths[usual - declaration_at(all, 0)] != 0;
}

bool record_sites(const call_graph *graph, size_t root, recording *r, edits *changes,
                  floret_error *err)
{
    int *depths = call_graph_depths(graph, root, false, err);
    bool *is_looped = depths ? allocate(graph->all->list.count, sizeof *is_looped, err) : NULL;
    bool ok = is_looped != NULL;
    r->site_count = 0;
    if (ok) mark_looped(graph, depths, is_looped);
    if (ok) note_usual_estimator(graph->all, depths, r);
    for (int depth = 1; ok && depth <= MAX_CALL_DEPTH; depth++) {
        for (size_t i = 0; i < graph->calls.count; i++) {
            const call *c = &graph->calls.items[i];
            if (depths[c->caller] == depth && is_sought(r, c, is_looped))
                record_site(graph, i, r, changes);
        }
    }
    free(is_looped);
    free(depths);
    return ok;
}
