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

static const char *name_at(const char *const *names, size_t index)
{
    for (; *names && index > 0; index--)
        names++;
    return *names;
}

const char *floret_builtin_scene(size_t index)
{
    return name_at(builtin_scene_names, index);
}

const char *floret_builtin_step(size_t index)
{
    return name_at(builtin_step_names, index);
}

const char *floret_version(void)
{
    return FLORET_VERSION;
}
