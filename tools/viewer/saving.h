/* Saving and exporting, with a question first wherever a file would be lost. */
#ifndef FLORET_VIEWER_SAVING_H
#define FLORET_VIEWER_SAVING_H

#include "state.h"

/* These write to the names in the panel, at once or when the user has agreed. */
void ask_to_save(viewer *v);
void ask_to_export(viewer *v);

/* Adds ".json" if the name lacks it. Later saves go there only if this one succeeds. */
void ask_to_save_as(viewer *v, const char *name);

/* Carries out what the open question asked, or asks again if the file has changed meanwhile. */
void answer_yes(viewer *v);

/* Quits, unless that would end an export, or lose more of a scene than a move of the camera. It
 * then asks, and quits if it is called again while the question shows. */
void ask_to_quit(viewer *v);

/* The viewer stays open if the scene is not saved after all. */
void save_and_quit(viewer *v);

#endif
