#include "dump.h"

#include "console.h"
#include "errors.h"
#include "hash.h"
#include "json_output.h"
#include "outputs.h"
#include "paths.h"
#include "sys_files.h"
#include "sys_folders.h"

#include <string.h>

static const char list_name[] = "floret-dump.json";

static file_name path_of(const dump_folder *dump, const char *name)
{
    file_name path;
    snprintf(path.text, sizeof path.text, "%s/%s", dump->path, name);
    return path;
}

static bool is_taken(const char *path)
{
    sys_file_info info;
    return sys_link_describe(path, &info);
}

static bool refuse_foreign_file(const char *path, floret_error *err)
{
    return REFUSE(
        err, "--dump: %.1000s is not as an earlier dump left it; move it, or name another folder",
        path);
}

static bool is_unchanged(const char *path, const json_t *listed_hash)
{
    sys_file_info info;
    FILE *stream = sys_link_describe(path, &info) && info.is_regular ? fopen(path, "rb") : NULL;
    if (!stream) return false;
    uint64_t hash;
    bool is_read = hash_file(stream, &hash);
    fclose(stream);
    return is_read && json_is_string(listed_hash) &&
           strcmp(hash_text_of(hash).digits, json_string_value(listed_hash)) == 0;
}

/* Removes every file of the earlier dump, because those of passes that no longer run would mislead.
 * A file that the user has changed, or that this run reads, stays. */
static bool remove_earlier_dump(const dump_folder *dump, floret_error *err)
{
    file_name list_path = path_of(dump, list_name);
    if (!is_taken(list_path.text)) return true;
    json_t *list =
        sys_file_is_regular(list_path.text) ? json_load_file(list_path.text, 0, NULL) : NULL;
    json_t *hashes = json_object_get(list, "floret_dump"), *hash;
    bool ok = json_is_object(hashes) || refuse_foreign_file(list_path.text, err);
    const char *name;
    json_object_foreach(hashes, name, hash)
    {
        file_name path = path_of(dump, name);
        if (strchr(name, '/') || !is_unchanged(path.text, hash)) continue;
        floret_error ignored;
        bool is_input = !file_set_check_output(dump->files, path.text, &ignored);
        if (!is_input) remove(path.text);
    }
    json_decref(list);
    return ok;
}

static bool write_list(const dump_folder *dump, floret_error *err)
{
    json_t *list = json_pack("{sO}", "floret_dump", dump->hashes);
    return write_json_file(path_of(dump, list_name).text, list, err);
}

bool dump_open(dump_folder *dump, const char *path, const file_set *files, floret_error *err)
{
    *dump = (dump_folder){.path = path, .files = files};
    if (!path) return true;
    enum { MAX_NAME_BYTES = 256 };
    if (!path[0] || strlen(path) + MAX_NAME_BYTES >= PATH_SIZE)
        return REFUSE(err, "--dump: the folder's name is empty, or too long");
    file_name list_path = path_of(dump, list_name);
    sys_folder_create_parents(list_path.text);
    file_location location;
    return locate_file(list_path.text, &location, err);
}

bool dump_write(dump_folder *dump, const char *prefix, const char *name, const void *bytes,
                size_t length, floret_error *err)
{
    if (!dump->hashes) {
        if (!remove_earlier_dump(dump, err)) return false;
        dump->hashes = json_object();
    }
    char full_name[256];
    snprintf(full_name, sizeof full_name, "%s%s", prefix, name);
    file_name path = path_of(dump, full_name);
    if (!file_set_check_output(dump->files, path.text, err)) return false;
    if (is_taken(path.text)) return refuse_foreign_file(path.text, err);
    /* The list is written first, so that an interrupted run leaves no unlisted file. */
    json_object_set_new(dump->hashes, full_name,
                        json_string(hash_text_of(hash_bytes(bytes, length)).digits));
    if (!write_list(dump, err)) return false;
    return write_whole_file(path.text, bytes, length, err);
}

void dump_report(const dump_folder *dump)
{
    if (json_object_size(dump->hashes) == 0) return;
    bool has_assembly = false;
    const char *name;
    json_t *hash;
    json_object_foreach(dump->hashes, name, hash)
    {
        has_assembly |= has_ending(name, ".txt");
    }
    print_escaped(stderr, "wrote %zu shader files to %s%s\n", json_object_size(dump->hashes),
                  dump->path, has_assembly ? "" : "; this driver gives no assembly");
}

void dump_close(dump_folder *dump)
{
    json_decref(dump->hashes);
    dump->hashes = NULL;
}
