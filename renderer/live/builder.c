#include "live/builder.h"

static void *build(void *user)
{
    builder *b = user;
    program unused;
    b->job_error.status = FLORET_OK;
    pool_get_program(&b->built, b->gpu, b->job.passes, &unused, &b->job_error);
    b->is_done = true;
    return NULL;
}

static void collect(builder *b)
{
    os_thread_join(&b->thread);
    pool_absorb(&b->ready, b->gpu, &b->built);
    recipe_free(&b->job);
    b->is_done = false;
    if (b->job_error.status == FLORET_OK) return;
    b->failed[b->failures++ % COUNT_OF(b->failed)] = b->job_key;
    b->failure = b->job_error;
}

readiness builder_get(builder *b, recipe *r, bool may_start, program *result)
{
    if (b->is_done) collect(b);
    readiness state = PROGRAM_READY;
    if (!pool_find_program(&b->ready, r->passes, result)) {
        cache_key key =
            pipeline_key(&r->passes[r->passes[PASS_TRACE].source.entry ? PASS_TRACE : PASS_PROBE]);
        state = PROGRAM_COMING;
        for (size_t i = 0; i < COUNT_OF(b->failed); i++)
            if (cache_keys_equal(key, b->failed[i])) state = PROGRAM_FAILED;
        if (state == PROGRAM_COMING && may_start && !b->thread) {
            b->job = *r;
            *r = (recipe){0};
            b->job_key = key;
            for (size_t i = 0; i < PASS_COUNT; i++)
                if (result->passes[i].handle) b->job.passes[i].source.entry = NULL;
            b->thread = os_thread_start(build, b);
            if (!b->thread) build(b);
        }
    }
    recipe_free(r);
    return state;
}

void builder_destroy(builder *b)
{
    collect(b);
    pool_destroy(&b->ready, b->gpu);
}
