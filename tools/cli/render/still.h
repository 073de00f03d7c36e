/* A single picture. */
#ifndef FLORET_CLI_STILL_H
#define FLORET_CLI_STILL_H

#include "render_session.h"

#include <floret.h>

/* Checks the names of the session's targets, renders the scene as it stands, and writes them. */
bool render_still(render_session *session, floret_error *err);

#endif
