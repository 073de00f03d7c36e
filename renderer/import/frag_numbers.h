/* The numbers of a .frag file's widgets and presets. */
#ifndef FLORET_IMPORT_FRAG_NUMBERS_H
#define FLORET_IMPORT_FRAG_NUMBERS_H

#include <stddef.h>

/* Reads up to `max_count` numbers, as in "1, 2, 3" or "(true)", and moves *cursor past them.
 * Returns how many there were. */
size_t frag_read_numbers(const char **cursor, double *numbers, size_t max_count);

#endif
