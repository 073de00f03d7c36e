/* Files that are started before the work, so that a bad name is refused at once, and that appear
 * together after it. */
#include "cli.h"

#include <strings.h>

bool has_ending(const char *name, const char *ending)
{
    size_t length = strlen(name), ending_length = strlen(ending);
    return length >= ending_length && strcasecmp(name + length - ending_length, ending) == 0;
}

FILE *outputs_add(outputs *o, const char *path, floret_error *err)
{
    if (o->count == MAX_OUTPUTS) {
        (void)REFUSE(err, "more than %d output files", MAX_OUTPUTS);
        return NULL;
    }
    if (snprintf(o->paths[o->count], PATH_SIZE, "%s", path) >= PATH_SIZE) {
        (void)REFUSE(err, "an output's name is too long");
        return NULL;
    }
    floret_file *file = floret_file_create(path, err);
    if (!file) return NULL;
    o->files[o->count++] = file;
    return floret_file_stream(file);
}

bool outputs_commit(outputs *o, floret_error *err)
{
    for (size_t i = 0; i < o->count; i++)
        if (!floret_file_close(o->files[i], err)) return false;
    for (size_t i = o->count; i-- > 0;) /* the first comes last, and so vouches for the rest */
        if (!floret_file_commit(o->files[i], err)) return false;
    return true;
}

void outputs_destroy(outputs *o)
{
    while (o->count > 0)
        floret_file_destroy(&o->files[--o->count]);
}
