#include "state.h"

const char *current_error(const viewer *v)
{
    if (v->messages.error[0] || !v->status->problem) return v->messages.error;
    return v->status->problem->message;
}

void after_edit(viewer *v, bool ok, const floret_error *err)
{
    if (!ok) show_note(&v->messages, "%s", err->message);
    v->document.is_edited |= ok;
    v->document.needs_recording |= ok;
}

void after_restructuring(viewer *v, bool ok, const floret_error *err)
{
    v->document.is_restructured |= ok;
    after_edit(v, ok, err);
}
