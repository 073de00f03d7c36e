/* Pipelines that are compiled on a thread of their own, one list at a time, while frames go on. */
#ifndef FLORET_LIVE_ASYNC_COMPILER_H
#define FLORET_LIVE_ASYNC_COMPILER_H

#include "passes/pipelines.h"
#include "platform/os.h"

#include <stdatomic.h>

/* Starts as {0} but for `gpu`, and must not move. */
typedef struct async_compiler {
    const gpu_device *gpu;
    pipeline_pool ready;
    os_thread *thread; /* NULL while nothing is being compiled */
    /* The thread has these three to itself until it sets is_done. */
    pass_list job; /* its formula is retained */
    pipeline_pool compiled;
    floret_error job_error;
    atomic_bool is_done;

    /* The latest lists that did not compile, so that none is tried again. */
    struct compile_failure {
        cache_key key;
        floret_error err;
    } failures[16];
    size_t failure_count;
} async_compiler;

typedef enum compile_state { COMPILE_READY, COMPILE_PENDING, COMPILE_FAILED } compile_state;

/* Gives the list's passes their pipelines, and returns COMPILE_READY, if all have been compiled.
 * Otherwise, with `may_start`, it starts to compile them unless another list is being compiled; ask
 * again in a later frame. With COMPILE_FAILED, `err` says why. */
compile_state async_compiler_get(async_compiler *compiler, pass_list *list, bool may_start,
                                 floret_error *err);

/* Waits for the thread, and destroys all pipelines. */
void async_compiler_destroy(async_compiler *compiler);

#endif
