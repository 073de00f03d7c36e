/* All that the library needs from the operating system. os_posix.c is the one implementation. */
#ifndef FLORET_PLATFORM_OS_H
#define FLORET_PLATFORM_OS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Milliseconds on a clock that never steps back. */
double os_now_ms(void);

/* strtod and "%.*g" with a decimal point, whatever the locale. */
double os_parse_double(const char *string, char **end);
void os_format_double(char *buffer, size_t size, int precision, double number);

/* Calls work(user, 0) to work(user, count - 1) on all cores, and waits for them. */
void os_parallel_for(size_t count, void (*work)(void *user, size_t index), void *user);

/* Runs work(user) on a thread of its own. NULL if that cannot start. */
typedef struct os_thread os_thread;
os_thread *os_thread_start(void *(*work)(void *user), void *user);
/* Waits for it, and clears the pointer, which may be NULL. */
void os_thread_join(os_thread **thread);

typedef enum os_folder { OS_FOLDER_CACHE, OS_FOLDER_CONFIG } os_folder;

/* The path of `name` in Floret's part of one of the user's folders, for the caller to free. NULL
 * if the user has no home. */
char *os_user_path(os_folder folder, const char *name);

/* The absolute path without links, for the caller to free; NULL if there is no such file. */
char *os_real_path(const char *path);

/* Whether `path` names a plain file. If only its letter case is wrong, that is mended. */
bool os_match_file(char *path);

/* Makes the folders that lead to `path`, as far as it can. */
void os_make_parents(const char *path);

/* Deletes the least recently read files of a folder until the rest fit in `most_bytes`. */
void os_trim_folder(const char *folder, size_t most_bytes);

/* Cuts the file off after `length` bytes, and moves there. */
void os_truncate(FILE *stream, long length);

/* Follows `path` for as long as it names a link, even to a file that is not there. The caller frees
 * the result. NULL, with errno set, if the links form a loop or memory runs out. */
char *os_follow_links(const char *path);

/* Opens a plain file to read and write, and locks it until it is closed or the process ends. With
 * `create`, the file must be new. NULL sets errno: EWOULDBLOCK if it is locked already, and EEXIST
 * if the name belongs to something else than a plain file. */
FILE *os_open_locked(const char *path, bool create);

/* Opens a stream whose contents are to replace `path`, or sets errno. The caller frees both names.
 * They stay NULL for a device or a pipe, which is written directly. Where the system allows, the
 * file has no name at first, so that a killed process leaves nothing behind. */
FILE *os_open_replacement(const char *path, char **temporary, char **target);

/* Closes it, or sets errno. The caller then renames *temporary to the target. */
bool os_close_replacement(FILE *stream, char **temporary, const char *target);

#endif
