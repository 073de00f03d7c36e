/* Saving and exporting, with a question first wherever a file would be lost. */
#ifndef FLORET_VIEWER_SAVING_H
#define FLORET_VIEWER_SAVING_H

#include "state.h"

/* These write to the names in the panel, at once or when the user has agreed. */
void ask_to_save(viewer *v);
void ask_to_export(viewer *v);

/* Carries out what the open question asked, or asks again if the file has changed meanwhile. */
void answer_yes(viewer *v);

/* Quits, unless more than the camera has changed since the last save. It then asks, and quits if it
 * is called again while the question shows. */
void ask_to_quit(viewer *v);

/* The viewer stays open if saving fails, or has a question of its own. */
void save_and_quit(viewer *v);

#endif
