/* The text that the viewer shows over the picture. */
#ifndef FLORET_VIEWER_MESSAGES_H
#define FLORET_VIEWER_MESSAGES_H

#include <stdbool.h>

enum { MESSAGE_SIZE = 2100 };

/* Starts as {0}. A message that is not shown is empty. */
typedef struct messages {
    char error[MESSAGE_SIZE]; /* Stays until it is dismissed or its cause is mended. */
    bool is_error_of_job;     /* The next export or benchmark clears such an error. */
    char note[MESSAGE_SIZE];  /* Stays for a few seconds. */
    double noted_at;          /* As sys_now_seconds gave it. */
} messages;

/* Each replaces the message of its kind. */
void show_error(messages *m, const char *format, ...) __attribute__((format(printf, 2, 3)));
void show_note(messages *m, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Whether there is a note that has been shown for long enough. */
bool note_has_expired(const messages *m);

#endif
