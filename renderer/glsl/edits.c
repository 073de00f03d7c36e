#include "glsl/edits.h"

static void end_last_edit(edits *e)
{
    if (e->list.count == 0) return;
    edit *last = &ARRAY_LAST(&e->list);
    last->length = e->inserted.length - last->offset;
}

text *edits_replace(edits *e, const char *start, const char *end)
{
    end_last_edit(e);
    ARRAY_PUSH(&e->list, (edit){.start = start, .end = end, .offset = e->inserted.length});
    text_add(&e->inserted, " "); /* keeps it apart from the token before */
    return &e->inserted;
}

text *edits_insert(edits *e, const char *at)
{
    return edits_replace(e, at, at);
}

/* At one place, what is inserted goes before what is replaced. */
static int compare_edits(const void *first, const void *second)
{
    const edit *a = first, *b = second;
    if (a->start != b->start) return a->start > b->start ? 1 : -1;
    if (a->end != b->end) return a->end > b->end ? 1 : -1;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

bool edits_apply(edits *e, const char *original, text *out, floret_error *err)
{
    if (e->list.failed || e->inserted.failed) return OUT_OF_MEMORY(err);
    end_last_edit(e);
    ARRAY_SORT(&e->list, compare_edits);
    const char *copied = original; /* all before this is dealt with */
    for (size_t i = 0; i < e->list.count; i++) {
        const edit *change = &e->list.items[i];
        if (change->start < copied) continue;
        text_append(out, copied, (size_t)(change->start - copied));
        text_append(out, e->inserted.data + change->offset, change->length);
        text_add(out, " ");
        for (copied = change->start; copied < change->end; copied++)
            if (*copied == '\n') text_add(out, "\n");
    }
    text_add(out, copied);
    return !out->failed || OUT_OF_MEMORY(err);
}

void edits_free(edits *e)
{
    ARRAY_FREE(&e->list);
    text_free(&e->inserted);
}
