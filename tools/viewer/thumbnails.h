/* Pictures of scenes, for the browser. Those of built-in scenes are part of the program. A file's
 * is rendered by a run of `floret`, and kept in the user's cache until the file changes. */
#ifndef FLORET_VIEWER_THUMBNAILS_H
#define FLORET_VIEWER_THUMBNAILS_H

#include "state.h"

/* Draws the thumbnail of a built-in scene or a file. If there is none yet, this starts to render
 * it, unless another is being rendered. */
void draw_thumbnail(viewer *v, const char *scene_name, gui_box box);

/* Follows that render. Returns true when it has ended. */
bool poll_thumbnails(viewer *v);

#endif
