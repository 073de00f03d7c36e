#include "formula/state_reads.h"

/* Whether a call such as texelFetch(iChannel0, ivec2(2, 0), 0) starts at `t`. */
static bool reads_fixed_texel(token t, token *channel)
{
    if (!token_accept(&t, "texelFetch") || !token_accept(&t, "(")) return false;
    *channel = t;
    if (!token_is_among(t, " iChannel0 iChannel1 iChannel2 iChannel3 ")) return false;
    t = token_next(t);
    if (!token_accept(&t, ",") || !token_accept(&t, "ivec2") || !token_accept(&t, "("))
        return false;
    while (t.kind == TOKEN_NUMBER || token_is(t, ","))
        t = token_next(t);
    return token_is(t, ")");
}

void note_state_reads(formula *f, const declarations *all)
{
    const declaration *d;
    for (size_t i = 0; (d = declaration_at(all, i)); i++) {
        if (!d->is_needed || d->is_library) continue;
        for (token t = d->name, channel; t.start < d->last.start; t = token_next(t)) {
            if (!reads_fixed_texel(t, &channel)) continue;
            char what[200];
            snprintf(what, sizeof what,
                     "the value that line %d reads from a buffer or the keyboard in %.*s (Floret "
                     "runs neither; write the value in place of that texelFetch)",
                     source_line_at(&f->whole, t.line).number, token_length(channel),
                     channel.start);
            formula_leave_out(f, what);
            return;
        }
    }
}
