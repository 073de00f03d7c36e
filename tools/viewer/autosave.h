/* Keeps the record of the view up to date, in the slot that recovery.h chose. */
#ifndef FLORET_VIEWER_AUTOSAVE_H
#define FLORET_VIEWER_AUTOSAVE_H

#include "state.h"

#include <stdbool.h>

/* Records the view if it has changed: `at_once`, or else at most once per second. */
void record_view(viewer *v, bool at_once);

#endif
