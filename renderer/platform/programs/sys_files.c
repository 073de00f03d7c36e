#include "sys_files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Hashes the inode, the size and the time of the last change. The inode shows that an editor has
 * saved by renaming a new file over the old one. The size tells apart two saves within one tick of
 * the clock. */
static uint64_t change_stamp_of(const struct stat *status)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15U; /* the multiplier of Fibonacci hashing */
    uint64_t parts[] = {status->st_ino, (uint64_t)status->st_size, (uint64_t)status->st_ctim.tv_sec,
                        (uint64_t)status->st_ctim.tv_nsec};
    uint64_t stamp = 0;
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++)
        stamp = (stamp + parts[i]) * golden_ratio;
    return stamp ? stamp : 1;
}

static sys_file_info info_of(const struct stat *status)
{
    return (sys_file_info){
        .id = {.device = status->st_dev, .inode = status->st_ino},
        .is_regular = S_ISREG(status->st_mode),
        .is_folder = S_ISDIR(status->st_mode),
        .modified_at = (double)status->st_mtim.tv_sec + 1e-9 * (double)status->st_mtim.tv_nsec,
        .change_stamp = change_stamp_of(status),
    };
}

bool sys_file_describe(const char *path, sys_file_info *info)
{
    struct stat status;
    if (stat(path, &status) != 0) return false;
    *info = info_of(&status);
    return true;
}

bool sys_absolute_path(const char *path, char *absolute, size_t size)
{
    char *real = realpath(path, NULL);
    bool fits = real && (size_t)snprintf(absolute, size, "%s", real) < size;
    free(real);
    return fits;
}

bool sys_link_describe(const char *path, sys_file_info *info)
{
    struct stat status;
    if (lstat(path, &status) != 0) return false;
    *info = info_of(&status);
    return true;
}

bool sys_file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool sys_file_is_readable(const char *path)
{
    return access(path, R_OK) == 0;
}

bool sys_file_is_regular(const char *path)
{
    sys_file_info info;
    return sys_file_describe(path, &info) && info.is_regular;
}

bool sys_file_is_special(const char *path)
{
    sys_file_info info;
    return sys_file_describe(path, &info) && !info.is_regular;
}

bool sys_stream_is_regular(FILE *stream)
{
    struct stat status;
    return fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode);
}

static FILE *open_stream(const char *path, int flags, const char *mode)
{
    int descriptor = open(path, flags | O_CLOEXEC, 0666);
    if (descriptor < 0) return NULL;
    FILE *stream = fdopen(descriptor, mode);
    if (stream) return stream;
    int cause = errno;
    close(descriptor);
    errno = cause;
    return NULL;
}

FILE *sys_file_open_log(const char *path, bool create)
{
    return open_stream(path, O_RDWR | O_APPEND | O_NOFOLLOW | (create ? O_CREAT : 0), "a+");
}

FILE *sys_file_open_for_lock(const char *path)
{
    return open_stream(path, O_WRONLY | O_APPEND | O_CREAT, "a");
}

long sys_file_read_at(FILE *stream, uint64_t offset, void *buffer, size_t size)
{
    return pread(fileno(stream), buffer, size, (off_t)offset);
}
