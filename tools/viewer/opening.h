/* Opens scenes, reloads them when their files change, and undoes either. */
#ifndef FLORET_VIEWER_OPENING_H
#define FLORET_VIEWER_OPENING_H

#include "state.h"

#include <stdbool.h>

/* Queues a scene to be opened. A trusted one may read files from any folder. */
void request_scene(viewer *v, const char *name, bool is_trusted);

void new_hybrid(viewer *v);

/* Takes the outcome of a load that has ended, or starts the next load if one is due. Returns true
 * in the first case. */
bool poll_loader(viewer *v);

/* Starts to watch the files of the document's origin, and stops watching all others. */
void watch_document(viewer *v);

/* Puts the scene's name in the window's title, with a star if it is not saved. */
void show_title(viewer *v);

/* Undoes with -1, or redoes with 1. That may lead to another scene. */
void undo_or_redo(viewer *v, int steps);

/* Reloads a Shadertoy shader in its other mode: as written, or traced as a distance field. */
void toggle_as_written(viewer *v);

/* Opens the view that an earlier run recorded, if there is one. */
void restore_last_view(viewer *v);

#endif
