#include "platform/large_stack.h"

#include <pthread.h>

bool run_with_stack(size_t stack_bytes, void *(*work)(void *user), void *user)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return false;
    pthread_t thread;
    int status = pthread_attr_setstacksize(&attributes, stack_bytes);
    if (status == 0) status = pthread_create(&thread, &attributes, work, user);
    pthread_attr_destroy(&attributes);
    if (status == 0) pthread_join(thread, NULL);
    return status == 0;
}
