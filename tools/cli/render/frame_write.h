/* Completing the files of a frame that has been rendered. */
#ifndef FLORET_CLI_FRAME_WRITE_H
#define FLORET_CLI_FRAME_WRITE_H

#include "frame_output.h"

#include <floret.h>

/* Encodes what is left, and lets the files appear together. This uses no GPU and changes nothing in
 * the session, so another thread may do it while the next frame renders. */
bool frame_write(frame_output *out, floret_error *err);

#endif
