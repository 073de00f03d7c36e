#include "passes/pipelines.h"

#include "passes/prelude.h"
#include "passes/user_shader.h"
#include "platform/os.h"

/* Returns the subgroup size to ask the driver for, or zero to leave the choice to it. */
static uint32_t required_subgroup_size(const pass_list *list, const pass *p)
{
    const floret_device *device = &list->gpu->device;
    bool has_choice = device->min_subgroup_size < device->max_subgroup_size;
    return has_choice && pass_has_formula(p) ? list->config.settings.subgroup_size : 0;
}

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
    uint32_t options[] = {with_statistics, list->config.is_dumped, required_subgroup_size(list, p)};
    cache_key_add(&key, options, sizeof options);
    if (!pass_has_formula(p)) return key;

    uint64_t user_code[] = {floret_shader_hash(p->schedule),
                            floret_shader_hash(pass_march(list, p))};
    cache_key_add(&key, user_code, sizeof user_code);
    const formula_variant *variant = &list->formula;
    cache_key_add(&key, &variant->key, sizeof variant->key);
    if (pass_has_constants(p)) {
        size_t count = variant->parameter_count;
        cache_key_add(&key, variant->is_constant, count * sizeof(bool));
        cache_key_add(&key, variant->values, count * sizeof variant->values[0]);
    }
    return key;
}

static bool check_schedule(const gpu_info *gpu, const char *name, spirv_reflection needs,
                           floret_error *err)
{
    const uint32_t *size = needs.threads, *max = gpu->max_workgroup_size;
    bool fits = (uint64_t)size[0] * size[1] * size[2] <= gpu->device.max_group_threads &&
                size[0] <= max[0] && size[1] <= max[1];
    if (!fits)
        return REFUSE(err, "%s has workgroups of %ux%ux%u threads, but this device's limit is %u",
                      name, size[0], size[1], size[2], gpu->device.max_group_threads);
    if (needs.shared_bytes > gpu->max_shared_bytes)
        return REFUSE(err, "%s needs %ju bytes of shared memory, but this device's limit is %zu",
                      name, (uintmax_t)needs.shared_bytes, gpu->max_shared_bytes);
    return true;
}

/* Refuses a shader that needs more than the device offers. A driver need not check that, and may
 * crash. */
static bool check_needs(const pass_list *list, const pass *p, spirv_reflection needs,
                        floret_error *err)
{
    const gpu_info *gpu = list->gpu;
    if (needs.doubles && !gpu->device.has_doubles)
        return REFUSE(err,
                      "%s uses doubles, which %s lacks; write real and real3, which are doubles "
                      "only where a view needs them and the device has them",
                      list->formula.formula->own.name, gpu->device.name);
    uint32_t offered = shader_is_fragment(p->shader) ? gpu->fragment_subgroup_operations
                                                     : gpu->subgroup_operations;
    if (needs.subgroup_operations & ~offered)
        return REFUSE(err, "your shader uses subgroup operations that %s lacks on this path",
                      gpu->device.name);
    if (p->schedule && !check_schedule(gpu, p->schedule->unit.name, needs, err)) return false;
    uint32_t threads = needs.threads[0] * needs.threads[1] * needs.threads[2];
    uint32_t lanes = required_subgroup_size(list, p);
    if (lanes && divide_up(threads, lanes) > gpu->max_workgroup_subgroups)
        return REFUSE(
            err,
            "subgroup-size: %u threads make too many subgroups of %u lanes; this device's "
            "limit is %u (maxComputeWorkgroupSubgroups)",
            threads, lanes, gpu->max_workgroup_subgroups);
    return true;
}

static gpu_pipeline *create_pipeline(const gpu_device *gpu, const pass_list *list, const pass *p,
                                     floret_error *err)
{
    gpu_pipeline_desc desc = {.name = p->name,
                              .binding_count = pass_binding_count(p),
                              .subgroup_size = required_subgroup_size(list, p),
                              .with_statistics = list->config.with_statistics && !p->is_unreported,
                              .with_assembly = list->config.is_dumped,
                              .attachment_format = p->attachment.format};
    for (uint32_t i = 0; i < desc.binding_count; i++)
        desc.bindings[i] = p->bindings[i].use;
    memcpy(desc.constants, p->constants, sizeof desc.constants);

    gpu_pipeline *pipeline = NULL;
    spirv code = {0}, cover = {0};
    if (!pass_compile(list, p, &code, err)) goto done;
    spirv_reflection needs;
    if (!spirv_reflect(&code, p->constants, GPU_MAX_CONSTANTS, &needs, err)) goto done;
    if (!check_needs(list, p, needs, err)) goto done;
    desc.threads = needs.threads[0] * needs.threads[1] * needs.threads[2];
    desc.shared_bytes = (size_t)needs.shared_bytes;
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

/* Replaces the least recently used entry. That pipeline has been idle for many frames, so nothing
 * in flight uses it. */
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

/* Starts as {0}. */
typedef struct compile_batch {
    compile_job jobs[MAX_PASSES];
    size_t count;
} compile_batch;

/* Returns the job that compiles the pass, or NULL if the batch is full. Two passes may share one,
 * as the reductions of the counts and of the histogram do. */
static compile_job *job_for(compile_batch *batch, const gpu_device *gpu, const pass_list *list,
                            const pass *p)
{
    cache_key key = pass_key(list, p);
    for (compile_job *job = batch->jobs; job < batch->jobs + batch->count; job++)
        if (cache_keys_equal(job->key, key)) return job;
    if (batch->count == COUNT_OF(batch->jobs)) return NULL;
    batch->jobs[batch->count] = (compile_job){.gpu = gpu, .list = list, .pass = p, .key = key};
    return &batch->jobs[batch->count++];
}

static bool run_batch(compile_batch *batch, pipeline_pool *pool, floret_error *err)
{
    if (batch->count == 0) return true;
    os_parallel_for(batch->count, run_compile_job, batch->jobs);
    bool ok = true;
    for (compile_job *job = batch->jobs; job < batch->jobs + batch->count; job++) {
        if (job->pipeline) add_to_pool(pool, job->key, job->pipeline);
        if (!job->pipeline && ok && err) *err = job->err;
        if (!job->pipeline) ok = false;
    }
    return ok;
}

bool pipeline_pool_compile(pipeline_pool *pool, const gpu_device *gpu, pass_list *list,
                           floret_error *err)
{
    compile_batch batch = {0};
    const compile_job *jobs[MAX_PASSES] = {0};
    for (uint32_t i = 0; i < list->count; i++)
        if (!list->passes[i].pipeline) jobs[i] = job_for(&batch, gpu, list, &list->passes[i]);
    bool ok = run_batch(&batch, pool, err);
    for (uint32_t i = 0; i < list->count; i++)
        if (jobs[i]) list->passes[i].pipeline = jobs[i]->pipeline;
    return ok;
}

void pipeline_pool_compile_ahead(pipeline_pool *pool, const gpu_device *gpu, pass_list *lists,
                                 size_t count, size_t cores)
{
    compile_batch batch = {0};
    for (pass_list *list = lists; list < lists + count; list++) {
        size_t before = batch.count;
        pipeline_pool_find(pool, list);
        for (const pass *p = list->passes; p < list->passes + list->count; p++)
            if (!p->pipeline && pass_has_formula(p)) job_for(&batch, gpu, list, p);
        if (batch.count <= cores) continue;
        batch.count = before;
        break;
    }
    run_batch(&batch, pool, NULL);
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
