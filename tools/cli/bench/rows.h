/* From the options to the rows: every combination of scene, variant, path and layout. */
#ifndef FLORET_CLI_ROWS_H
#define FLORET_CLI_ROWS_H

#include "bench_options.h"
#include "benchmark.h"

#include <floret.h>

/* Opens the scenes and adds their rows. `b` must have its renderer. The options are laid over
 * `settings`. */
bool rows_create(benchmark *b, const bench_options *options, floret_settings settings,
                 floret_error *err);

#endif
