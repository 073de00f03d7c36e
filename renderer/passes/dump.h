/* Handing the GLSL, the SPIR-V and the driver's assembly of a frame's passes to the caller, for
 * --dump. */
#ifndef FLORET_PASSES_DUMP_H
#define FLORET_PASSES_DUMP_H

#include "passes/pass.h"

/* Calls the job's on_shader with the files of each pass. The list must have its pipelines, and a
 * config with `is_dumped`. */
bool dump_passes(const pass_list *list, const floret_job *job, floret_error *err);

#endif
