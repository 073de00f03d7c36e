#include "glsl/lexer.h"

#include "base/text.h"
#include "platform/number.h"

#include <math.h>

enum { MAX_EXPRESSION_DEPTH = 64 };

static bool is_name_character(char c)
{
    return c == '_' || ascii_is_digit(c) || (ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z');
}

static const char *skip_spaces_and_comments(const char *at)
{
    for (;;) {
        at = skip_spaces(at);
        if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *closer = strstr(at + 2, "*/");
            at = closer ? closer + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

const char *find_line_comment(const char *line, bool *in_comment)
{
    for (const char *at = line; *at; at++) {
        if (!*in_comment && at[0] == '/' && at[1] == '/') return at;
        if (strncmp(at, *in_comment ? "*/" : "/*", 2) != 0) continue;
        *in_comment = !*in_comment;
        at++;
    }
    return NULL;
}

/* A directive ends with its line, unless a backslash continues it. It also ends where a block
 * comment starts. */
static const char *directive_end(const char *at)
{
    while (*at && (*at != '\n' || at[-1] == '\\') && !(at[0] == '/' && at[1] == '*'))
        at++;
    return at;
}

token token_next(token current)
{
    const char *at = skip_spaces_and_comments(current.end);
    token next = {.kind = TOKEN_SYMBOL, .start = at, .end = at + 1, .line = current.line};
    for (const char *passed = current.start; passed < at; passed++)
        next.line += *passed == '\n';
    if (!*at) {
        next.kind = TOKEN_END;
        next.end = at;
    } else if (*at == '#') {
        next.kind = TOKEN_DIRECTIVE;
        next.end = directive_end(at);
    } else if (is_name_character(*at) || (*at == '.' && ascii_is_digit(at[1]))) {
        double ignored;
        bool numeric = (*at == '.' || ascii_is_digit(*at)) && number_parse(&at, &ignored);
        next.kind = numeric ? TOKEN_NUMBER : TOKEN_NAME;
        next.end = MAX(at, next.end);
        while (is_name_character(*next.end)) /* the rest of a name, or a number's suffix */
            next.end++;
    }
    return next;
}

token token_first(const char *source)
{
    return token_next((token){.kind = TOKEN_SYMBOL, .start = source, .end = source, .line = 1});
}

bool token_is(token t, const char *spelling)
{
    size_t length = (size_t)(t.end - t.start);
    return strlen(spelling) == length && memcmp(t.start, spelling, length) == 0;
}

bool tokens_equal(token a, token b)
{
    return token_length(a) == token_length(b) &&
           memcmp(a.start, b.start, (size_t)token_length(a)) == 0;
}

bool token_is_among(token t, const char *words)
{
    char word[40];
    size_t length = (size_t)token_length(t);
    if (t.kind != TOKEN_NAME || length + 3 > sizeof word) return false;
    word[0] = ' ';
    memcpy(word + 1, t.start, length);
    memcpy(word + 1 + length, " ", 2);
    return strstr(words, word) != NULL;
}

bool token_starts_with(token t, const char *start)
{
    return strncmp(t.start, start, strlen(start)) == 0;
}

int token_nesting_change(token t)
{
    if (t.kind != TOKEN_SYMBOL) return 0;
    return (strchr("([{", *t.start) != NULL) - (strchr(")]}", *t.start) != NULL);
}

token token_closer(token t)
{
    for (int depth = token_nesting_change(t); depth > 0 && t.kind != TOKEN_END;) {
        t = token_next(t);
        depth += token_nesting_change(t);
    }
    return t;
}

token token_skip_selectors(token t)
{
    while (token_is(t, "[") || token_is(t, "."))
        t = token_next(token_is(t, ".") ? token_next(t) : token_closer(t));
    return t;
}

bool tokens_include(token first, const char *end, token name)
{
    for (token t = first; t.kind != TOKEN_END && (!end || t.start < end); t = token_next(t)) {
        /* Cutting a directive's token after the # makes the lexer go through the rest of its
         * line. */
        if (t.kind == TOKEN_DIRECTIVE) t.end = t.start + 1;
        if (tokens_equal(t, name)) return true;
    }
    return false;
}

bool glsl_mentions(const char *glsl, const char *name)
{
    return tokens_include(token_first(glsl), NULL, token_first(name));
}

bool token_accept(token *t, const char *spelling)
{
    if (!token_is(*t, spelling)) return false;
    *t = token_next(*t);
    return true;
}

/* Integers are told from floats because GLSL divides them differently. */
typedef struct constant {
    double number;
    bool is_integer;
} constant;

static bool read_sum(token *t, constant *sum, int depth);

static bool read_factor(token *t, constant *factor, int depth)
{
    if (depth > MAX_EXPRESSION_DEPTH) return false;
    *factor = (constant){.number = 0, .is_integer = true};
    if (t->kind == TOKEN_NUMBER) {
        const char *cursor = t->start;
        if (!number_parse(&cursor, &factor->number)) return false;
        factor->is_integer = t->start + strcspn(t->start, ".eE") >= cursor;
        *t = token_next(*t);
        return true;
    }
    if (token_accept(t, "false")) return true;
    if (token_accept(t, "true")) {
        factor->number = 1;
        return true;
    }
    if (token_accept(t, "+")) return read_factor(t, factor, depth + 1);
    if (token_accept(t, "-")) {
        bool ok = read_factor(t, factor, depth + 1);
        factor->number = -factor->number;
        return ok;
    }
    bool radians = token_accept(t, "radians");
    bool root = !radians && token_accept(t, "sqrt");
    if (!token_accept(t, "(") || !read_sum(t, factor, depth + 1)) return false;
    if (radians) *factor = (constant){.number = factor->number * PI / 180};
    if (root) *factor = (constant){.number = sqrt(factor->number)};
    return token_accept(t, ")");
}

static bool read_product(token *t, constant *product, int depth)
{
    if (!read_factor(t, product, depth)) return false;
    for (;;) {
        bool divide = token_accept(t, "/");
        if (!divide && !token_accept(t, "*")) return true;
        constant factor;
        if (!read_factor(t, &factor, depth)) return false;
        double number = divide ? product->number / factor.number : product->number * factor.number;
        product->is_integer &= factor.is_integer;
        product->number = product->is_integer ? trunc(number) : number;
    }
}

static bool read_sum(token *t, constant *sum, int depth)
{
    if (!read_product(t, sum, depth)) return false;
    /* The sign is left for the next term to read as its own. */
    while (token_is(*t, "+") || token_is(*t, "-")) {
        constant term;
        if (!read_product(t, &term, depth)) return false;
        sum->number += term.number;
        sum->is_integer &= term.is_integer;
    }
    return true;
}

bool token_read_constant(token *t, double *number)
{
    constant result;
    if (!read_sum(t, &result, 0)) return false;
    *number = result.number;
    return true;
}
