#include "disk.h"

#include "sys_files.h"

#include <stdio.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

bool name_exists(const char *path)
{
    sys_file_info info;
    return sys_link_describe(path, &info);
}

file_state read_file_state(const char *path)
{
    file_state state = {.exists = name_exists(path)};
    /* Reading a pipe would consume its contents, or block forever. */
    if (!sys_file_is_regular(path)) return state;
    FILE *stream = fopen(path, "rb");
    if (!stream) return state;
    char chunk[16384];
    size_t length;
    do {
        length = fread(chunk, 1, sizeof chunk, stream);
        state.hash = XXH64(chunk, length, state.hash);
    } while (length == sizeof chunk);
    state.is_read = !ferror(stream);
    fclose(stream);
    return state;
}

bool is_same_state(file_state a, file_state b)
{
    return a.exists == b.exists && a.is_read == b.is_read && a.hash == b.hash;
}
