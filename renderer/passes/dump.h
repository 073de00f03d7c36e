/* Handing a frame's shaders to the caller, to be read. */
#ifndef FLORET_PASSES_DUMP_H
#define FLORET_PASSES_DUMP_H

#include "passes/pass.h"

/* Calls the job's on_shader with the files of each pass. The list must have its pipelines, and a
 * config with `is_dumped`. */
bool dump_passes(const pass_list *list, const floret_job *job, floret_error *err);

#endif
