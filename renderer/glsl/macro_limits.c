/* This expands macros as a preprocessor does, but keeps only the count. A token is the index of its
 * spelling in a table of symbols. */
#include "glsl/macro_limits.h"

#include "glsl/lexer.h"

#include <jansson.h>
#include <stdlib.h>

/* Added to a macro's token, this marks the end of its expansion among the pending tokens. */
#define END_OF_MACRO 0x80000000U
/* The lexer takes a # and the rest of its line for one token, so this stands in for it. GLSL has no
 * use for the character. */
#define HASH "`"

/* These have the first places in the table. */
enum { OPEN, CLOSE, COMMA, PASTE };
static const char *const first_spellings[] = {"(", ")", ",", HASH HASH};

typedef struct symbol {
    char *spelling; /* owned */
    size_t length;
    bool is_macro, takes_arguments;
    bool is_expanding; /* a macro does not expand within itself */
    int line;          /* of its definition */
    size_t parameter_count;
    /* The body is a range of the expander's `bodies`. */
    size_t body_start, body_count;
} symbol;

typedef struct body_part {
    uint32_t token;
    int parameter; /* the index of the argument that replaces it, or -1 */
} body_part;

typedef ARRAY_OF(uint32_t) token_array;

typedef struct argument {
    token_array written, expanded;
} argument;

typedef struct expander {
    const source *lines;
    json_t *indices; /* of each spelling in `symbols` */
    ARRAY_OF(symbol) symbols;
    ARRAY_OF(body_part) bodies;
    ARRAY_OF(int) branches; /* the first line of each open branch of a condition */
    size_t disabled_depth;  /* the depth of the open "#if 0", or zero */
    size_t bytes;           /* expanded so far */
    size_t open_macros;
    uint32_t outermost; /* the macro in the user's text whose expansion is under way */
    bool failed;        /* memory ran out */
    floret_error *err;
} expander;

static symbol *symbol_at(const expander *e, uint32_t index)
{
    return &e->symbols.items[index];
}

/* Returns the token of a spelling, which is added to the table if it is new. If memory runs out,
 * this sets `failed` and returns some token that exists. */
static uint32_t intern(expander *e, const char *start, size_t length)
{
    const json_t *known = json_object_getn(e->indices, start, length);
    if (known) return (uint32_t)json_integer_value(known);
    uint32_t index = (uint32_t)e->symbols.count;
    char *spelling = strndup(start, length);
    symbol added = {.spelling = spelling, .length = length};
    if (spelling) ARRAY_PUSH(&e->symbols, added);
    if (!spelling || e->symbols.failed) {
        free(spelling);
        e->failed = true;
        return OPEN;
    }
    e->failed |= json_object_setn_new_nocheck(e->indices, start, length, json_integer(index)) != 0;
    return index;
}

/* Reads the token at *t and moves past it. */
static uint32_t read_token(expander *e, token *t)
{
    if (token_starts_with(*t, HASH HASH)) t->end++;
    uint32_t index = intern(e, t->start, (size_t)token_length(*t));
    *t = token_next(*t);
    return index;
}

/* The pending tokens are a stack, with the next one on top. */
static void push_reversed(token_array *pending, const token_array *tokens)
{
    for (size_t i = tokens->count; i-- > 0;)
        ARRAY_PUSH(pending, tokens->items[i]);
}

/* Frees a list, and remembers whether memory ran out while it grew. */
static void free_tokens(expander *e, token_array *list)
{
    e->failed |= list->failed;
    ARRAY_FREE(list);
}

static bool blame_outermost(const expander *e)
{
    const symbol *macro = symbol_at(e, e->outermost);
    error_prefix(e->err, "in the macro %.80s", macro->spelling);
    return source_blame(e->lines, macro->line, e->err);
}

/* Adds to the bytes that have been expanded, and fails once they pass the limit. */
static bool count_bytes(expander *e, size_t bytes)
{
    e->bytes += bytes;
    if (e->bytes <= MAX_MACRO_BYTES) return true;
    error_set(e->err, FLORET_BAD_INPUT, "the formula's macros expand beyond the limit of %d MiB",
              MAX_MACRO_BYTES >> 20);
    return blame_outermost(e);
}

static bool append(expander *e, token_array *tokens, uint32_t added)
{
    ARRAY_PUSH(tokens, added);
    return count_bytes(e, symbol_at(e, added)->length + 1);
}

/* Pops any END_OF_MACRO marks, which lets those macros expand again, and returns whether a token
 * follows. */
static bool has_next(expander *e, token_array *pending)
{
    while (pending->count > 0) {
        uint32_t next = ARRAY_LAST(pending);
        if (!(next & END_OF_MACRO)) return true;
        symbol_at(e, ARRAY_POP(pending) & ~END_OF_MACRO)->is_expanding = false;
        e->open_macros--;
    }
    return false;
}

static bool accept_parenthesis(expander *e, token_array *pending)
{
    if (!has_next(e, pending)) return false;
    if (ARRAY_LAST(pending) != OPEN) return false;
    pending->count--;
    return true;
}

/* Reads up to the parenthesis that closes a call. Arguments beyond `count` are dropped. */
static bool read_arguments(expander *e, token_array *pending, argument *arguments, size_t count)
{
    size_t index = 0, depth = 0;
    while (has_next(e, pending)) {
        uint32_t next = ARRAY_POP(pending);
        if (depth == 0 && next == CLOSE) break;
        if (next == OPEN) depth++;
        if (next == CLOSE) depth--;
        if (depth == 0 && next == COMMA)
            index++;
        else if (index < count && !append(e, &arguments[index].written, next))
            return false;
    }
    return true;
}

static bool append_pasted(expander *e, token_array *tokens, uint32_t second)
{
    if (tokens->count == 0) return append(e, tokens, second);
    text joined = {0};
    text_add(&joined, symbol_at(e, ARRAY_POP(tokens))->spelling);
    text_add(&joined, symbol_at(e, second)->spelling);
    uint32_t pasted = intern(e, text_string(&joined), joined.length);
    e->failed |= joined.failed;
    text_free(&joined);
    return append(e, tokens, pasted);
}

/* Fills `result` with the body, and the arguments in it. Beside a ## they are not expanded. */
static bool substitute(expander *e, symbol macro, const argument *arguments, token_array *result)
{
    bool ok = count_bytes(e, macro.parameter_count + 1);
    for (size_t i = 0; ok && i < macro.body_count; i++) {
        const body_part *part = e->bodies.items + macro.body_start + i;
        bool follows_paste = i > 0 && part[-1].token == PASTE;
        bool precedes_paste = i + 1 < macro.body_count && part[1].token == PASTE;
        const uint32_t *tokens = &part->token;
        size_t count = part->token == PASTE ? 0 : 1;
        if (part->parameter >= 0) {
            const argument *given = &arguments[part->parameter];
            const token_array *list =
                follows_paste || precedes_paste ? &given->written : &given->expanded;
            tokens = list->items;
            count = list->count;
        }
        if (count == 0) ok = count_bytes(e, 1);
        for (size_t k = 0; ok && k < count; k++)
            ok = k == 0 && follows_paste ? append_pasted(e, result, tokens[k])
                                         : append(e, result, tokens[k]);
    }
    return ok;
}

static bool expand(expander *e, const token_array *tokens, int depth, token_array *result);

/* Puts the macro's expansion on `pending`, in place of its arguments. */
static bool expand_macro(expander *e, uint32_t name, int depth, token_array *pending)
{
    if (depth == 0 && e->open_macros == 0) e->outermost = name;
    if (depth >= MAX_MACRO_CALL_DEPTH) {
        error_set(e->err, FLORET_BAD_INPUT,
                  "calls of macros are nested beyond the limit of %d deep", MAX_MACRO_CALL_DEPTH);
        return blame_outermost(e);
    }
    symbol macro = *symbol_at(e, name); /* a copy, because pasting moves the table */
    size_t count = macro.parameter_count;
    argument *arguments = allocate(count + 1, sizeof *arguments, e->err);
    if (!arguments) return false;
    bool ok = !macro.takes_arguments || read_arguments(e, pending, arguments, count);
    for (size_t i = 0; ok && i < count; i++)
        ok = expand(e, &arguments[i].written, depth + 1, &arguments[i].expanded);
    token_array body = {0};
    if (ok) ok = substitute(e, macro, arguments, &body);
    if (ok) {
        ARRAY_PUSH(pending, name | END_OF_MACRO);
        push_reversed(pending, &body);
        symbol_at(e, name)->is_expanding = true;
        e->open_macros++;
    }
    free_tokens(e, &body);
    for (size_t i = 0; i < count; i++) {
        free_tokens(e, &arguments[i].written);
        free_tokens(e, &arguments[i].expanded);
    }
    free(arguments);
    return ok;
}

/* Expands every macro among the tokens, and appends what comes out to `result` unless that is NULL.
 * `depth` counts the calls in whose arguments the tokens lie. */
static bool expand(expander *e, const token_array *tokens, int depth, token_array *result)
{
    token_array pending = {0};
    push_reversed(&pending, tokens);
    bool ok = true;
    while (ok && has_next(e, &pending)) {
        uint32_t next = ARRAY_POP(&pending);
        const symbol *s = symbol_at(e, next);
        if (s->is_macro && !s->is_expanding &&
            (!s->takes_arguments || accept_parenthesis(e, &pending)))
            ok = expand_macro(e, next, depth, &pending);
        else if (result)
            ARRAY_PUSH(result, next);
    }
    free_tokens(e, &pending);
    return ok;
}

/* Whether the macro's definition is surely the one in force, rather than another branch's. */
static bool is_defined_in_this_branch(const expander *e, const symbol *macro)
{
    size_t depth = e->branches.count;
    return depth == 0 || macro->line >= e->branches.items[depth - 1];
}

/* Reads a #define, from `t`, which is the macro's name. */
static void read_definition(expander *e, token t)
{
    int line = t.line;
    bool takes_arguments = *t.end == '(';
    uint32_t name = read_token(e, &t);
    json_t *parameters = json_object(); /* the index of each name */
    size_t parameter_count = 0;
    for (; takes_arguments && t.kind != TOKEN_END && t.line == line; t = token_next(t)) {
        if (token_accept(&t, ")")) break;
        if (t.kind == TOKEN_NAME)
            json_object_setn_new(parameters, t.start, (size_t)token_length(t),
                                 json_integer((json_int_t)parameter_count++));
    }
    size_t body_start = e->bodies.count;
    while (t.kind != TOKEN_END && t.line == line) {
        const json_t *index = json_object_getn(parameters, t.start, (size_t)token_length(t));
        body_part part = {.parameter = index ? (int)json_integer_value(index) : -1};
        part.token = read_token(e, &t);
        ARRAY_PUSH(&e->bodies, part);
    }
    json_decref(parameters);
    size_t body_count = e->bodies.count - body_start;
    symbol *macro = symbol_at(e, name);
    if (macro->is_macro && !is_defined_in_this_branch(e, macro) && macro->body_count >= body_count)
        return;
    macro->is_macro = true;
    macro->takes_arguments = takes_arguments;
    macro->line = line;
    macro->parameter_count = parameter_count;
    macro->body_start = body_start;
    macro->body_count = body_count;
}

/* The preprocessor evaluates a condition by recursion, so its length is limited too. */
static bool check_condition(expander *e, token t, int line)
{
    token_array tokens = {0}, expanded = {0};
    while (t.kind != TOKEN_END && t.line == line) {
        uint32_t next = read_token(e, &t);
        ARRAY_PUSH(&tokens, next);
    }
    bool ok = expand(e, &tokens, 0, &expanded);
    if (ok && expanded.count > MAX_CONDITION_TOKENS) {
        error_set(e->err, FLORET_BAD_INPUT, "this condition has %zu tokens, and the limit is %d",
                  expanded.count, MAX_CONDITION_TOKENS);
        ok = source_blame(e->lines, line, e->err);
    }
    free_tokens(e, &tokens);
    free_tokens(e, &expanded);
    return ok;
}

/* Reads a directive, from `word`, which follows the #. */
static bool read_directive(expander *e, token word)
{
    int line = word.line;
    token rest = token_next(word);
    size_t depth = e->branches.count;
    if (depth > 0 && token_is_among(word, " elif else endif ")) {
        if (e->disabled_depth == depth) e->disabled_depth = 0;
        e->branches.count--;
    }
    if (token_is_among(word, " if ifdef ifndef elif else ")) ARRAY_PUSH(&e->branches, line);
    if (e->disabled_depth > 0 || rest.kind == TOKEN_END || rest.line != line) return true;

    if (token_is(word, "if") && token_is(rest, "0") && token_next(rest).line != line)
        e->disabled_depth = e->branches.count;
    if (token_is(word, "define")) read_definition(e, rest);
    if (token_is(word, "undef")) {
        symbol *macro = symbol_at(e, read_token(e, &rest));
        if (is_defined_in_this_branch(e, macro)) macro->is_macro = false;
    }
    return !token_is_among(word, " if elif ") || check_condition(e, rest, line);
}

/* Expands the code between each directive and the next. */
static bool read_source(expander *e, const char *plain)
{
    token_array code = {0};
    bool ok = true;
    token t = token_first(plain);
    while (ok && t.kind != TOKEN_END) {
        if (!token_is(t, HASH)) {
            uint32_t next = read_token(e, &t);
            if (e->disabled_depth == 0) ARRAY_PUSH(&code, next);
            continue;
        }
        int line = t.line;
        t = token_next(t);
        ok = expand(e, &code, 0, NULL);
        code.count = 0;
        if (ok && t.line == line) ok = read_directive(e, t);
        while (t.kind != TOKEN_END && t.line == line)
            t = token_next(t);
    }
    if (ok) ok = expand(e, &code, 0, NULL);
    free_tokens(e, &code);
    return ok;
}

/* Copies the source without comments, and with each directive on one line. The line ends that this
 * removes follow that line, so that later lines keep their numbers. */
static char *join_lines(const char *at, floret_error *err)
{
    text out = {0};
    enum { CODE, LINE_COMMENT, BLOCK_COMMENT } state = CODE;
    for (int held_newlines = 0; *at; at++) {
        if (at[0] == '\\' && at[1] == '\n') {
            held_newlines++;
            at++;
        } else if (state == BLOCK_COMMENT) {
            held_newlines += *at == '\n';
            if (at[0] != '*' || at[1] != '/') continue;
            state = CODE;
            at++;
        } else if (*at == '\n') {
            for (text_add(&out, "\n"); held_newlines > 0; held_newlines--)
                text_add(&out, "\n");
            state = CODE;
        } else if (state == CODE && at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
            state = *++at == '/' ? LINE_COMMENT : BLOCK_COMMENT;
            text_add(&out, " ");
        } else if (state == CODE) {
            text_append(&out, *at == '#' ? HASH : at, 1);
        }
    }
    return text_take(&out, err);
}

bool macros_check_limits(const source *lines, floret_error *err)
{
    expander e = {.lines = lines, .indices = json_object(), .err = err};
    for (size_t i = 0; i < COUNT_OF(first_spellings); i++)
        intern(&e, first_spellings[i], strlen(first_spellings[i]));
    char *plain = e.failed ? NULL : join_lines(text_string(&lines->text), NULL);
    e.failed |= !plain;
    bool ok = plain && read_source(&e, plain);
    free(plain);
    for (uint32_t i = 0; i < e.symbols.count; i++)
        free(symbol_at(&e, i)->spelling);
    e.failed |= e.symbols.failed || e.bodies.failed || e.branches.failed;
    ARRAY_FREE(&e.symbols);
    ARRAY_FREE(&e.bodies);
    ARRAY_FREE(&e.branches);
    json_decref(e.indices);
    return e.failed ? OUT_OF_MEMORY(err) : ok;
}
