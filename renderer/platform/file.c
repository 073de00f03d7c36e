#include "platform/file.h"

#include "platform/encoding.h"
#include "platform/os.h"

#include <errno.h>
#include <stdlib.h>

bool file_read(const char *path, size_t max_bytes, text *contents, floret_error *err)
{
    FILE *stream = fopen(path, "rb");
    if (!stream) return REFUSE(err, "cannot read %s: %s", path, strerror(errno));
    char chunk[16384];
    size_t length;
    do {
        length = fread(chunk, 1, sizeof chunk, stream);
        text_append(contents, chunk, length);
    } while (length == sizeof chunk && contents->length <= max_bytes && !contents->failed);
    int cause = ferror(stream) ? errno : 0;
    fclose(stream);
    if (cause) return REFUSE(err, "cannot read %s: %s", path, strerror(cause));
    if (contents->length > max_bytes)
        return REFUSE(err, "%s is too large: the limit is %zu MiB", path, max_bytes >> 20);
    return !contents->failed || OUT_OF_MEMORY(err);
}

char *file_read_text(const char *path, size_t max_bytes, floret_error *err)
{
    text bytes = {0};
    char *decoded = NULL;
    if (file_read(path, max_bytes, &bytes, err)) {
        decoded = encoding_decode(text_string(&bytes), bytes.length, err);
        if (!decoded) error_prefix(err, "%s", path);
    }
    text_free(&bytes);
    return decoded;
}

bool file_write_failed(const char *name, floret_error *err)
{
    return FAIL(err, "cannot write %s: %s", name, strerror(errno ? errno : EIO));
}

bool file_flush(FILE *stream, const char *name, floret_error *err)
{
    if (fflush(stream) != 0 || ferror(stream)) return file_write_failed(name, err);
    return true;
}

struct floret_file {
    FILE *stream;    /* NULL once it is closed */
    char *name;      /* as the user gave it */
    char *temporary; /* the path under which it is written; NULL while it has none */
    char *target;    /* the path that it will replace; NULL for a device or a pipe */
    bool failed;     /* a write failed, or closing did */
};

floret_file *floret_file_create(const char *path, floret_error *err)
{
    floret_file *file = allocate(1, sizeof *file, err);
    if (!file) return NULL;
    file->name = duplicate(path, err);
    if (!file->name) goto fail;
    if (!path[0]) {
        error_set(err, FLORET_BAD_INPUT, "an output's name is empty");
        goto fail;
    }
    file->stream = os_open_replacement(path, &file->temporary, &file->target);
    if (file->stream) return file;
    /* A full disk is a failure of the machine. Any other cause means that the path is wrong. */
    bool disk_full = errno == ENOSPC || errno == EDQUOT;
    file_write_failed(path, err);
    if (err && !disk_full) err->status = FLORET_BAD_INPUT;
fail:
    floret_file_destroy(&file);
    return NULL;
}

char *floret_file_target(const char *path, floret_error *err)
{
    char *target = os_follow_links(path);
    if (!target) error_set(err, FLORET_BAD_INPUT, "cannot write %s: %s", path, strerror(errno));
    return target;
}

FILE *floret_file_stream(floret_file *file)
{
    return file->stream;
}

bool floret_file_close(floret_file *file, floret_error *err)
{
    if (file->stream) {
        file->failed = !os_close_replacement(file->stream, &file->temporary, file->target);
        file->stream = NULL;
    }
    return !file->failed || file_write_failed(file->name, err);
}

bool floret_file_commit(floret_file *file, floret_error *err)
{
    if (!floret_file_close(file, err)) return false;
    if (file->temporary && rename(file->temporary, file->target) != 0)
        return file_write_failed(file->name, err);
    free(file->temporary);
    file->temporary = NULL;
    return true;
}

void floret_file_destroy(floret_file **file)
{
    floret_file *f = *file;
    if (!f) return;
    if (f->stream) fclose(f->stream);
    if (f->temporary) remove(f->temporary);
    free(f->temporary);
    free(f->target);
    free(f->name);
    free(f);
    *file = NULL;
}
