/* From passes to pipelines, which are kept for the next frame that needs them. */
#ifndef FLORET_PASSES_PIPELINES_H
#define FLORET_PASSES_PIPELINES_H

#include "passes/pass.h"

enum { PIPELINES_KEPT = 256 };

/* Keeps the most recently used pipelines. Starts as {0}. One thread may use it at a time. A
 * pipeline that it hands out lasts until nearly PIPELINES_KEPT others have been used since, which
 * is many frames and far longer than any one image takes. */
typedef struct pipeline_pool {
    struct pooled_pipeline {
        cache_key key;
        gpu_pipeline *pipeline;
        uint64_t last_use;
    } entries[PIPELINES_KEPT];
    uint64_t clock; /* counts uses */
} pipeline_pool;

/* Returns a hash of all that goes into a pass's pipeline. Equal keys give equal pipelines on one
 * device. */
cache_key pass_key(const pass_list *list, const pass *p);

/* Gives each pass its pipeline if the pool has it, and otherwise NULL. Returns whether all have
 * one. */
bool pipeline_pool_find(pipeline_pool *pool, pass_list *list);

/* Compiles, on all cores, a pipeline for each pass that has none, and adds it to the pool. */
bool pipeline_pool_compile(pipeline_pool *pool, const gpu_device *gpu, pass_list *list,
                           floret_error *err);

/* Compiles in parallel for lists that may be needed soon, of which the likeliest comes first. It
 * takes only the passes with a formula, which are the slow ones. It stops at the first list for
 * which `cores` would not give each such pass a core, so that a wrong guess costs little time. It
 * ignores failures, which show again when the list is really needed. */
void pipeline_pool_compile_ahead(pipeline_pool *pool, const gpu_device *gpu, pass_list *lists,
                                 size_t count, size_t cores);

/* Gives each pass its pipeline, and compiles those that the pool lacks. */
bool pipeline_pool_get(pipeline_pool *pool, const gpu_device *gpu, pass_list *list,
                       floret_error *err);

/* Moves all pipelines from `other` to `pool`. */
void pipeline_pool_absorb(pipeline_pool *pool, pipeline_pool *other);

void pipeline_pool_destroy(pipeline_pool *pool);

#endif
