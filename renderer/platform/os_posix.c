#define _GNU_SOURCE /* NOLINT: for O_TMPFILE and sched_getaffinity */
#include "platform/os.h"

#include "base/array.h"
#include "base/text.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

double os_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

void os_sleep_ms(unsigned ms)
{
    nanosleep(&(struct timespec){.tv_sec = ms / 1000, .tv_nsec = ms % 1000 * 1000000L}, NULL);
}

os_library *os_library_load(const char *name, const char **reason)
{
    os_library *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (!library) *reason = dlerror();
    return library;
}

os_function os_library_function(os_library *library, const char *name)
{
    /* ISO C has no cast from an object's address to a function's. POSIX makes them alike. */
    void *address = dlsym(library, name);
    os_function function;
    memcpy(&function, &address, sizeof function);
    return function;
}

/* Switches only the calling thread to the C locale, and returns the locale to restore. */
static locale_t enter_c_locale(void)
{
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return c_locale ? uselocale(c_locale) : (locale_t)0;
}

static void leave_c_locale(locale_t previous)
{
    if (previous) freelocale(uselocale(previous));
}

double os_parse_double(const char *string, char **end)
{
    locale_t previous = enter_c_locale();
    double number = strtod(string, end);
    leave_c_locale(previous);
    return number;
}

void os_format_double(char *buffer, size_t size, int precision, double number)
{
    locale_t previous = enter_c_locale();
    snprintf(buffer, size, "%.*g", precision, number);
    leave_c_locale(previous);
}

struct os_thread {
    pthread_t handle;
};

os_thread *os_thread_start_with_stack(size_t stack_bytes, void *(*work)(void *user), void *user)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return NULL;
    os_thread *thread = malloc(sizeof *thread);
    int status = thread ? 0 : ENOMEM;
    if (status == 0 && stack_bytes > 0)
        status = pthread_attr_setstacksize(&attributes, stack_bytes);
    if (status == 0) status = pthread_create(&thread->handle, &attributes, work, user);
    pthread_attr_destroy(&attributes);
    if (status == 0) return thread;
    free(thread);
    return NULL;
}

os_thread *os_thread_start(void *(*work)(void *user), void *user)
{
    return os_thread_start_with_stack(0, work, user);
}

void os_thread_join(os_thread **thread)
{
    if (*thread) pthread_join((*thread)->handle, NULL);
    free(*thread);
    *thread = NULL;
}

size_t os_core_count(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return (size_t)CPU_COUNT(&allowed);
#endif
    /* The system has no affinity masks, or more cores than a cpu_set_t holds. */
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return (size_t)MAX(online, 1);
}

typedef struct work_queue {
    void (*work)(void *user, size_t index);
    void *user;
    size_t count;
    atomic_size_t next; /* the first index that no thread has taken */
} work_queue;

static void *drain_queue(void *argument)
{
    work_queue *queue = argument;
    for (size_t i = queue->next++; i < queue->count; i = queue->next++)
        queue->work(queue->user, i);
    return NULL;
}

void os_parallel_for(size_t count, void (*work)(void *user, size_t index), void *user)
{
    enum { MAX_THREADS = 64 };
    size_t cores = os_core_count();
    size_t thread_count = MIN(count, MIN(cores, MAX_THREADS));
    work_queue queue = {.work = work, .user = user, .count = count};
    /* The caller is thread 0. A thread that cannot start only leaves more work for the others. */
    os_thread *threads[MAX_THREADS] = {0};
    for (size_t i = 1; i < thread_count; i++)
        threads[i] = os_thread_start(drain_queue, &queue);
    drain_queue(&queue);
    for (size_t i = 1; i < thread_count; i++)
        os_thread_join(&threads[i]);
}

char *os_user_path(os_folder folder, const char *name)
{
    static const struct {
        const char *variable, *under_home;
    } folders[] = {
        [OS_FOLDER_CACHE] = {"XDG_CACHE_HOME", ".cache"},
        [OS_FOLDER_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
    };
    const char *chosen = getenv(folders[folder].variable), *home = getenv("HOME");
    text path = {0};
    if (chosen && chosen[0] == '/')
        text_printf(&path, "%s/floret/%s", chosen, name);
    else if (home && home[0])
        text_printf(&path, "%s/%s/floret/%s", home, folders[folder].under_home, name);
    else
        return NULL;
    return text_take(&path, NULL);
}

char *os_data_folder(const char *variable, const char *name)
{
    const char *chosen = getenv(variable), *parents = getenv("XDG_DATA_DIRS");
    if (chosen && chosen[0]) return os_real_path(chosen);
    if (!parents || !parents[0]) parents = "/usr/local/share:/usr/share";
    char *found = NULL;
    while (!found && *parents) {
        size_t length = strcspn(parents, ":");
        text path = {0};
        text_printf(&path, "%.*s/%s", (int)length, parents, name);
        found = os_real_path(text_string(&path));
        text_free(&path);
        parents += length + (parents[length] == ':');
    }
    return found;
}

char *os_real_path(const char *path)
{
    return realpath(path, NULL);
}

/* Gives `name`, which points to the last part of `path`, the letter case of a file in its
 * folder. */
static void match_case(char *path, char *name)
{
    char first = *name;
    *name = '\0';
    DIR *listing = opendir(name == path ? "." : path);
    *name = first;
    if (!listing) return;
    for (struct dirent *found = readdir(listing); found; found = readdir(listing))
        if (equal_ignoring_case(found->d_name, name)) memcpy(name, found->d_name, strlen(name));
    closedir(listing);
}

bool os_match_file(char *path)
{
    struct stat status;
    for (char *name = path + strspn(path, "/"); *name; name += strspn(name, "/")) {
        char *end = name + strcspn(name, "/"), kept = *end;
        *end = '\0';
        if (stat(path, &status) != 0) match_case(path, name);
        *end = kept;
        name = end;
    }
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void os_list_subfolders(const char *folder, name_list *paths)
{
    DIR *listing = opendir(folder);
    if (!listing) return;
    size_t first = paths->count;
    for (struct dirent *found = readdir(listing); found; found = readdir(listing)) {
        struct stat status;
        if (found->d_name[0] == '.' ||
            fstatat(dirfd(listing), found->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
            !S_ISDIR(status.st_mode))
            continue;
        text joined = {0};
        text_printf(&joined, "%s/%s", folder, found->d_name);
        char *path = text_take(&joined, NULL);
        if (path) ARRAY_PUSH(paths, path);
        if (paths->failed) free(path);
    }
    closedir(listing);
    if (paths->count > first)
        qsort(paths->items + first, paths->count - first, sizeof *paths->items, compare_names);
}

void os_make_parents(const char *path)
{
    char *copy = duplicate(path, NULL);
    if (!copy) return;
    for (char *slash = strchr(copy, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(copy, 0700);
        *slash = '/';
    }
    free(copy);
}

typedef struct folder_entry {
    char name[256];
    time_t last_read;
    size_t bytes;
} folder_entry;

static int newest_first(const void *a, const void *b)
{
    time_t first = ((const folder_entry *)a)->last_read;
    time_t second = ((const folder_entry *)b)->last_read;
    return (first < second) - (first > second);
}

void os_trim_folder(const char *folder, size_t max_bytes)
{
    DIR *listing = opendir(folder);
    if (!listing) return;
    ARRAY_OF(folder_entry) entries = {0};
    for (struct dirent *found = readdir(listing); found; found = readdir(listing)) {
        struct stat status;
        if (fstatat(dirfd(listing), found->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
            !S_ISREG(status.st_mode))
            continue;
        folder_entry entry = {.last_read = status.st_atime, .bytes = (size_t)status.st_size};
        snprintf(entry.name, sizeof entry.name, "%s", found->d_name);
        ARRAY_PUSH(&entries, entry);
    }
    ARRAY_SORT(&entries, newest_first);
    size_t total_bytes = 0;
    for (size_t i = 0; i < entries.count; i++) {
        total_bytes += entries.items[i].bytes;
        if (total_bytes > max_bytes) unlinkat(dirfd(listing), entries.items[i].name, 0);
    }
    ARRAY_FREE(&entries);
    closedir(listing);
}

void os_truncate(FILE *stream, long length)
{
    clearerr(stream);
    fseek(stream, length, SEEK_SET);
    /* A failure is harmless to a checkpoint, because the bytes that stay fail their checksum. */
    if (ftruncate(fileno(stream), length) != 0) return;
}

double os_free_bytes(FILE *stream)
{
    struct stat file;
    struct statvfs disk;
    if (fstat(fileno(stream), &file) != 0 || !S_ISREG(file.st_mode)) return INFINITY;
    /* Some network file systems give zeros for all. */
    if (fstatvfs(fileno(stream), &disk) != 0 || disk.f_blocks == 0) return INFINITY;
    return (double)disk.f_bfree * (double)disk.f_frsize;
}

/* Returns the length of the path's folder with its last slash, or zero if it has none. */
static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

char *os_follow_links(const char *path)
{
    enum { MAX_LINKS = 40 }; /* as many as Linux follows */
    char *current = duplicate(path, NULL);
    for (int i = 0; current && i < MAX_LINKS; i++) {
        char link[PATH_MAX];
        ssize_t length = readlink(current, link, sizeof link);
        if (length <= 0) return current;
        /* A relative link starts from the folder that holds it. */
        int kept = link[0] == '/' ? 0 : folder_length(current);
        text next = {0};
        text_printf(&next, "%.*s%.*s", kept, current, (int)length, link);
        free(current);
        current = text_take(&next, NULL);
    }
    int cause = current ? ELOOP : ENOMEM;
    free(current);
    errno = cause;
    return NULL;
}

FILE *os_open_locked(const char *path, bool create)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        errno = EEXIST;
        return NULL;
    }
    FILE *stream = fopen(path, create ? "w+bxe" : "r+be");
    if (!stream) return NULL;
    /* Any other failure means that the file system has no locks, which must not stop the work. */
    if (flock(fileno(stream), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        fclose(stream);
        errno = EWOULDBLOCK;
        return NULL;
    }
    return stream;
}

/* Creates a file with no name in the target's folder. Returns its descriptor, or -1 if the system
 * cannot, or lacks the /proc through which link_unnamed would name it. */
static int create_unnamed(const char *target)
{
    int descriptor = -1;
#ifdef O_TMPFILE
    text folder = {0};
    text_printf(&folder, "%.*s.", folder_length(target), target);
    if (access("/proc/self/fd", X_OK) == 0)
        descriptor = open(text_string(&folder), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    text_free(&folder);
#endif
    return descriptor;
}

/* Gives such a file a name. Returns its descriptor, or -1. */
static int link_unnamed(int unnamed, const char *name)
{
    char link[40];
    snprintf(link, sizeof link, "/proc/self/fd/%d", unnamed);
    return linkat(AT_FDCWD, link, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0 ? unnamed : -1;
}

/* Finds a free name in the target's folder, and stores it in *temporary. The file `unnamed` gets
 * that name or, if it is -1, a new file does. Returns the file's descriptor, or -1. The name does
 * not include the target's, which may already be as long as the file system allows. */
static int create_temporary(const char *target, int unnamed, char **temporary)
{
    for (unsigned attempt = 0;; attempt++) {
        text name = {0};
        text_printf(&name, "%.*s.floret-%ld-%u.part", folder_length(target), target, (long)getpid(),
                    attempt);
        *temporary = text_take(&name, NULL);
        if (!*temporary) return -1;
        int descriptor = unnamed >= 0
                             ? link_unnamed(unnamed, *temporary)
                             : open(*temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0) return descriptor;
        int cause = errno;
        free(*temporary);
        *temporary = NULL;
        errno = cause;
        if (cause != EEXIST) return -1;
    }
}

FILE *os_open_replacement(const char *path, char **temporary, char **target)
{
    *temporary = *target = NULL;
    struct stat existing;
    bool exists = stat(path, &existing) == 0;
    if (!exists && errno != ENOENT) return NULL;
    if (exists && !S_ISREG(existing.st_mode)) return fopen(path, "wb");
    /* These name a descriptor that the shell has opened, perhaps to append to a log. */
    if (strncmp(path, "/dev/std", 8) == 0 || strncmp(path, "/dev/fd/", 8) == 0)
        return fopen(path, "a+b");
    if (exists && access(path, W_OK) != 0) return NULL;

    /* A link stays a link: the file that it points to is replaced. */
    *target = os_follow_links(path);
    if (!*target) return NULL;
    int descriptor = create_unnamed(*target);
    if (descriptor < 0) descriptor = create_temporary(*target, -1, temporary);
    if (descriptor < 0) return NULL;
    if (exists) fchmod(descriptor, existing.st_mode & 0777);
    FILE *stream = fdopen(descriptor, "w+b");
    if (!stream) close(descriptor);
    return stream;
}

bool os_close_replacement(FILE *stream, char **temporary, const char *target)
{
    bool ok = fflush(stream) == 0 && !ferror(stream);
    bool is_unnamed = target && !*temporary;
    if (ok && is_unnamed) ok = create_temporary(target, fileno(stream), temporary) >= 0;
    int cause = errno;
    if (fclose(stream) != 0) return false;
    errno = cause;
    return ok;
}
