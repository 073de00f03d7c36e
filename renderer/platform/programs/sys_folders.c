#include "sys_folders.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

bool sys_folder_create(const char *path)
{
    return mkdir(path, 0777) == 0;
}

void sys_folder_create_parents(char *path)
{
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

bool sys_folder_create_temporary(const char *prefix, char *path, size_t size)
{
    const char *parent = getenv("TMPDIR");
    if (!parent || !parent[0]) parent = "/tmp";
    snprintf(path, size, "%s/%sXXXXXX", parent, prefix);
    return mkdtemp(path) != NULL;
}

bool sys_folder_remove(const char *path)
{
    return rmdir(path) == 0;
}

static bool find_users_folder(const char *variable, const char *under_home, char *path, size_t size)
{
    const char *chosen = getenv(variable);
    const char *home = getenv("HOME");
    int length;
    /* The XDG specification says to ignore a relative path. */
    if (chosen && chosen[0] == '/') {
        length = snprintf(path, size, "%s", chosen);
    } else if (home && home[0]) {
        length = snprintf(path, size, "%s/%s", home, under_home);
    } else {
        errno = ENOENT;
        return false;
    }
    if ((size_t)length < size) return true;
    errno = ENAMETOOLONG;
    return false;
}

bool sys_state_folder(char *path, size_t size)
{
    return find_users_folder("XDG_STATE_HOME", ".local/state", path, size);
}

bool sys_cache_folder(char *path, size_t size)
{
    return find_users_folder("XDG_CACHE_HOME", ".cache", path, size);
}

bool sys_disk_free_bytes(const char *path, uint64_t *bytes)
{
    struct statvfs disk;
    if (statvfs(path, &disk) != 0) return false;
    *bytes = (uint64_t)disk.f_bavail * disk.f_frsize;
    return true;
}

/* A sys_listing is a DIR under a name that needs no system header. */
sys_listing *sys_listing_open(const char *path)
{
    return (sys_listing *)opendir(path);
}

const char *sys_listing_next(sys_listing *listing)
{
    const struct dirent *entry = readdir((DIR *)listing);
    return entry ? entry->d_name : NULL;
}

void sys_listing_close(sys_listing *listing)
{
    closedir((DIR *)listing);
}
