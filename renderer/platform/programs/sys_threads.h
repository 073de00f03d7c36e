/* Threads that run one function to its end. */
#ifndef FLORET_PLATFORM_SYS_THREADS_H
#define FLORET_PLATFORM_SYS_THREADS_H

typedef struct sys_thread sys_thread;

/* Calls work(user) on a new thread. Returns NULL with errno set if the thread cannot start. */
sys_thread *sys_thread_start(void (*work)(void *user), void *user);

/* Waits for the thread, frees it and clears the pointer, which may be NULL. All that the thread
 * wrote is then visible to the caller. */
void sys_thread_join(sys_thread **thread);

#endif
