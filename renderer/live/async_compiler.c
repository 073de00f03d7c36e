#include "live/async_compiler.h"

static cache_key list_key(const pass_list *list)
{
    cache_key key = {0};
    for (uint32_t i = 0; i < list->count; i++) {
        cache_key part = pass_key(list, &list->passes[i]);
        cache_key_add(&key, &part, sizeof part);
    }
    return key;
}

static void *compile_job(void *user)
{
    async_compiler *compiler = user;
    compiler->job_error.status = FLORET_OK;
    pipeline_pool_compile(&compiler->compiled, compiler->gpu, &compiler->job, &compiler->job_error);
    compiler->is_done = true;
    return NULL;
}

static void collect_job(async_compiler *compiler)
{
    os_thread_join(&compiler->thread);
    pipeline_pool_absorb(&compiler->ready, &compiler->compiled);
    if (compiler->job_error.status != FLORET_OK) {
        size_t place = compiler->failure_count++ % COUNT_OF(compiler->failures);
        compiler->failures[place].key = list_key(&compiler->job);
        compiler->failures[place].err = compiler->job_error;
    }
    formula_release(&compiler->job.formula.formula);
    compiler->is_done = false;
}

compile_state async_compiler_get(async_compiler *compiler, pass_list *list, bool may_start,
                                 floret_error *err)
{
    if (compiler->is_done) collect_job(compiler);
    if (pipeline_pool_find(&compiler->ready, list)) return COMPILE_READY;
    cache_key key = list_key(list);
    for (size_t i = 0; i < COUNT_OF(compiler->failures); i++) {
        if (!cache_keys_equal(key, compiler->failures[i].key)) continue;
        *err = compiler->failures[i].err;
        return COMPILE_FAILED;
    }
    if (!may_start || compiler->thread) return COMPILE_PENDING;

    /* The caller's scene may be gone before the thread is done. */
    compiler->job = *list;
    formula_retain(compiler->job.formula.formula);
    compiler->thread = os_thread_start(compile_job, compiler);
    if (!compiler->thread) compile_job(compiler);
    return COMPILE_PENDING;
}

void async_compiler_destroy(async_compiler *compiler)
{
    if (compiler->thread || compiler->is_done) collect_job(compiler);
    pipeline_pool_destroy(&compiler->ready);
}
