/* Reading whole files. Writing them is floret_file, in floret.h. */
#ifndef FLORET_PLATFORM_FILE_H
#define FLORET_PLATFORM_FILE_H

#include "base/text.h"

/* Appends a file's bytes to `contents`. A file longer than `max_bytes` is refused. The caller frees
 * `contents` whether or not this succeeds. */
bool file_read(const char *path, size_t max_bytes, text *contents, floret_error *err);

/* Reads a text file as editors save it, and returns UTF-8 with \n line ends, for the caller to
 * free. */
char *file_read_text(const char *path, size_t max_bytes, floret_error *err);

/* Sets the error from errno after a write to the file `name` has failed, and returns false. */
bool file_write_failed(const char *name, floret_error *err);

/* Flushes a stream, and fails if that or any earlier write to it has failed. */
bool file_flush(FILE *stream, const char *name, floret_error *err);

#endif
