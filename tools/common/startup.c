#include "startup.h"

#include "paths.h"
#include "sys_folders.h"
#include "sys_process.h"
#include "sys_streams.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Mesa's index takes 1.3 MB, and the rest leaves room for the shaders of one run. */
enum { MIN_FREE_CACHE_BYTES = 16 << 20 };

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
    /* If the folder does not exist yet, ask about its nearest parent that does. */
    uint64_t free_bytes;
    while (!sys_disk_free_bytes(path, &free_bytes)) {
        char *slash = strrchr(path, '/');
        if (!slash || errno != ENOENT) return;
        *slash = '\0';
    }
    if (free_bytes < MIN_FREE_CACHE_BYTES)
        sys_set_default_variable("MESA_SHADER_CACHE_DISABLE", "true");
}

void prepare_process(void)
{
    sys_reserve_standard_streams();
    disable_mesa_cache_on_full_disk();
}
