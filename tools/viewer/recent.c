#include "recent.h"

#include "json_output.h"
#include "paths.h"
#include "sys_files.h"
#include "sys_folders.h"

enum { MAX_RECENT = 24 };

static bool find_list(char path[PATH_SIZE])
{
    char folder[PATH_SIZE / 2];
    if (!sys_state_folder(folder, sizeof folder)) return false;
    snprintf(path, PATH_SIZE, "%s/floret/recent.json", folder);
    return true;
}

json_t *read_recent(void)
{
    char path[PATH_SIZE];
    return find_list(path) && sys_file_is_regular(path) ? json_load_file(path, 0, NULL) : NULL;
}

void add_to_recent(const char *scene_name, bool is_builtin)
{
    char path[PATH_SIZE], absolute[PATH_SIZE];
    if (!is_builtin && !sys_absolute_path(scene_name, absolute, sizeof absolute)) return;
    /* This is NULL if the name is not UTF-8. */
    json_t *newest = json_string(is_builtin ? scene_name : absolute);
    if (!newest || !find_list(path)) {
        json_decref(newest);
        return;
    }
    json_t *old = read_recent(), *list = json_pack("[o]", newest);
    for (size_t i = 0; i < json_array_size(old) && json_array_size(list) < MAX_RECENT; i++)
        if (!json_equal(json_array_get(old, i), json_array_get(list, 0)))
            json_array_append(list, json_array_get(old, i));
    json_decref(old);
    sys_folder_create_parents(path);
    floret_error err;
    write_json_file(path, list, &err);
}
