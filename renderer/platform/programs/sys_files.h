/* What a file is, and ways to open and read one that standard C lacks. A function that fails sets
 * errno. Symbolic links are followed unless a comment says otherwise. */
#ifndef FLORET_PLATFORM_SYS_FILES_H
#define FLORET_PLATFORM_SYS_FILES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Two paths lead to the same file if both numbers are equal. */
typedef struct sys_file_id {
    uint64_t device, inode;
} sys_file_id;

typedef struct sys_file_info {
    sys_file_id id;
    bool is_regular; /* It is not a folder, a device, a pipe or a link. */
    bool is_folder;
    double modified_at; /* In seconds since 1970. */
    /* This is never zero, and changes when the file is written or another is renamed over it. */
    uint64_t change_stamp;
} sys_file_info;

/* Fills in *info, or returns false if there is no such file. */
bool sys_file_describe(const char *path, sys_file_info *info);

/* If `path` is a symbolic link, this describes the link itself, even a broken one. */
bool sys_link_describe(const char *path, sys_file_info *info);

/* Stores the path from the root, without links. The file must exist, and the path fit. */
bool sys_absolute_path(const char *path, char *absolute, size_t size);

/* Folders and devices count as files here. */
bool sys_file_exists(const char *path);
bool sys_file_is_readable(const char *path);

/* Both of these are false if there is no such file. A special file is any that is not regular. */
bool sys_file_is_regular(const char *path);
bool sys_file_is_special(const char *path);

bool sys_stream_is_regular(FILE *stream);

/* Opens a file to read and to append to, and makes it if `create` is set and it is not there. A
 * symbolic link is refused. New processes do not inherit the stream. Returns NULL on failure. */
FILE *sys_file_open_log(const char *path, bool create);

/* Like fopen with "a", except that new processes do not inherit the stream, and so do not hold its
 * locks. */
FILE *sys_file_open_for_lock(const char *path);

/* Reads up to `size` bytes at `offset` without moving the stream. Flush it first if it was written.
 * Returns the number of bytes, which is zero at the end of the file, or -1. */
long sys_file_read_at(FILE *stream, uint64_t offset, void *buffer, size_t size);

#endif
