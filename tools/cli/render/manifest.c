/* After its first line, a manifest has one line for each file that was written: the hashes of its
 * name, its contents and its provenance, in hexadecimal. Lines are only added. One is added before
 * its file appears, and holds only for those contents, so a run may be killed at any point. */
#include "manifest.h"

#include "errors.h"
#include "file_set.h"
#include "hash.h"
#include "paths.h"
#include "sys_files.h"
#include "sys_locks.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

static const char first_line[] = "Floret manifest 1";

enum { HASH_DIGITS = 16, ENTRY_SIZE = 3 * (HASH_DIGITS + 1) };

typedef struct manifest_key {
    char manifest[PATH_SIZE + 32]; /* the path of the manifest in the file's folder */
    uint64_t name_hash;
} manifest_key;

static bool find_key(const char *path, manifest_key *found, floret_error *err)
{
    file_location location;
    if (!locate_file(path, &location, err)) return false;
    snprintf(found->manifest, sizeof found->manifest, "%s.floret.manifest", location.folder);
    found->name_hash = hash_string(location.name, 0);
    return true;
}

static void format_entry(const manifest_key *key, uint64_t contents_hash, uint64_t provenance_hash,
                         char entry[ENTRY_SIZE])
{
    snprintf(entry, ENTRY_SIZE, "%016" PRIx64 " %016" PRIx64 " %016" PRIx64, key->name_hash,
             contents_hash, provenance_hash);
}

/* Opens and locks a manifest. Returns NULL with errno set, which is EEXIST for a file that is not a
 * manifest. An empty file counts as a manifest that another run has only just made. */
static FILE *open_manifest(const char *path, bool create)
{
    FILE *stream = sys_file_open_log(path, create);
    if (!stream) return NULL;
    sys_lock_file(stream);
    char start[sizeof first_line] = "";
    long length = sys_file_read_at(stream, 0, start, strlen(first_line));
    if (length == 0 || strcmp(start, first_line) == 0) return stream;
    fclose(stream);
    errno = EEXIST;
    return NULL;
}

bool manifest_check(const char *path, floret_error *err)
{
    if (sys_file_is_special(path)) return true;
    manifest_key key;
    if (!find_key(path, &key, err)) return false;
    FILE *stream = open_manifest(key.manifest, false);
    if (stream) {
        fclose(stream);
        return true;
    }
    if (errno == ENOENT) return true;
    return REFUSE(err, "cannot record %.900s in %.900s: %s", path, key.manifest,
                  errno == EEXIST ? "that file is not Floret's; move it away" : strerror(errno));
}

static bool append_entry(const char *manifest, const char *entry)
{
    FILE *stream = open_manifest(manifest, true);
    if (!stream) return false;
    char first_byte;
    bool is_new = sys_file_read_at(stream, 0, &first_byte, 1) == 0;
    /* The newline goes first, so that a line that was cut short cannot spoil the next one. */
    bool was_printed = fprintf(stream, "%s\n%s", is_new ? first_line : "", entry) > 0;
    bool was_closed = fclose(stream) == 0;
    return was_printed && was_closed;
}

bool manifest_add(const char *path, FILE *stream, uint64_t provenance_hash, floret_error *err)
{
    if (!sys_stream_is_regular(stream)) return true;
    uint64_t contents_hash;
    if (fflush(stream) != 0 || !hash_file(stream, &contents_hash))
        return FAIL(err, "cannot write %s: %s", path, strerror(errno));
    manifest_key key;
    if (!find_key(path, &key, err)) return false;
    char entry[ENTRY_SIZE];
    format_entry(&key, contents_hash, provenance_hash, entry);
    if (append_entry(key.manifest, entry)) return true;
    return FAIL(err, "cannot write %.1900s: %s", key.manifest, strerror(errno));
}

/* Returns a set that holds each entry, and each entry's first hash alone. */
static json_t *read_entries(const char *manifest)
{
    json_t *entries = json_object();
    FILE *stream = fopen(manifest, "r");
    char line[2 * ENTRY_SIZE];
    while (stream && fgets(line, sizeof line, stream)) {
        size_t length = strcspn(line, "\n");
        if (length < HASH_DIGITS) continue;
        json_object_setn_new_nocheck(entries, line, length, json_true());
        json_object_setn_new_nocheck(entries, line, HASH_DIGITS, json_true());
    }
    if (stream) fclose(stream);
    return entries;
}

manifest_answer manifest_ask(manifests *known, const char *path, uint64_t provenance_hash)
{
    manifest_key key;
    floret_error ignored;
    if (!find_key(path, &key, &ignored)) return MANIFEST_DIFFERS;
    if (!known->folders) known->folders = json_object();
    if (!json_object_get(known->folders, key.manifest))
        json_object_set_new_nocheck(known->folders, key.manifest, read_entries(key.manifest));
    const json_t *entries = json_object_get(known->folders, key.manifest);

    uint64_t contents_hash = 0;
    FILE *stream = fopen(path, "rb");
    bool was_read = stream && hash_file(stream, &contents_hash);
    if (stream) fclose(stream);
    if (!entries || !was_read) return MANIFEST_DIFFERS;
    char entry[ENTRY_SIZE];
    format_entry(&key, contents_hash, provenance_hash, entry);
    if (json_object_get(entries, entry)) return MANIFEST_AGREES;
    return json_object_getn(entries, entry, HASH_DIGITS) ? MANIFEST_DIFFERS : MANIFEST_UNLISTED;
}

void manifests_destroy(manifests *known)
{
    json_decref(known->folders);
    known->folders = NULL;
}
