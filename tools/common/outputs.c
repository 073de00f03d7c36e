/* Files that are started before the work, so that a bad name is refused at once, and that appear
 * together after it. */
#include "cli.h"

#include <stdlib.h>
#include <strings.h>

bool has_ending(const char *name, const char *ending)
{
    size_t length = strlen(name), ending_length = strlen(ending);
    return length >= ending_length && strcasecmp(name + length - ending_length, ending) == 0;
}

bool number_name(const char *pattern, long frame, char name[PATH_SIZE])
{
    for (const char *at = strchr(pattern, '%'); at; at = strchr(at + 1, '%')) {
        size_t digits = strspn(at + 1, "0123456789");
        if (digits > 2 || at[1 + digits] != 'd') continue;
        return snprintf(name, PATH_SIZE, "%.*s%0*ld%s", (int)(at - pattern), pattern,
                        (int)strtol(at + 1, NULL, 10), frame, at + 2 + digits) < PATH_SIZE;
    }
    return false;
}

FILE *outputs_add(outputs *o, const char *name, floret_error *err)
{
    char path[PATH_SIZE];
    bool ok = o->count < MAX_OUTPUTS || REFUSE(err, "more than %d output files", MAX_OUTPUTS);
    if (ok && o->is_numbered)
        ok = number_name(name, o->frame, path) ||
             REFUSE(err, "%s: every frame needs a name of its own, as in frame%%04d.png", name);
    else if (ok)
        ok = snprintf(path, sizeof path, "%s", name) < PATH_SIZE ||
             REFUSE(err, "an output's name is too long");
    for (size_t i = 0; ok && i < o->count; i++)
        ok = strcmp(o->paths[i], path) != 0 || REFUSE(err, "%s is named for two outputs", name);
    floret_file *file = ok ? floret_file_create(path, err) : NULL;
    if (!file) return NULL;
    memcpy(o->paths[o->count], path, sizeof path);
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
