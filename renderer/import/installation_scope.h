/* Lets a scene name the images that come with Mandelbulber. */
#ifndef FLORET_IMPORT_INSTALLATION_SCOPE_H
#define FLORET_IMPORT_INSTALLATION_SCOPE_H

#include "base/array.h"
#include "formula/scope.h"

/* A copy of a scope that also has one of the installation's folders as an include path. */
typedef struct installation_scope {
    file_scope scope;
    ARRAY_OF(const char *) paths;
    char *added; /* NULL without an installation */
} installation_scope;

/* `folder` is relative to the installation's data. s->scope is valid until installation_scope_end,
 * and borrows the strings of `scope`. */
void installation_scope_begin(installation_scope *s, const file_scope *scope, const char *folder);
void installation_scope_end(installation_scope *s);

#endif
