#include "dump.h"

#include "console.h"
#include "errors.h"
#include "hash.h"
#include "json_output.h"
#include "paths.h"
#include "sys_files.h"
#include "sys_folders.h"

#include <string.h>

static const char list_name[] = "floret-dump.json";

typedef struct dump_path {
    char text[PATH_SIZE];
} dump_path;

static dump_path path_of(const dump_folder *dump, const char *name)
{
    dump_path path;
    snprintf(path.text, sizeof path.text, "%s/%s", dump->path, name);
    return path;
}

static bool is_taken(const char *path)
{
    sys_file_info info;
    return sys_link_describe(path, &info);
}

static bool refuse_stranger(const char *path, floret_error *err)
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

/* Files of passes that no longer run would mislead, so all the earlier ones go. */
static bool remove_earlier_dump(const dump_folder *dump, floret_error *err)
{
    dump_path list_path = path_of(dump, list_name);
    if (!is_taken(list_path.text)) return true;
    json_t *list =
        sys_file_is_regular(list_path.text) ? json_load_file(list_path.text, 0, NULL) : NULL;
    json_t *hashes = json_object_get(list, "floret_dump"), *hash;
    bool ok = json_is_object(hashes) || refuse_stranger(list_path.text, err);
    const char *name;
    json_object_foreach(hashes, name, hash)
    {
        dump_path path = path_of(dump, name);
        if (!strchr(name, '/') && is_unchanged(path.text, hash) &&
            file_set_check_output(dump->files, path.text, NULL))
            remove(path.text);
    }
    json_decref(list);
    return ok;
}

static bool write_whole(const char *path, const void *bytes, size_t length, floret_error *err)
{
    floret_file *file = floret_file_create(path, err);
    if (file) fwrite(bytes, 1, length, floret_file_stream(file));
    bool ok = file && floret_file_commit(file, err);
    floret_file_destroy(&file);
    return ok;
}

static bool write_list(const dump_folder *dump, floret_error *err)
{
    floret_file *file = floret_file_create(path_of(dump, list_name).text, err);
    if (!file) return false;
    bool ok =
        write_json(floret_file_stream(file), json_pack("{sO}", "floret_dump", dump->hashes), err);
    if (ok) ok = floret_file_commit(file, err);
    floret_file_destroy(&file);
    return ok;
}

bool dump_open(dump_folder *dump, const char *path, const file_set *files, floret_error *err)
{
    *dump = (dump_folder){.path = path, .files = files};
    if (!path) return true;
    enum { MAX_NAME_BYTES = 256 };
    if (!path[0] || strlen(path) + MAX_NAME_BYTES >= PATH_SIZE)
        return REFUSE(err, "--dump: the folder's name is empty, or too long");
    dump_path list_path = path_of(dump, list_name);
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
    dump_path path = path_of(dump, full_name);
    if (is_taken(path.text)) return refuse_stranger(path.text, err);
    /* The list comes first, so that an interrupted run leaves no file that it lacks. */
    json_object_set_new(dump->hashes, full_name,
                        json_string(hash_text_of(hash_bytes(bytes, length)).digits));
    return write_list(dump, err) && write_whole(path.text, bytes, length, err);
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
