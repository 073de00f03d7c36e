/* Why one row is slower than another, as far as the counts can tell. */
#ifndef FLORET_CLI_REASONS_H
#define FLORET_CLI_REASONS_H

#include "benchmark.h"

/* Writes the rest of a sentence such as "B is 12% slower", without its full stop. Both rows must
 * have been counted. If nothing that was counted accounts for the time, it says that. */
void write_reason(FILE *stream, const row *loser, const row *winner);

#endif
