/* Whether an earlier run has made a frame's files already. */
#ifndef FLORET_CLI_RESUME_H
#define FLORET_CLI_RESUME_H

#include "frame_output.h"

#include <stdbool.h>

/* True only if every file is there and nothing that went into it differs. Files from release 0.1
 * have no provenance: they are checked as far as they can be, and a warning names the rest. */
bool frame_is_done(const frame_output *out);

#endif
