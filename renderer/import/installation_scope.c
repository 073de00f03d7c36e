#include "import/installation_scope.h"

#include "mandelbulber/installation.h"

#include <stdlib.h>

void installation_scope_begin(installation_scope *s, const file_scope *scope, const char *folder)
{
    *s = (installation_scope){.scope = *scope, .added = installation_path(folder)};
    for (const char *const *path = scope->include_paths; path && *path; path++)
        ARRAY_PUSH(&s->paths, *path);
    ARRAY_PUSH(&s->paths, s->added);
    ARRAY_PUSH(&s->paths, NULL);
    if (!s->paths.failed) s->scope.include_paths = s->paths.items;
}

void installation_scope_end(installation_scope *s)
{
    ARRAY_FREE(&s->paths);
    free(s->added);
}
