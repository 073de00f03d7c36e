/* The folder in which a video's frames wait for ffmpeg, so that neither ffmpeg nor an interruption
 * can cost one. It is NAME.frames, or NAME.frames-2 and so on where something else has that
 * name. */
#ifndef FLORET_CLI_FRAMES_FOLDER_H
#define FLORET_CLI_FRAMES_FOLDER_H

#include "paths.h"

#include <floret.h>
#include <stdio.h>

/* Starts as {0}. */
typedef struct frames_folder {
    char path[PATH_SIZE - 64]; /* leaves room for the names within it */
    char pattern[PATH_SIZE];   /* of the frames' names */
    char scratch[PATH_SIZE];   /* a name that ffmpeg may write to */
    FILE *marker;              /* shows that the folder is Floret's; locked while it is open */
} frames_folder;

/* Makes the folder, or finds the one that an earlier run left. A folder from release 0.1 has no
 * marker, and is reused only when resuming. */
bool frames_folder_open(frames_folder *folder, const char *video, bool resume, floret_error *err);

/* Deletes the frames from `first` to `last`, both included. */
void frames_folder_remove_frames(const frames_folder *folder, long first, long last);

/* Unlocks the folder, and removes it if no frame or checkpoint is left in it. */
void frames_folder_close(frames_folder *folder);

#endif
