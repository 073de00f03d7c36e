/* Decoding text files, in whichever encoding an editor saved them. */
#ifndef FLORET_PLATFORM_ENCODING_H
#define FLORET_PLATFORM_ENCODING_H

#include "floret.h"

/* Converts the bytes of a text file to UTF-8 with \n line ends, for the caller to free. They may be
 * UTF-8, UTF-16 or UTF-32, with or without a byte order mark, or Latin-1; release 0.1 opened all of
 * these. Binary data is refused. */
char *encoding_decode(const char *bytes, size_t length, floret_error *err);

#endif
