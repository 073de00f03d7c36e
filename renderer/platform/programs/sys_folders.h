/* Making, listing and removing folders. A function that fails sets errno. */
#ifndef FLORET_PLATFORM_SYS_FOLDERS_H
#define FLORET_PLATFORM_SYS_FOLDERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Makes a folder. This fails with EEXIST if the name is taken. */
bool sys_folder_create(const char *path);

/* Makes the folders that lead to `path` as far as it can, readable by their owner alone. `path` is
 * changed during the call, and restored. */
void sys_folder_create_parents(char *path);

/* Makes a new, private folder among the temporary files, with a name that starts with `prefix`.
 * `path` receives its path, or on failure the path that was tried. */
bool sys_folder_create_temporary(const char *prefix, char *path, size_t size);

/* Removes a folder, which must be empty. */
bool sys_folder_remove(const char *path);

/* Stores the path of the folder in which the user's programs keep their state between runs. The
 * folder need not exist. Fails if the user has no home, or the path does not fit. */
bool sys_state_folder(char *path, size_t size);

/* Does the same for the folder in which programs keep their caches. */
bool sys_cache_folder(char *path, size_t size);

/* Stores how many more bytes this user may write to the disk that holds `path`. */
bool sys_disk_free_bytes(const char *path, uint64_t *bytes);

typedef struct sys_listing sys_listing;

/* Starts listing a folder's entries, in no particular order. Returns NULL on failure. */
sys_listing *sys_listing_open(const char *path);

/* Returns the next entry's name, which is valid until the next call, or NULL past the last one.
 * "." and ".." are among the entries. */
const char *sys_listing_next(sys_listing *listing);

void sys_listing_close(sys_listing *listing);

#endif
