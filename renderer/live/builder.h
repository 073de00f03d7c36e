/* Programs that are built in the background, one at a time, while frames go on. */
#ifndef FLORET_LIVE_BUILDER_H
#define FLORET_LIVE_BUILDER_H

#include "platform/os.h"
#include "render/program.h"

/* Starts as {0} but for `gpu`. */
typedef struct builder {
    const gpu_device *gpu;
    pipeline_pool ready;
    os_thread *thread;
    /* These belong to the thread until it is done. */
    recipe job;
    pipeline_pool built;
    floret_error job_error;
    atomic_bool is_done;
    cache_key job_key;

    cache_key failed[16]; /* the latest recipes that did not compile */
    size_t failures;
    floret_error failure;
} builder;

typedef enum readiness { PROGRAM_READY, PROGRAM_COMING, PROGRAM_FAILED } readiness;

/* Takes over the recipe. With `may_start`, starts to build a missing program unless another is
 * being built. */
readiness builder_get(builder *b, recipe *r, bool may_start, program *result);
void builder_destroy(builder *b);

#endif
