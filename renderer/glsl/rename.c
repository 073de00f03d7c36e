#include "glsl/rename.h"

void rename_token(const renamer *r, token t, text *out)
{
    if (t.kind == TOKEN_NAME) text_add(out, r->prefix_for(r->user, t));
    text_append(out, t.start, (size_t)token_length(t));
}

void rename_text(const renamer *r, const char *glsl, text *out)
{
    const char *copied = glsl; /* all before this is in `out` */
    bool follows_dot = false;
    for (token t = token_first(glsl); t.kind != TOKEN_END; t = token_next(t)) {
        /* The lexer takes a directive for one token. Cutting that after the # makes it go through
         * the rest of the line. */
        if (t.kind == TOKEN_DIRECTIVE) t.end = t.start + 1;
        if (!follows_dot) {
            text_append(out, copied, (size_t)(t.start - copied));
            rename_token(r, t, out);
            copied = t.end;
        }
        follows_dot = token_is(t, ".");
    }
    text_add(out, copied);
}
