#include "outputs.h"

#include "errors.h"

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
    /* The first file appears last. Whoever finds it can then rely on the others being there. */
    for (size_t i = o->count; i-- > 0;)
        if (!floret_file_commit(o->files[i], err)) return false;
    return true;
}

void outputs_destroy(outputs *o)
{
    while (o->count > 0)
        floret_file_destroy(&o->files[--o->count]);
}

bool write_whole_file(const char *path, const void *bytes, size_t length, floret_error *err)
{
    floret_file *file = floret_file_create(path, err);
    if (!file) return false;
    fwrite(bytes, 1, length, floret_file_stream(file));
    bool ok = floret_file_commit(file, err);
    floret_file_destroy(&file);
    return ok;
}
