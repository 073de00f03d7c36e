/* All that the programs need of the operating system to start other programs. */
#include "cli.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

int process_start(const char *const *argv, int input, int output, floret_error *err)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (input >= 0) posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    if (output >= 0) posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (output >= 0) posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    pid_t id;
    int cause = posix_spawnp(&id, argv[0], &actions, NULL, (char *const *)argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (cause) (void)FAIL(err, "cannot start %s: %s", argv[0], strerror(cause));
    return cause ? -1 : id;
}

int process_wait(int id)
{
    int status = 0;
    while (waitpid(id, &status, 0) < 0)
        if (errno != EINTR) return 1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

bool process_pipe(int ends[2], floret_error *err)
{
    if (pipe(ends) != 0) return FAIL(err, "cannot make a pipe: %s", strerror(errno));
    for (int i = 0; i < 2; i++)
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    return true;
}

void sibling_program(const char *name, char path[PATH_SIZE])
{
    ssize_t length = readlink("/proc/self/exe", path, PATH_SIZE / 2);
    path[length > 0 ? length : 0] = '\0';
    char *slash = strrchr(path, '/');
    if (slash) snprintf(slash + 1, PATH_SIZE / 4, "%s", name);
    if (!slash || access(path, X_OK) != 0) snprintf(path, PATH_SIZE, "%s", name);
}
