#include "formula/scope.h"

#include "base/assets.h"
#include "platform/file.h"
#include "platform/os.h"

#include <jansson.h>
#include <stdlib.h>

const char *path_file_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *reference_file_part(const char *name)
{
    for (const char *at = name; *at; at++)
        if (*at == '/' || *at == '\\') name = at + 1;
    return name;
}

bool name_is_utf8(const char *name)
{
    json_t *string = json_string(name); /* which refuses any other encoding */
    bool is_utf8 = string != NULL;
    json_decref(string);
    return is_utf8;
}

/* Returns `name` within the folder, for the caller to free. An absolute name ignores the folder. */
static char *join(const char *folder, size_t folder_length, const char *name)
{
    text path = {0};
    if (name[0] != '/' && folder_length > 0) {
        text_append(&path, folder, folder_length);
        if (folder[folder_length - 1] != '/') text_append(&path, "/", 1);
    }
    for (const char *at = name; *at; at++)
        text_append(&path, *at == '\\' ? "/" : at, 1);
    return text_take(&path, NULL);
}

char *path_beside(const char *file, const char *name)
{
    return join(file, (size_t)(path_file_part(file) - file), name);
}

/* Returns `path` relative to `folder` for the caller to free, or NULL if it lies outside. Links are
 * resolved first, so that a link inside the folder cannot lead out of it. */
static char *relative_path(const char *folder, const char *path)
{
    char *top = folder ? os_real_path(folder) : NULL, *whole = os_real_path(path), *relative = NULL;
    size_t length = top && strcmp(top, "/") != 0 ? strlen(top) : 0;
    if (top && whole && strncmp(whole, top, length) == 0 && whole[length] == '/')
        relative = duplicate(whole + length + 1, NULL);
    free(top);
    free(whole);
    return relative;
}

char *path_beneath(const char *file, const char *path)
{
    char *folder = path_beside(file, "."), *relative = relative_path(folder, path);
    free(folder);
    return relative;
}

static bool may_read(const file_scope *scope, const char *path)
{
    char *relative = path_beneath(scope->path, path);
    for (const char *const *folder = scope->include_paths; !relative && folder && *folder; folder++)
        relative = relative_path(*folder, path);
    bool is_within = relative != NULL;
    free(relative);
    return is_within || scope->anywhere;
}

static bool exists(const file_scope *scope, char *path)
{
    if (!path) return false;
    return scope->is_builtin ? asset_find("scenes/", path, "") != NULL : os_match_file(path);
}

char *scope_find(const file_scope *scope, const char *from, const char *name, floret_error *err)
{
    char *path = path_beside(from, name);
    const char *const *folder = scope->include_paths;
    while (!exists(scope, path)) {
        free(path);
        if (!folder || !*folder) {
            error_set(err, FLORET_BAD_INPUT,
                      "cannot find the file \"%.300s\" beside %s; name its folder with -I", name,
                      from);
            return NULL;
        }
        path = join(*folder, strlen(*folder), name);
        folder++;
    }
    if (scope->is_builtin || may_read(scope, path)) return path;
    error_set(err, FLORET_BAD_INPUT,
              "\"%.300s\" lies outside the folder of %s; if you trust the scene, name that other "
              "folder with -I",
              name, scope->path);
    free(path);
    return NULL;
}

char *scope_find_in_subfolders(const file_scope *scope, const char *name)
{
    /* A scene may lie in the user's home, with a great deal beneath it. */
    enum { MAX_FOLDERS = 1000 };
    if (scope->is_builtin) return NULL;
    name_list folders = {0};
    char *top = path_beside(scope->path, "."), *found = NULL;
    if (top) os_list_subfolders(top, &folders);
    for (size_t i = 0; !found && i < MIN(folders.count, MAX_FOLDERS); i++) {
        found = join(folders.items[i], strlen(folders.items[i]), name);
        if (exists(scope, found) && may_read(scope, found)) break;
        free(found);
        found = NULL;
        if (folders.count < MAX_FOLDERS) os_list_subfolders(folders.items[i], &folders);
    }
    for (size_t i = 0; i < folders.count; i++)
        free(folders.items[i]);
    ARRAY_FREE(&folders);
    free(top);
    return found;
}

bool path_is_same(const char *a, const char *b)
{
    char *real_a = os_real_path(a), *real_b = os_real_path(b);
    bool is_same = real_a && real_b && strcmp(real_a, real_b) == 0;
    free(real_a);
    free(real_b);
    return is_same;
}

/* Whether a scene file at `scene_path` can hold `name`, and finds `path` by it. */
static bool leads_to(const char *scene_path, const char *name, const char *path)
{
    if (!name_is_utf8(name)) return false;
    char *found = scope_find(&(file_scope){.path = scene_path}, scene_path, name, NULL);
    bool leads_there = found && path_is_same(found, path);
    free(found);
    return leads_there;
}

char *scope_name_for(const char *scene_path, const char *path, const char *preferred)
{
    if (preferred && leads_to(scene_path, preferred, path)) return duplicate(preferred, NULL);
    char *relative = path_beneath(scene_path, path);
    if (relative && leads_to(scene_path, relative, path)) return relative;
    free(relative);
    return NULL;
}

char *scope_read_text(const file_scope *scope, const char *path, size_t max_bytes,
                      floret_error *err)
{
    const char *builtin = scope->is_builtin ? asset_find("scenes/", path, "") : NULL;
    return builtin ? duplicate(builtin, err) : file_read_text(path, max_bytes, err);
}
