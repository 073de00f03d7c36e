/* All that the library needs from the operating system. os_posix.c is the one implementation. */
#ifndef FLORET_PLATFORM_OS_H
#define FLORET_PLATFORM_OS_H

#include "base/array.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Returns the time in milliseconds on a monotonic clock. Only differences have a meaning. */
double os_now_ms(void);

/* Lets about this many milliseconds pass, or fewer if a signal arrives. */
void os_sleep_ms(unsigned ms);

/* These are strtod and "%.*g" with a decimal point, whatever the locale. */
double os_parse_double(const char *string, char **end);
void os_format_double(char *buffer, size_t size, int precision, double number);

/* Returns the number of cores on which the calling thread may run. Under taskset or a batch
 * scheduler, that is fewer than the machine has. */
size_t os_core_count(void);

/* Calls work(user, 0) to work(user, count - 1) on those cores, in any order, and waits for them. */
void os_parallel_for(size_t count, void (*work)(void *user, size_t index), void *user);

typedef struct os_thread os_thread;

/* Runs work(user) on a new thread, which the caller must join. Returns NULL if it cannot start. */
os_thread *os_thread_start(void *(*work)(void *user), void *user);

/* Does the same for work that recurses deeply. Only the pages of the stack that the work touches
 * cost memory. A size of zero selects the system's default. */
os_thread *os_thread_start_with_stack(size_t stack_bytes, void *(*work)(void *user), void *user);

/* Waits for the thread to end, frees it and clears the pointer, which may be NULL already. */
void os_thread_join(os_thread **thread);

typedef struct os_library os_library;
typedef void (*os_function)(void);

/* Loads a shared library from the system's search path. It stays until the process ends, because
 * threads that it starts may outlive its use. On failure this returns NULL, and *reason is the
 * system's explanation, which lasts until this thread next loads a library or finds a function. */
os_library *os_library_load(const char *name, const char **reason);

/* Returns a function of the library, for the caller to cast to its true type, or NULL. */
os_function os_library_function(os_library *library, const char *name);

typedef enum os_folder { OS_FOLDER_CACHE, OS_FOLDER_CONFIG } os_folder;

/* Returns the path of `name` in Floret's part of one of the user's folders, for the caller to free.
 * Returns NULL if the user has no home. */
char *os_user_path(os_folder folder, const char *name);

/* Returns the folder that the environment variable names, if that is set, and else the first folder
 * called `name` among the system's shared data. The caller frees it. Returns NULL if it does not
 * exist. */
char *os_data_folder(const char *variable, const char *name);

/* Returns the absolute path without links, for the caller to free, or NULL if there is no such
 * file. */
char *os_real_path(const char *path);

/* Returns whether `path` names a plain file. If only its letter case is wrong, this corrects `path`
 * in place. */
bool os_match_file(char *path);

typedef ARRAY_OF(char *) name_list;

/* Appends the paths of the folders in `folder`, in the order of their names, for the caller to
 * free. Links and hidden folders are left out. */
void os_list_subfolders(const char *folder, name_list *paths);

/* Makes the folders that lead to `path`, as far as it can. */
void os_make_parents(const char *path);

/* Deletes the least recently read files of a folder until the rest fit in `max_bytes`. */
void os_trim_folder(const char *folder, size_t max_bytes);

/* Cuts the file off after `length` bytes, and moves the stream to that end. */
void os_truncate(FILE *stream, long length);

/* Returns the free bytes on the disk that holds the stream's file. It is infinite if that is not
 * known, as for a pipe. */
double os_free_bytes(FILE *stream);

/* Follows `path` for as long as it names a link, even to a file that is not there. The caller frees
 * the result. It is NULL, with errno set, if the links form a loop or memory runs out. */
char *os_follow_links(const char *path);

/* Opens a plain file to read and write, and locks it until it is closed or the process ends. With
 * `create`, the file must be new. On failure this returns NULL and sets errno: to EWOULDBLOCK if it
 * is locked already, and to EEXIST if the name belongs to something other than a plain file. */
FILE *os_open_locked(const char *path, bool create);

/* Opens a stream whose contents are to replace `path`, or sets errno. The caller frees both names.
 * They stay NULL for a device or a pipe, which is written directly. Where the system allows, the
 * file has no name at first, so that a killed process leaves nothing behind. */
FILE *os_open_replacement(const char *path, char **temporary, char **target);

/* Closes such a stream and gives its file a temporary name if it has none, or sets errno. The
 * caller then renames *temporary to the target. */
bool os_close_replacement(FILE *stream, char **temporary, const char *target);

#endif
