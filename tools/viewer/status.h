/* --status: the viewer's state as JSON, for scripts and tests. */
#ifndef FLORET_VIEWER_STATUS_H
#define FLORET_VIEWER_STATUS_H

#include "state.h"

#include <floret.h>

/* Replaces the file as a whole. Refuses a path that leads to one of the scene's files. */
bool write_status(const viewer *v, const char *path, floret_error *err);

#endif
