#include "shadertoy/signature.h"

#include "shadertoy/call_graph.h"

enum { MAX_STRUCT_DEPTH = 4 };

/* Moves *t past the parameter's name. */
static bool read_parameter(token *t, function_parameter *p)
{
    *p = (function_parameter){.first = *t, .is_read = true};
    for (; token_is_among(*t, " const in out inout highp mediump lowp "); *t = token_next(*t)) {
        p->is_written |= token_is_among(*t, " out inout ");
        p->is_read &= !token_is(*t, "out");
    }
    p->type = *t;
    p->name = token_next(p->type);
    *t = token_next(p->name);
    return p->name.kind == TOKEN_NAME && (token_is(*t, ",") || token_is(*t, ")"));
}

/* Returns the index of the vec3 parameter that is named like a point, or else of the first vec3, or
 * -1. */
static int find_point(const signature *s)
{
    int first = -1;
    for (int i = 0; i < (int)s->count; i++) {
        const function_parameter *p = &s->parameters[i];
        if (!token_is(p->type, "vec3") || !p->is_read) continue;
        if (token_is_among(p->name, " p pos point position ")) return i;
        if (first < 0) first = i;
    }
    return first;
}

bool signature_read(const declaration *d, signature *s)
{
    *s = (signature){.function = d, .count = count_arguments(d->name)};
    if (s->count > MAX_FUNCTION_PARAMETERS || token_next(d->type).start != d->name.start)
        return false;
    token t = token_next(d->name);
    for (size_t i = 0; i < s->count; i++) {
        t = token_next(t);
        if (!read_parameter(&t, &s->parameters[i])) return false;
    }
    s->point = find_point(s);
    return true;
}

typedef struct member_list {
    const declarations *all;
    result_member *members;
    size_t count;
} member_list;

static void add_members(member_list *list, token type, result_member stem, int depth);

static void add_struct(member_list *list, const declaration *d, result_member stem, int depth)
{
    token type = d->name;
    for (token before = token_next(d->name), t = token_next(before);
         t.start < d->last.start && !token_is(t, "}"); before = t, t = token_next(t)) {
        token after = token_next(t);
        if (t.kind == TOKEN_NAME && after.kind == TOKEN_NAME) type = t;
        if (t.kind != TOKEN_NAME || !(token_is(after, ",") || token_is(after, ";"))) continue;
        if (token_is(before, "]")) continue; /* an array, as in "float[2] a" */
        result_member inner = stem;
        size_t used = strlen(stem.path), room = sizeof inner.path - used;
        if ((size_t)snprintf(inner.path + used, room, ".%.*s", token_length(t), t.start) < room)
            add_members(list, type, inner, depth + 1);
    }
}

static void add_members(member_list *list, token type, result_member stem, int depth)
{
    if (list->count == FL_CALL_RESULTS || depth > MAX_STRUCT_DEPTH) return;
    const declaration *d = declaration_named(list->all, type, 0);
    if (d && token_is(d->type, "struct") && !d->is_library) add_struct(list, d, stem, depth);
    stem.is_float = token_is_among(type, " float vec2 vec3 vec4 ");
    if (!stem.is_float && !token_is_among(type, " int uint bool ivec2 ivec3 ivec4 ")) return;
    stem.width = ascii_is_digit(type.end[-1]) ? type.end[-1] - '0' : 1;
    for (; stem.component < stem.width && list->count < FL_CALL_RESULTS; stem.component++)
        list->members[list->count++] = stem;
}

size_t signature_members(const declarations *all, const signature *s,
                         result_member members[FL_CALL_RESULTS])
{
    member_list list = {.all = all, .members = members};
    add_members(&list, s->function->type, (result_member){.parameter = -1}, 0);
    for (int i = 0; i < (int)s->count; i++)
        if (s->parameters[i].is_written && i != s->point)
            add_members(&list, s->parameters[i].type, (result_member){.parameter = i}, 0);
    return list.count;
}

void member_write_selector(const result_member *m, int components, text *out)
{
    text_add(out, m->path);
    if (components < m->width) text_printf(out, ".%.*s", components, &"xyzw"[m->component]);
}
