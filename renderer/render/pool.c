/* Building a program's pipelines, and keeping them for the next frame. */
#include "platform/os.h"
#include "render/program.h"

static struct pooled_pipeline *find(pipeline_pool *pool, cache_key key)
{
    for (size_t i = 0; i < PIPELINES_KEPT; i++)
        if (pool->entries[i].pipeline.handle && cache_keys_equal(pool->entries[i].key, key))
            return &pool->entries[i];
    return NULL;
}

/* The pipeline that goes has been idle for many programs, so nothing in flight uses it. */
static void add(pipeline_pool *pool, const gpu_device *gpu, cache_key key, gpu_pipeline pipeline)
{
    struct pooled_pipeline *oldest = pool->entries;
    for (size_t i = 1; i < PIPELINES_KEPT; i++)
        if (pool->entries[i].last_use < oldest->last_use) oldest = &pool->entries[i];
    gpu_pipeline_destroy(gpu, &oldest->pipeline);
    *oldest = (struct pooled_pipeline){key, pipeline, ++pool->clock};
}

typedef struct build {
    const gpu_device *gpu;
    const pipeline_desc *desc;
    gpu_pipeline *pipeline;
    floret_error err;
    bool ok;
} build;

static void run_build(void *builds, size_t index)
{
    build *b = (build *)builds + index;
    b->ok = gpu_pipeline_create(b->gpu, b->desc, b->pipeline, &b->err);
}

bool pool_find_program(pipeline_pool *pool, const pipeline_desc passes[PASS_COUNT], program *result)
{
    *result = (program){0};
    bool is_whole = true;
    for (size_t i = 0; i < PASS_COUNT; i++) {
        if (!passes[i].source.entry) continue;
        struct pooled_pipeline *found = find(pool, pipeline_key(&passes[i]));
        is_whole &= found != NULL;
        if (!found) continue;
        found->last_use = ++pool->clock;
        result->passes[i] = found->pipeline;
    }
    return is_whole;
}

void pool_absorb(pipeline_pool *pool, const gpu_device *gpu, pipeline_pool *other)
{
    for (struct pooled_pipeline *e = other->entries; e < other->entries + PIPELINES_KEPT; e++) {
        if (e->pipeline.handle) add(pool, gpu, e->key, e->pipeline);
        *e = (struct pooled_pipeline){0};
    }
}

bool pool_get_program(pipeline_pool *pool, const gpu_device *gpu,
                      const pipeline_desc passes[PASS_COUNT], program *result, floret_error *err)
{
    pool_find_program(pool, passes, result);
    build builds[PASS_COUNT];
    size_t missing = 0;
    for (size_t i = 0; i < PASS_COUNT; i++)
        if (passes[i].source.entry && !result->passes[i].handle)
            builds[missing++] = (build){gpu, &passes[i], &result->passes[i], {0}, false};
    if (missing) os_parallel_for(missing, run_build, builds);
    result->is_fresh = missing > 0;
    bool ok = true;
    for (size_t i = 0; i < missing; i++) {
        if (builds[i].ok) add(pool, gpu, pipeline_key(builds[i].desc), *builds[i].pipeline);
        if (!builds[i].ok && ok && err) *err = builds[i].err;
        ok &= builds[i].ok;
    }
    return ok;
}

void pool_destroy(pipeline_pool *pool, const gpu_device *gpu)
{
    for (size_t i = 0; i < PIPELINES_KEPT; i++)
        gpu_pipeline_destroy(gpu, &pool->entries[i].pipeline);
}
