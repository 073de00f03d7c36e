#include "sys_process.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

extern char **environ;

int sys_process_start(const char *const *argv, FILE *input, FILE *output)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (input) posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    if (output) {
        posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, fileno(output), STDERR_FILENO);
    }
    pid_t id;
    int cause = posix_spawnp(&id, argv[0], &actions, NULL, (char *const *)argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (cause == 0) return id;
    errno = cause;
    return -1;
}

int sys_process_wait(int id)
{
    int status = 0;
    while (waitpid(id, &status, 0) < 0)
        if (errno != EINTR) return 1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

/* To kill(), an id of zero or less means a whole group of processes. */
static void send_signal(int id, int signal_number)
{
    if (id > 0) kill(id, signal_number);
}

void sys_process_interrupt(int id)
{
    send_signal(id, SIGINT);
}

void sys_process_kill(int id)
{
    send_signal(id, SIGKILL);
}

void sys_process_replace(char *const *argv)
{
    execvp(argv[0], argv);
}

long sys_own_process_id(void)
{
    return getpid();
}

void sys_sibling_program(const char *name, char *path, size_t size)
{
    ssize_t length = readlink("/proc/self/exe", path, size - 1);
    path[length > 0 ? length : 0] = '\0';
    char *slash = strrchr(path, '/');
    if (slash) snprintf(slash + 1, size - (size_t)(slash + 1 - path), "%s", name);
    if (!slash || access(path, X_OK) != 0) snprintf(path, size, "%s", name);
}

void sys_set_default_variable(const char *name, const char *value)
{
    setenv(name, value, 0);
}

void sys_keep_freed_memory(void)
{
#ifdef __GLIBC__
    /* Blocks of up to 32 MiB come from the heap, which keeps up to 256 MiB that are free. */
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}
