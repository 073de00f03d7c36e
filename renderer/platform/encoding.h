/* Text as editors save it. */
#ifndef FLORET_PLATFORM_ENCODING_H
#define FLORET_PLATFORM_ENCODING_H

#include "floret.h"

/* Turns UTF-8, UTF-16, UTF-32 or Latin-1, with or without a byte order mark and with any line
 * ends, into UTF-8 with \n, for the caller to free. Binary data is refused. */
char *encoding_decode(const char *bytes, size_t length, floret_error *err);

#endif
