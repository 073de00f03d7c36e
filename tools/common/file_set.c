#include "file_set.h"

#include "errors.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KEY_SIZE = PATH_SIZE + 64 };

bool locate_file(const char *path, file_location *location, floret_error *err)
{
    char *target = floret_file_target(path, err);
    if (!target) return false;
    const char *slash = strrchr(target, '/');
    if (slash)
        snprintf(location->folder, PATH_SIZE, "%.*s", (int)(slash + 1 - target), target);
    else
        snprintf(location->folder, PATH_SIZE, "./");
    snprintf(location->name, PATH_SIZE, "%s", slash ? slash + 1 : target);
    free(target);
    sys_file_info folder;
    if (!sys_file_describe(location->folder, &folder))
        return REFUSE(err, "cannot write %s: %s", path, strerror(errno));
    location->folder_id = folder.id;
    return true;
}

/* Two paths get the same key if they lead to the same file. One that exists is known by its inode,
 * and one that does not by its folder's inode and its name. A device or a pipe loses nothing by
 * being written, so it is known by the path alone, as is a file that cannot be reached. */
static void make_key(const char *path, char key[KEY_SIZE])
{
    sys_file_info info;
    file_location location;
    floret_error ignored;
    bool exists = sys_file_describe(path, &info);
    if (exists && info.is_regular)
        snprintf(key, KEY_SIZE, "%jx:%jx", (uintmax_t)info.id.device, (uintmax_t)info.id.inode);
    else if (!exists && locate_file(path, &location, &ignored))
        snprintf(key, KEY_SIZE, "%jx:%jx/%s", (uintmax_t)location.folder_id.device,
                 (uintmax_t)location.folder_id.inode, location.name);
    else
        snprintf(key, KEY_SIZE, "path %s", path);
}

bool is_same_file(const char *first, const char *second)
{
    char first_key[KEY_SIZE], second_key[KEY_SIZE];
    make_key(first, first_key);
    make_key(second, second_key);
    return strcmp(first_key, second_key) == 0;
}

static const char *find(const json_t *files, const char *key)
{
    return json_string_value(json_object_get(files, key));
}

/* A path need not be UTF-8, so jansson is told not to check. */
static bool insert(json_t **files, const char *key, const char *path, floret_error *err)
{
    if (!*files) *files = json_object();
    if (json_object_set_new_nocheck(*files, key, json_string_nocheck(path)) == 0) return true;
    return FAIL(err, "out of memory");
}

static bool refuse_replacing(const char *output, const char *input, floret_error *err)
{
    return REFUSE(err, "the output %s would replace the input %s; choose another name", output,
                  input);
}

bool file_set_add_input(file_set *set, const char *path, floret_error *err)
{
    char key[KEY_SIZE];
    make_key(path, key);
    const char *output = find(set->outputs, key);
    if (output) return refuse_replacing(output, path, err);
    return insert(&set->inputs, key, path, err);
}

bool file_set_add_scene(file_set *set, const floret_scene *scene, floret_error *err)
{
    for (size_t i = 0; floret_scene_file(scene, i); i++)
        if (!file_set_add_input(set, floret_scene_file(scene, i), err)) return false;
    return true;
}

bool file_set_check_output(const file_set *set, const char *path, floret_error *err)
{
    char key[KEY_SIZE];
    make_key(path, key);
    const char *input = find(set->inputs, key);
    return !input || refuse_replacing(path, input, err);
}

bool file_set_add_output(file_set *set, const char *path, floret_error *err)
{
    char key[KEY_SIZE];
    make_key(path, key);
    const char *input = find(set->inputs, key);
    if (input) return refuse_replacing(path, input, err);
    const char *other = find(set->outputs, key);
    if (!other) return insert(&set->outputs, key, path, err);
    if (strcmp(other, path) == 0) return REFUSE(err, "%s is named for two outputs", path);
    return REFUSE(err, "%s and %s are one file, which is named for two outputs", other, path);
}

void file_set_destroy(file_set *set)
{
    json_decref(set->inputs);
    json_decref(set->outputs);
    *set = (file_set){0};
}

bool check_not_input(const floret_scene *scene, const char *path, const char *except,
                     floret_error *err)
{
    if (except && is_same_file(path, except)) return true;
    for (size_t i = 0; floret_scene_file(scene, i); i++) {
        const char *input = floret_scene_file(scene, i);
        if (is_same_file(path, input)) return refuse_replacing(path, input, err);
    }
    return true;
}
