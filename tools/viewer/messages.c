#include "messages.h"

#include "sys_clock.h"

#include <stdarg.h>
#include <stdio.h>

static const double note_seconds = 6;

void show_error(messages *m, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(m->error, sizeof m->error, format, values);
    va_end(values);
    m->is_error_of_job = false;
}

void show_note(messages *m, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(m->note, sizeof m->note, format, values);
    va_end(values);
    m->noted_at = sys_now_seconds();
}

bool note_has_expired(const messages *m)
{
    return m->note[0] && sys_now_seconds() - m->noted_at > note_seconds;
}
