#include "startup.h"

#include "cli.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* Mesa's index takes 1.3 MB, and the rest leaves room for the shaders of one run. */
enum { MIN_FREE_CACHE_BYTES = 16 << 20 };

/* A new file takes the lowest free descriptor. If a standard one were closed, an output would take
 * its place and receive our messages. Each is opened the wrong way round, so that using it still
 * fails as it would have. */
static void reserve_standard_descriptors(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

static bool find_mesa_cache(char path[PATH_SIZE])
{
    const char *folder = getenv("MESA_SHADER_CACHE_DIR");
    if (!folder) folder = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (folder)
        snprintf(path, PATH_SIZE, "%s/mesa_shader_cache", folder);
    else if (home)
        snprintf(path, PATH_SIZE, "%s/.cache/mesa_shader_cache", home);
    return folder || home;
}

/* Mesa maps a sparse index file into memory, and dies of SIGBUS if the disk has no room for a page
 * of it. Without that cache, shaders only take longer to compile. */
static void disable_mesa_cache_on_full_disk(void)
{
    char path[PATH_SIZE];
    if (!find_mesa_cache(path)) return;
    /* A folder that is not there yet will be made on the disk of the nearest one that is. */
    struct statvfs disk;
    while (statvfs(path, &disk) != 0) {
        char *slash = strrchr(path, '/');
        if (!slash || errno != ENOENT) return;
        *slash = '\0';
    }
    if ((uint64_t)disk.f_bavail * disk.f_frsize < MIN_FREE_CACHE_BYTES)
        setenv("MESA_SHADER_CACHE_DISABLE", "true", 0);
}

void prepare_process(void)
{
    reserve_standard_descriptors();
    disable_mesa_cache_on_full_disk();
}
