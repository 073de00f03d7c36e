/* The "settings" of a scene's file, on their way into the viewer and back. */
#ifndef FLORET_VIEWER_FILE_SETTINGS_H
#define FLORET_VIEWER_FILE_SETTINGS_H

#include "state.h"

#include <floret.h>

/* Call this when the document has a new origin. The viewer takes over the path, shortcuts and
 * precision where that differs from the last one, unless the command line gave them. */
void follow_file_settings(viewer *v);

/* The file's settings, with the viewer's path, shortcuts and precision. */
floret_settings settings_to_save(const viewer *v);

/* Saves the scene with the settings that settings_to_save gives. */
bool save_with_settings(const viewer *v, const char *path, bool anywhere, floret_error *err);

#endif
