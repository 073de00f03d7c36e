/* A library that is preloaded to stand in for a full disk: no file may grow past 20 KiB. */
#include <stdbool.h>
#include <sys/resource.h>
#include <unistd.h>

static void limit_files(bool is_limited)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) != 0) return;
    limit.rlim_cur = is_limited ? 20 << 10 : limit.rlim_max;
    setrlimit(RLIMIT_FSIZE, &limit);
}

__attribute__((constructor)) static void shrink_disk(void)
{
    limit_files(true);
}

/* The lavapipe of Mesa 25 keeps its memory in a file, which it grows with this function. Under a
 * plain `ulimit -f` it would crash. */
int ftruncate64(int descriptor, off_t length)
{
    limit_files(false);
    int result = ftruncate(descriptor, length);
    limit_files(true);
    return result;
}
