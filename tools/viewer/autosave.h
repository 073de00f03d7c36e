/* Saves the scene for crash recovery, in the slot that recovery_start chose. */
#ifndef FLORET_VIEWER_AUTOSAVE_H
#define FLORET_VIEWER_AUTOSAVE_H

#include "state.h"

#include <stdbool.h>

/* Saves the scene if it has changed. Unless `at_once` is set, this happens at most once per
 * second. */
void record_view(viewer *v, bool at_once);

#endif
