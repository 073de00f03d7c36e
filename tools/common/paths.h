/* File names as text. Nothing here touches the disk. */
#ifndef FLORET_COMMON_PATHS_H
#define FLORET_COMMON_PATHS_H

#include <stdbool.h>

/* The size of a buffer for a path, in bytes with the final zero. */
enum { PATH_SIZE = 4096 };

/* Whether the name has that ending in any letter case, so that PICTURE.PNG ends in ".png". */
bool has_ending(const char *name, const char *ending);

/* Whether the name has the ending of a video format that Floret writes. */
bool names_video(const char *path);

/* Whether the name has the ending of a mesh format, even of one that this build leaves out. */
bool names_mesh(const char *path);

/* Returns the part of `path` after its last slash. */
const char *base_name(const char *path);

/* A path in a struct, so that a function can return it by value. */
typedef struct file_name {
    char text[PATH_SIZE];
} file_name;

typedef struct checkpoint_path {
    char text[PATH_SIZE + 16];
} checkpoint_path;

/* Returns the name under which `floret render` keeps the checkpoint of a picture. */
checkpoint_path checkpoint_path_of(const char *picture);

#endif
