/* After its first line, a manifest has one line for each file that was written: the hashes of its
 * name, its contents and its provenance, in hexadecimal. Lines are only added. One is added before
 * its file appears, and holds only for those contents, so a run may be killed at any point. */
#define _DEFAULT_SOURCE /* NOLINT: for flock */
#include "manifest.h"

#include "file_set.h"
#include "hash.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <unistd.h>

static const char first_line[] = "Floret manifest 1";

enum { HASH_DIGITS = 16, ENTRY_SIZE = 3 * (HASH_DIGITS + 1) };

typedef struct listing {
    char manifest[PATH_SIZE + 32]; /* its path */
    uint64_t name_hash;
} listing;

static bool find_listing(const char *path, listing *found, floret_error *err)
{
    file_location location;
    if (!locate_file(path, &location, err)) return false;
    snprintf(found->manifest, sizeof found->manifest, "%s.floret.manifest", location.folder);
    found->name_hash = hash_string(location.name, 0);
    return true;
}

static void format_entry(const listing *l, uint64_t contents_hash, uint64_t provenance_hash,
                         char entry[ENTRY_SIZE])
{
    snprintf(entry, ENTRY_SIZE, "%016" PRIx64 " %016" PRIx64 " %016" PRIx64, l->name_hash,
             contents_hash, provenance_hash);
}

/* Opens and locks a manifest. Returns -1 with errno set, which is EEXIST for a stranger's file. An
 * empty file counts as a manifest that another run has only just made. */
static int open_manifest(const char *path, int flags)
{
    int descriptor = open(path, flags | O_RDWR | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor < 0) return -1;
    flock(descriptor, LOCK_EX);
    char start[sizeof first_line] = "";
    ssize_t length = pread(descriptor, start, strlen(first_line), 0);
    if (length == 0 || strcmp(start, first_line) == 0) return descriptor;
    close(descriptor);
    errno = EEXIST;
    return -1;
}

bool manifest_check(const char *path, floret_error *err)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) return true;
    listing l;
    if (!find_listing(path, &l, err)) return false;
    int descriptor = open_manifest(l.manifest, 0);
    if (descriptor >= 0) close(descriptor);
    if (descriptor >= 0 || errno == ENOENT) return true;
    return REFUSE(err, "cannot record %.900s in %.900s: %s", path, l.manifest,
                  errno == EEXIST ? "that file is not Floret's; move it away" : strerror(errno));
}

static bool append_entry(const char *manifest, const char *entry)
{
    int descriptor = open_manifest(manifest, O_CREAT | O_APPEND);
    if (descriptor < 0) return false;
    bool is_new = lseek(descriptor, 0, SEEK_END) == 0;
    /* The newline goes first, so that a line that was cut short cannot spoil the next one. */
    bool ok = dprintf(descriptor, "%s\n%s", is_new ? first_line : "", entry) > 0;
    return close(descriptor) == 0 && ok;
}

bool manifest_add(const char *path, FILE *stream, uint64_t provenance_hash, floret_error *err)
{
    struct stat status;
    if (fstat(fileno(stream), &status) != 0 || !S_ISREG(status.st_mode)) return true;
    uint64_t contents_hash;
    if (fflush(stream) != 0 || !hash_file(fileno(stream), &contents_hash))
        return FAIL(err, "cannot write %s: %s", path, strerror(errno));
    listing l;
    if (!find_listing(path, &l, err)) return false;
    char entry[ENTRY_SIZE];
    format_entry(&l, contents_hash, provenance_hash, entry);
    if (append_entry(l.manifest, entry)) return true;
    return FAIL(err, "cannot write %.1900s: %s", l.manifest, strerror(errno));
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
    listing l;
    floret_error ignored;
    if (!find_listing(path, &l, &ignored)) return MANIFEST_DIFFERS;
    if (!known->folders) known->folders = json_object();
    if (!json_object_get(known->folders, l.manifest))
        json_object_set_new_nocheck(known->folders, l.manifest, read_entries(l.manifest));
    const json_t *entries = json_object_get(known->folders, l.manifest);

    uint64_t contents_hash = 0;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    bool was_read = descriptor >= 0 && hash_file(descriptor, &contents_hash);
    if (descriptor >= 0) close(descriptor);
    if (!entries || !was_read) return MANIFEST_DIFFERS;
    char entry[ENTRY_SIZE];
    format_entry(&l, contents_hash, provenance_hash, entry);
    if (json_object_get(entries, entry)) return MANIFEST_AGREES;
    return json_object_getn(entries, entry, HASH_DIGITS) ? MANIFEST_DIFFERS : MANIFEST_UNLISTED;
}

void manifests_destroy(manifests *known)
{
    json_decref(known->folders);
    known->folders = NULL;
}
