/* Reads the "settings" of a scene's file into the viewer, and writes them back when it is saved. */
#ifndef FLORET_VIEWER_FILE_SETTINGS_H
#define FLORET_VIEWER_FILE_SETTINGS_H

#include "state.h"

#include <floret.h>

/* Call this when the document has a new origin. The viewer takes each of the path, shortcuts,
 * relaxation, block and precision that differs from the last origin's, unless the command line gave
 * it. */
void follow_file_settings(viewer *v);

/* Saves the scene with the viewer's values of those five settings, and the file's values of the
 * others. `anywhere` is as for floret_scene_save. */
bool save_with_settings(const viewer *v, const char *path, bool anywhere, floret_error *err);

#endif
