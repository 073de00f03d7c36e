/* The files that one command reads and writes, kept so that no output replaces an input or another
 * output. Files are compared, not their names: links, hard links and other spellings of a path are
 * all the same file, whether or not it exists yet. */
#ifndef FLORET_COMMON_FILE_SET_H
#define FLORET_COMMON_FILE_SET_H

#include "paths.h"
#include "sys_files.h"

#include <floret.h>
#include <jansson.h>

/* Starts as {0}. */
typedef struct file_set {
    /* Each maps a key that identifies a file to the path by which the user named it. */
    json_t *inputs, *outputs;
} file_set;

/* Notes that the command reads the file. Refuses one that is already an output. */
bool file_set_add_input(file_set *set, const char *path, floret_error *err);

/* Adds every file that the scene was made from as an input. */
bool file_set_add_scene(file_set *set, const floret_scene *scene, floret_error *err);

/* Notes that the command writes the file. Refuses one that is already an input or an output. */
bool file_set_add_output(file_set *set, const char *path, floret_error *err);

/* Refuses a path that leads to one of the inputs, and does not add it. */
bool file_set_check_output(const file_set *set, const char *path, floret_error *err);

void file_set_destroy(file_set *set);

/* Refuses a path that leads to a file that the scene was made from. `except` names one such file
 * that may be replaced, or is NULL. */
bool check_not_input(const floret_scene *scene, const char *path, const char *except,
                     floret_error *err);

/* Whether the two paths lead to one file, or would once it is written. */
bool is_same_file(const char *first, const char *second);

/* Where writing to a path puts the file, once links are followed. */
typedef struct file_location {
    char folder[PATH_SIZE]; /* ends in a slash */
    char name[PATH_SIZE];
    sys_file_id folder_id;
} file_location;

/* Fills in `location`. Refuses a path whose folder does not exist. */
bool locate_file(const char *path, file_location *location, floret_error *err);

#endif
