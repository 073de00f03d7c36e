#include "render/tuning.h"

#include "passes/config.h"
#include "platform/cache.h"
#include "platform/os.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>

/* None of these can change a pixel. */
static const char *const tuned_names[] = {"layout", "order", "reduce-threads", "reduce-items"};

static char *tuning_path(const gpu_info *gpu)
{
    cache_key key = {0};
    cache_key_add_string(&key, gpu->device.name);
    cache_key_add_string(&key, gpu->device.driver);
    char name[64];
    snprintf(name, sizeof name, "tuning/%016" PRIx64 ".json", key.low);
    return os_user_path(OS_FOLDER_CONFIG, name);
}

floret_settings tuning_load(const gpu_info *gpu)
{
    const floret_settings none = FLORET_SETTINGS(.width = 0);
    floret_settings tuned = none;
    char *path = tuning_path(gpu);
    json_t *root = path ? json_load_file(path, 0, NULL) : NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(tuned_names); i++) {
        const char *value = json_string_value(json_object_get(root, tuned_names[i]));
        ok = value && floret_settings_set(&tuned, tuned_names[i], value, NULL);
    }
    json_decref(root);
    free(path);
    render_config trial;
    return ok && config_from_settings(gpu, NULL, &tuned, &trial, NULL) ? tuned : none;
}

static bool write_file(const char *path, const json_t *root, floret_error *err)
{
    os_make_parents(path);
    floret_file *file = floret_file_create(path, err);
    if (!file) return false;
    json_dumpf(root, floret_file_stream(file), JSON_INDENT(2));
    fputc('\n', floret_file_stream(file));
    bool ok = floret_file_commit(file, err);
    floret_file_destroy(&file);
    return ok;
}

bool tuning_store(const gpu_info *gpu, const floret_settings *settings, floret_error *err)
{
    floret_settings asked;
    copy_sized(&asked, sizeof asked, settings);
    asked.path = FLORET_PATH_AUTO;
    render_config resolved;
    if (!config_from_settings(gpu, &asked, &FLORET_SETTINGS(.width = 0), &resolved, err))
        return false;
    char *path = tuning_path(gpu);
    if (!path) return FAIL(err, "nowhere to keep the tuning: set HOME or XDG_CONFIG_HOME");

    json_t *root = json_pack("{ss ss}", "device", gpu->device.name, "driver", gpu->device.driver);
    bool ok = root != NULL;
    for (size_t i = 0; ok && i < COUNT_OF(tuned_names); i++) {
        char value[FLORET_VALUE_TEXT_SIZE];
        floret_settings_get(&resolved.settings, tuned_names[i], value, NULL);
        ok = json_object_set_new(root, tuned_names[i], json_string(value)) == 0;
    }
    ok = ok ? write_file(path, root, err) : OUT_OF_MEMORY(err);
    json_decref(root);
    free(path);
    return ok;
}
