/* The work on the GPU for one frame: its picture, and the other renders that its targets need. */
#ifndef FLORET_CLI_FRAME_RENDER_H
#define FLORET_CLI_FRAME_RENDER_H

#include "frame_output.h"
#include "render_session.h"

#include <floret.h>

/* Renders a frame, or with STILL the scene as it stands. With --resume, a frame whose files are
 * there already is only marked as done. Destroy `out` whether or not this succeeds. */
bool frame_render(frame_output *out, render_session *session, long frame, floret_error *err);

#endif
