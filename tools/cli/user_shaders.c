#include "user_shaders.h"

#include "arrays.h"
#include "errors.h"
#include "paths.h"

#include <string.h>

const option shader_option_table[] = {
    {.name = "--march",
     .value = "FILE",
     .group = GROUP_TRACING,
     .help = "March rays with your own loop, from a .glsl file. The default is Floret's loop."},
    {.name = "--dump",
     .value = "FOLDER",
     .group = GROUP_DEBUGGING,
     .help = "Write each pass's GLSL and SPIR-V to this folder, and the driver's assembly if it "
             "gives any."},
    {0},
};

static const floret_shader *find_or_load(user_shaders *shaders, floret_shader_kind kind,
                                         const char *path, floret_error *err)
{
    floret_shader **loaded = shaders->loaded[kind];
    for (size_t i = 0; i < MAX_USER_SHADERS; i++) {
        if (!loaded[i]) return loaded[i] = floret_shader_load(path, kind, err);
        if (strcmp(floret_shader_file(loaded[i], 0), path) == 0) return loaded[i];
        if (strcmp(base_name(floret_shader_file(loaded[i], 0)), base_name(path)) == 0) {
            (void)REFUSE(
                err,
                "two files are called %.200s, and reports could not tell them apart; rename one",
                base_name(path));
            return NULL;
        }
    }
    (void)REFUSE(err, "more than %d shaders of your own", MAX_USER_SHADERS);
    return NULL;
}

bool user_shaders_apply(user_shaders *shaders, floret_shader_kind kind, const char *path,
                        floret_settings *settings, file_set *files, floret_error *err)
{
    if (!path) return true;
    const floret_shader **member =
        kind == FLORET_SHADER_MARCH ? &settings->march : &settings->schedule;
    *member = NULL;
    if (kind == FLORET_SHADER_MARCH && strcmp(path, "default") == 0) return true;
    *member = find_or_load(shaders, kind, path, err);
    if (!*member) return false;
    for (size_t i = 0; floret_shader_file(*member, i); i++)
        if (!file_set_add_input(files, floret_shader_file(*member, i), err)) return false;
    return true;
}

void user_shaders_destroy(user_shaders *shaders)
{
    for (size_t kind = 0; kind < COUNT_OF(shaders->loaded); kind++)
        for (size_t i = 0; i < MAX_USER_SHADERS; i++)
            floret_shader_destroy(&shaders->loaded[kind][i]);
}
