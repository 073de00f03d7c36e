#include "paths.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

bool has_ending(const char *name, const char *ending)
{
    size_t length = strlen(name), ending_length = strlen(ending);
    return length >= ending_length && strcasecmp(name + length - ending_length, ending) == 0;
}

const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

checkpoint_path checkpoint_path_of(const char *picture)
{
    checkpoint_path path;
    snprintf(path.text, sizeof path.text, "%s.checkpoint", picture);
    return path;
}
