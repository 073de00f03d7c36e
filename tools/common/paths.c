#include "paths.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

bool has_ending(const char *name, const char *ending)
{
    size_t length = strlen(name), ending_length = strlen(ending);
    if (length < ending_length) return false;
    const char *tail = name + length - ending_length;
    for (size_t i = 0; i < ending_length; i++)
        if (tolower((unsigned char)tail[i]) != tolower((unsigned char)ending[i])) return false;
    return true;
}

bool names_video(const char *path)
{
    return has_ending(path, ".mp4") || has_ending(path, ".webm");
}

bool names_mesh(const char *path)
{
    return has_ending(path, ".stl") || has_ending(path, ".ply") || has_ending(path, ".obj") ||
           has_ending(path, ".glb") || has_ending(path, ".3mf");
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
