#include "formula/declarations.h"

#include <stdlib.h>

enum { MAX_DECLARATIONS_PER_NAME = 256, MAX_NESTING = 200 };

/* Notes the qualifiers in `d`, and returns the type after them. They are never written out, because
 * Floret decides itself where a value comes from. */
static token skip_qualifiers(token t, declaration *d)
{
    static const char qualifiers[] = " const uniform varying attribute in out flat smooth highp "
                                     "mediump lowp layout ";
    for (; token_is_among(t, qualifiers); t = token_next(t)) {
        d->is_const |= token_is(t, "const");
        d->is_uniform |= token_is(t, "uniform");
        d->is_input |= token_is_among(t, " uniform varying attribute in ");
        if (!token_is(t, "layout")) continue;
        while (t.kind != TOKEN_END && !token_is(t, ")"))
            t = token_next(t);
    }
    return t;
}

static void add_name(declarations *all, declaration *d, token name)
{
    if (d->name_count++ == 0) d->name = name;
    declared_name entry = {.name = name, .declaration = all->list.count};
    ARRAY_PUSH(&all->names, entry);
}

/* Looks at a token outside all brackets, to find the names that are declared. *in_value is true
 * within an initialiser. */
static void read_top_token(declarations *all, declaration *d, token before, token t, bool *in_value)
{
    if (d->is_function) {
        d->has_body |= token_is(t, "{");
        return;
    }
    bool may_end_name = t.kind == TOKEN_SYMBOL && strchr("=,;[({", *t.start);
    if (may_end_name && !*in_value && before.kind == TOKEN_NAME && before.start != d->type.start) {
        add_name(all, d, before);
        d->is_function = token_is(t, "(");
    }
    if (token_is(t, "=")) d->is_input = false;
    if (token_is(t, "=") || token_is(t, ",")) *in_value = token_is(t, "=");
}

static bool read_declaration(declarations *all, token first, declaration *d, floret_error *err)
{
    *d = (declaration){.first = first};
    d->type = skip_qualifiers(first, d);
    bool in_value = false;
    int depth = 0;
    for (token before = d->type, t = d->type;; before = t, t = token_next(t)) {
        d->last = t;
        if (t.kind == TOKEN_END) return REFUSE(err, "this never ends; a ; or a bracket is missing");
        if (depth == 0) read_top_token(all, d, before, t, &in_value);
        depth += token_nesting_change(t);
        if (depth < 0) return REFUSE(err, "found a %c that closes nothing", *t.start);
        if (depth > MAX_NESTING)
            return REFUSE(err, "brackets are nested beyond the limit of %d deep", MAX_NESTING);
        if (depth == 0 && token_is(t, d->has_body ? "}" : ";")) return true;
    }
}

static int compare_spelling(token a, token b)
{
    int longer = token_length(a) - token_length(b);
    return longer ? longer : memcmp(a.start, b.start, (size_t)token_length(a));
}

static int compare_names(const void *first, const void *second)
{
    const declared_name *a = first, *b = second;
    int order = compare_spelling(a->name, b->name);
    return order ? order : (a->name.start > b->name.start) - (a->name.start < b->name.start);
}

bool declarations_read(declarations *d, const char *glsl, const source *lines, floret_error *err)
{
    for (token t = token_first(glsl); t.kind != TOKEN_END; t = token_next(t)) {
        if (t.kind == TOKEN_DIRECTIVE) continue;
        declaration next;
        if (!read_declaration(d, t, &next, err))
            return source_blame(lines, next.last.kind == TOKEN_END ? t.line : next.last.line, err);
        if (next.name_count > 0) ARRAY_PUSH(&d->list, next);
        t = next.last;
    }
    if (d->list.failed || d->names.failed) return OUT_OF_MEMORY(err);
    ARRAY_SORT(&d->names, compare_names);
    const declared_name *names = d->names.items;
    for (size_t i = MAX_DECLARATIONS_PER_NAME; i < d->names.count; i++) {
        if (!tokens_equal(names[i].name, names[i - MAX_DECLARATIONS_PER_NAME].name)) continue;
        error_set(err, FLORET_BAD_INPUT, "%.*s is declared beyond the limit of %d times",
                  MIN(token_length(names[i].name), 80), names[i].name.start,
                  MAX_DECLARATIONS_PER_NAME);
        return source_blame(lines, names[i].name.line, err);
    }
    return true;
}

void declarations_free(declarations *d)
{
    ARRAY_FREE(&d->list);
    ARRAY_FREE(&d->names);
}

declaration *declaration_at(const declarations *d, size_t index)
{
    if (index >= d->list.count) return NULL;
    return &d->list.items[index];
}

const declared_name *declared_name_of(const declarations *d, token name, size_t index)
{
    const declared_name *names = d->names.items;
    size_t count = d->names.count, first = 0;
    for (size_t end = count; first < end;) {
        size_t middle = (first + end) / 2;
        if (compare_spelling(names[middle].name, name) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    if (first + index >= count || !tokens_equal(names[first + index].name, name)) return NULL;
    return &names[first + index];
}

declaration *declaration_named(const declarations *d, token name, size_t index)
{
    const declared_name *entry = declared_name_of(d, name, index);
    return entry ? declaration_at(d, entry->declaration) : NULL;
}

typedef ARRAY_OF(size_t) index_array;

/* Marks the declarations that `d` refers to, and queues those that were not marked before. */
static void mark_references(const declarations *all, const declaration *d, index_array *queue)
{
    for (token before = d->type, t = d->type; t.start < d->last.start;
         before = t, t = token_next(t)) {
        if (t.kind != TOKEN_NAME || token_is(before, ".")) continue;
        declaration *named;
        for (size_t i = 0; (named = declaration_named(all, t, i)); i++) {
            if (named->is_needed || named->is_replaced) continue;
            /* A local variable may share a function's name. */
            if (named->is_function && !token_is(token_next(t), "(")) continue;
            named->is_needed = true;
            size_t index = (size_t)(named - declaration_at(all, 0));
            ARRAY_PUSH(queue, index);
        }
    }
}

bool declarations_mark_reachable(declarations *d, floret_error *err)
{
    index_array queue = {0};
    for (size_t i = 0; declaration_at(d, i); i++)
        if (declaration_at(d, i)->is_needed) ARRAY_PUSH(&queue, i);
    for (size_t i = 0; i < queue.count; i++)
        mark_references(d, declaration_at(d, queue.items[i]), &queue);
    bool ok = true;
    if (queue.failed) ok = OUT_OF_MEMORY(err);
    ARRAY_FREE(&queue);
    return ok;
}

bool next_parameter_type(token *at)
{
    token t = *at;
    while (!token_is(t, "(") && !token_is(t, ",")) {
        if (t.kind == TOKEN_END || token_is(t, ")")) return false;
        t = token_next(t);
    }
    do {
        t = token_next(t);
    } while (token_is_among(t, " const in out inout highp mediump lowp "));
    *at = t;
    return t.kind == TOKEN_NAME && !token_is(t, "void");
}

token function_body(const declaration *d)
{
    return token_next(token_closer(token_next(d->name)));
}

bool same_parameters(token a, token b)
{
    for (;;) {
        bool more = next_parameter_type(&a);
        if (more != next_parameter_type(&b)) return false;
        if (!more) return true;
        if (!tokens_equal(a, b)) return false;
    }
}
