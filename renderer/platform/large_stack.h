/* Running a function that recurses deeply, whatever stack the caller's thread has. */
#ifndef FLORET_PLATFORM_LARGE_STACK_H
#define FLORET_PLATFORM_LARGE_STACK_H

#include <stdbool.h>
#include <stddef.h>

/* Calls work(user) on a thread with a stack of this size, and waits for it. Only the pages that it
 * touches cost memory. False if the thread cannot start. */
bool run_with_stack(size_t stack_bytes, void *(*work)(void *user), void *user);

#endif
