#include "sys_threads.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

struct sys_thread {
    pthread_t handle;
    void (*work)(void *user);
    void *user;
};

static void *run(void *argument)
{
    sys_thread *thread = argument;
    thread->work(thread->user);
    return NULL;
}

sys_thread *sys_thread_start(void (*work)(void *user), void *user)
{
    sys_thread *thread = malloc(sizeof *thread);
    if (!thread) return NULL;
    *thread = (sys_thread){.work = work, .user = user};
    int cause = pthread_create(&thread->handle, NULL, run, thread);
    if (cause == 0) return thread;
    free(thread);
    errno = cause;
    return NULL;
}

void sys_thread_join(sys_thread **thread)
{
    if (!*thread) return;
    pthread_join((*thread)->handle, NULL);
    free(*thread);
    *thread = NULL;
}
