#include "glsl/statements.h"

/* Branches and loops without braces that are nested deeper than this are read as one expression. */
enum { MAX_DEPTH = 200 };

/* Returns the semicolon that ends a simple statement, or else the last token before its block
 * ends. */
static token expression_last(token t)
{
    for (;;) {
        t = token_closer(t);
        token next = token_next(t);
        if (token_is(t, ";") || next.kind == TOKEN_END || token_nesting_change(next) < 0) return t;
        t = next;
    }
}

/* Returns the token after a keyword and its brackets. */
static token skip_head(token keyword)
{
    return token_next(token_closer(token_next(keyword)));
}

static token last_at_depth(token t, int depth)
{
    while (token_is_among(t, " case default ")) {
        while (t.kind != TOKEN_END && !token_is(t, ":") && !token_is(t, ";"))
            t = token_next(t);
        t = token_next(t);
    }
    if (token_is(t, "{")) return token_closer(t);
    if (depth > MAX_DEPTH) return expression_last(t);
    if (token_is_among(t, " for while switch ")) return last_at_depth(skip_head(t), depth + 1);
    if (token_is(t, "do"))
        return expression_last(token_next(last_at_depth(token_next(t), depth + 1)));
    if (!token_is(t, "if")) return expression_last(t);
    /* A chain of "else if" may be long, and so takes no recursion. */
    while (token_is(t, "if")) {
        token last = last_at_depth(skip_head(t), depth + 1);
        t = token_next(last);
        if (!token_accept(&t, "else")) return last;
    }
    return last_at_depth(t, depth + 1);
}

token statement_last(token first)
{
    return last_at_depth(first, 0);
}

bool statement_is_compound(token first)
{
    return token_is(first, "{") || token_is_among(first, " if for while do switch case default ");
}

void tokens_copy(token first, token end, text *out)
{
    for (token t = first, before = first; t.start < end.start; before = t, t = token_next(t)) {
        if (t.start > before.end) text_add(out, " ");
        text_append(out, t.start, (size_t)token_length(t));
    }
}
