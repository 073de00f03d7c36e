/* Saving and exporting, with a question first wherever a file would be lost. */
#ifndef FLORET_VIEWER_SAVING_H
#define FLORET_VIEWER_SAVING_H

#include "state.h"

/* These save to `save_path` and export to `export.path`, at once or when the user has agreed. */
void ask_to_save(viewer *v);
void ask_to_export(viewer *v);

/* Saves under a new name, with ".json" added if it lacks that. Later saves go there only if this
 * one succeeds. */
void ask_to_save_as(viewer *v, const char *name);

/* Carries out what the open question asked, or asks again if the file has changed meanwhile. */
void answer_yes(viewer *v);

/* Quits, unless that would end an export, or lose more of a scene than a move of the camera. It
 * then asks, and quits if it is called again while the question shows. */
void ask_to_quit(viewer *v);

/* Saves, and then quits. The viewer stays open if saving fails or is declined. */
void save_and_quit(viewer *v);

#endif
