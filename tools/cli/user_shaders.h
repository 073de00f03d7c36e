/* The schedules and marching loops that a command line names. */
#ifndef FLORET_CLI_USER_SHADERS_H
#define FLORET_CLI_USER_SHADERS_H

#include "arguments.h"
#include "file_set.h"

#include <floret.h>

/* --march and --dump, which `floret render` and `floret bench` both take. */
extern const option shader_option_table[];

enum { MAX_USER_SHADERS = 128 };

/* Each file is read once, so that settings which name the same file hold the same pointer. It
 * starts as {0}, and must outlive those settings. */
typedef struct user_shaders {
    floret_shader *loaded[FLORET_SHADER_MARCH + 1][MAX_USER_SHADERS]; /* A list for each kind. */
} user_shaders;

/* Puts the file's shader into the settings, and adds what it reads to the inputs. A `path` of NULL
 * changes nothing, and a march of "default" is the built-in one. */
bool user_shaders_apply(user_shaders *shaders, floret_shader_kind kind, const char *path,
                        floret_settings *settings, file_set *files, floret_error *err);

void user_shaders_destroy(user_shaders *shaders);

#endif
