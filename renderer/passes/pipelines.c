#include "passes/pipelines.h"

#include "passes/prelude.h"
#include "platform/os.h"

cache_key pass_key(const pass_list *list, const pass *p)
{
    cache_key key = {0};
    cache_key_add_string(&key, p->shader);
    cache_key_add(&key, &p->switches, sizeof p->switches);
    cache_key_add(&key, p->constants, sizeof p->constants);
    for (uint32_t i = 0; i < pass_binding_count(p); i++) {
        cache_key_add_string(&key, p->bindings[i].name);
        cache_key_add(&key, &p->bindings[i].use, sizeof p->bindings[i].use);
    }
    bool with_statistics = list->config.with_statistics && !p->is_unreported;
    cache_key_add(&key, &with_statistics, sizeof with_statistics);
    if (!pass_has_formula(p)) return key;

    const formula_variant *variant = &list->formula;
    cache_key_add(&key, &variant->key, sizeof variant->key);
    if (pass_has_constants(p)) {
        size_t count = variant->formula->parameter_count;
        cache_key_add(&key, variant->is_constant, count * sizeof(bool));
        cache_key_add(&key, variant->values, count * sizeof variant->values[0]);
    }
    return key;
}

static gpu_pipeline *create_pipeline(const gpu_device *gpu, const pass_list *list, const pass *p,
                                     floret_error *err)
{
    gpu_pipeline_desc desc = {.name = p->name,
                              .binding_count = pass_binding_count(p),
                              .with_statistics = list->config.with_statistics && !p->is_unreported};
    for (uint32_t i = 0; i < desc.binding_count; i++)
        desc.bindings[i] = p->bindings[i].use;
    memcpy(desc.constants, p->constants, sizeof desc.constants);

    gpu_pipeline *pipeline = NULL;
    spirv code = {0}, cover = {0};
    if (!pass_compile(list, p, &code, err)) goto done;
    /* A driver need not check this, and SwiftShader crashes. */
    if (spirv_needs_doubles(&code) && !list->gpu->device.has_doubles) {
        error_set(err, FLORET_BAD_INPUT,
                  "%s uses doubles, which %s lacks; write real and real3, which are doubles only "
                  "where a view needs them and the device has them",
                  list->formula.formula->own.name, list->gpu->device.name);
        goto done;
    }
    if (shader_is_fragment(p->shader)) {
        if (!shader_compile(&(shader_source){.entry = "passes/cover.vert"}, &cover, err)) goto done;
        desc.vertex = (gpu_shader){.words = cover.words, .word_count = cover.word_count};
        desc.fragment = (gpu_shader){.words = code.words, .word_count = code.word_count};
    } else {
        desc.compute = (gpu_shader){.words = code.words, .word_count = code.word_count};
    }
    pipeline = gpu_pipeline_create(gpu, &desc, err);
done:
    spirv_free(&code);
    spirv_free(&cover);
    return pipeline;
}

/* The pipeline that makes room has been idle for many frames, so nothing in flight uses it. */
static void add_to_pool(pipeline_pool *pool, cache_key key, gpu_pipeline *pipeline)
{
    struct pooled_pipeline *oldest = pool->entries;
    for (size_t i = 1; i < PIPELINES_KEPT; i++)
        if (pool->entries[i].last_use < oldest->last_use) oldest = &pool->entries[i];
    gpu_pipeline_destroy(&oldest->pipeline);
    *oldest = (struct pooled_pipeline){.key = key, .pipeline = pipeline, .last_use = ++pool->clock};
}

static gpu_pipeline *find_in_pool(pipeline_pool *pool, cache_key key)
{
    for (struct pooled_pipeline *e = pool->entries; e < pool->entries + PIPELINES_KEPT; e++) {
        if (!e->pipeline || !cache_keys_equal(e->key, key)) continue;
        e->last_use = ++pool->clock;
        return e->pipeline;
    }
    return NULL;
}

bool pipeline_pool_find(pipeline_pool *pool, pass_list *list)
{
    bool has_all = true;
    for (pass *p = list->passes; p < list->passes + list->count; p++) {
        p->pipeline = find_in_pool(pool, pass_key(list, p));
        if (!p->pipeline) has_all = false;
    }
    return has_all;
}

typedef struct compile_job {
    const gpu_device *gpu;
    const pass_list *list;
    const pass *pass;
    cache_key key;
    gpu_pipeline *pipeline; /* NULL if it failed */
    floret_error err;
} compile_job;

static void run_compile_job(void *jobs, size_t index)
{
    compile_job *job = (compile_job *)jobs + index;
    job->pipeline = create_pipeline(job->gpu, job->list, job->pass, &job->err);
}

bool pipeline_pool_compile(pipeline_pool *pool, const gpu_device *gpu, pass_list *list,
                           floret_error *err)
{
    /* Two passes may have one pipeline, as the reductions of the counts and of the histogram do. */
    compile_job jobs[MAX_PASSES];
    size_t job_of_pass[MAX_PASSES] = {0}, count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const pass *p = &list->passes[i];
        if (p->pipeline) continue;
        cache_key key = pass_key(list, p);
        while (job_of_pass[i] < count && !cache_keys_equal(jobs[job_of_pass[i]].key, key))
            job_of_pass[i]++;
        if (job_of_pass[i] == count)
            jobs[count++] = (compile_job){.gpu = gpu, .list = list, .pass = p, .key = key};
    }
    if (count == 0) return true;
    os_parallel_for(count, run_compile_job, jobs);

    bool ok = true;
    for (compile_job *job = jobs; job < jobs + count; job++) {
        if (job->pipeline) add_to_pool(pool, job->key, job->pipeline);
        if (!job->pipeline && ok && err) *err = job->err;
        if (!job->pipeline) ok = false;
    }
    for (uint32_t i = 0; i < list->count; i++)
        if (!list->passes[i].pipeline) list->passes[i].pipeline = jobs[job_of_pass[i]].pipeline;
    return ok;
}

bool pipeline_pool_get(pipeline_pool *pool, const gpu_device *gpu, pass_list *list,
                       floret_error *err)
{
    return pipeline_pool_find(pool, list) || pipeline_pool_compile(pool, gpu, list, err);
}

void pipeline_pool_absorb(pipeline_pool *pool, pipeline_pool *other)
{
    for (struct pooled_pipeline *e = other->entries; e < other->entries + PIPELINES_KEPT; e++) {
        if (e->pipeline) add_to_pool(pool, e->key, e->pipeline);
        *e = (struct pooled_pipeline){0};
    }
}

void pipeline_pool_destroy(pipeline_pool *pool)
{
    for (size_t i = 0; i < PIPELINES_KEPT; i++)
        gpu_pipeline_destroy(&pool->entries[i].pipeline);
}
