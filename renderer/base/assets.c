#include "base/assets.h"

#include "floret.h"

#include <string.h>

const char *asset_find(const char *folder, const char *name, const char *ending)
{
    char path[256];
    if (snprintf(path, sizeof path, "%s%s%s", folder, name, ending) >= (int)sizeof path)
        return NULL;
    for (const asset *file = assets; file->path; file++)
        if (strcmp(file->path, path) == 0) return file->text;
    return NULL;
}

const char *floret_builtin_scene(size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (!builtin_scene_names[i]) return NULL;
    return builtin_scene_names[index];
}

const char *floret_version(void)
{
    return FLORET_VERSION;
}
