/* Names such as frame%04d.png, in which one placeholder stands for a frame's number. Any other
 * percent sign, as in My%20film or 100% done, is an ordinary character. */
#ifndef FLORET_COMMON_FRAME_NAMES_H
#define FLORET_COMMON_FRAME_NAMES_H

#include "paths.h"

#include <floret.h>

typedef enum placeholder_kind {
    PLACEHOLDER_NONE,
    PLACEHOLDER_IN_WORD, /* a letter follows, as in 50%done; this counts only in a film */
    PLACEHOLDER_PLAIN,   /* %d or %4d */
    PLACEHOLDER_PADDED,  /* %04d, which is hardly ever meant as text */
} placeholder_kind;

/* Returns the kind of the placeholder that name_frame would replace. */
placeholder_kind placeholder_in(const char *pattern);

/* Puts the number in place of the placeholder. A pattern without one is copied. */
bool name_frame(const char *pattern, long frame, char name[PATH_SIZE], floret_error *err);

/* Like name_frame, but returns false if the pattern has no placeholder or the name is too long. */
bool number_name(const char *pattern, long frame, char name[PATH_SIZE]);

#endif
