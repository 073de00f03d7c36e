/* Files that are started before the work, so that a bad name is refused at once, and that appear
 * together after it. */
#include "cli.h"

FILE *outputs_add(outputs *o, const char *path, floret_error *err)
{
    bool ok = o->count < MAX_OUTPUTS || REFUSE(err, "more than %d output files", MAX_OUTPUTS);
    for (size_t i = 0; ok && i < o->count; i++)
        ok = strcmp(o->paths[i], path) != 0 || REFUSE(err, "%s is named for two outputs", path);
    floret_file *file = ok ? floret_file_create(path, err) : NULL;
    if (!file) return NULL;
    o->paths[o->count] = path;
    o->files[o->count++] = file;
    return floret_file_stream(file);
}

bool outputs_commit(outputs *o, floret_error *err)
{
    for (size_t i = 0; i < o->count; i++)
        if (!floret_file_close(o->files[i], err)) return false;
    for (size_t i = 0; i < o->count; i++)
        if (!floret_file_commit(o->files[i], err)) return false;
    return true;
}

void outputs_destroy(outputs *o)
{
    while (o->count > 0)
        floret_file_destroy(&o->files[--o->count]);
}
