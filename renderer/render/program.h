/* The pipelines that a frame needs: formula plus tracer, compiled for a plan. */
#ifndef FLORET_RENDER_PROGRAM_H
#define FLORET_RENDER_PROGRAM_H

#include "gpu/pipeline.h"
#include "passes/uniforms.h"
#include "render/plan.h"

typedef enum pass_id {
    PASS_CONE,
    PASS_TRACE,
    PASS_CEILING,
    PASS_REDUCE,
    PASS_CLASSIFY, /* this and the next two are `adaptive` */
    PASS_APPEND,
    PASS_LISTED,
    PASS_HISTOGRAM,
    PASS_METER,
    PASS_PROBE,
    PASS_COUNT,
} pass_id;

enum { CONE_GROUP_SIDE = 8, CEILING_THREADS = 128, PIPELINES_KEPT = 256 };

typedef struct program_variant {
    bool counting;
    bool ceiling;
    bool statistics;
    bool general;      /* serves any values of the scene's numeric keys and parameters */
    const char *probe; /* the entry of a pass to make in place of a frame's, or NULL */
} program_variant;

/* What to compile. It owns its text, so it may outlive the scene and go to another thread. */
typedef struct recipe {
    formula *formula;
    char *prelude, *listed_prelude, *ceiling_prelude;
    pipeline_desc passes[PASS_COUNT]; /* one that is not needed has no entry */
} recipe;

/* Free the recipe whether or not this succeeds. */
bool recipe_make(const gpu_adapter *adapter, const floret_scene *scene,
                 const struct fl_uniforms *frame, const plan *p, program_variant variant,
                 recipe *result, floret_error *err);
void recipe_free(recipe *r);

/* A pass that needs no formula. */
pipeline_desc film_desc(const char *entry);
pipeline_desc reduce_desc(const floret_settings *settings, bool with_subgroups, bool only_atomics);

/* Borrows its pipelines from a pool. One that is not needed has no handle. */
typedef struct program {
    gpu_pipeline passes[PASS_COUNT];
    bool is_fresh; /* some drivers finish compiling only when a pipeline first runs */
} program;

/* Keeps the most recently used pipelines. Starts as {0}. */
typedef struct pipeline_pool {
    struct pooled_pipeline {
        cache_key key;
        gpu_pipeline pipeline;
        uint64_t last_use;
    } entries[PIPELINES_KEPT];
    uint64_t clock;
} pipeline_pool;

/* Finds each pass in the pool, and builds side by side those that are missing. */
bool pool_get_program(pipeline_pool *pool, const gpu_device *gpu,
                      const pipeline_desc passes[PASS_COUNT], program *result, floret_error *err);
/* Fills in those that are there. True if all are. */
bool pool_find_program(pipeline_pool *pool, const pipeline_desc passes[PASS_COUNT],
                       program *result);
/* Moves the other's pipelines over. */
void pool_absorb(pipeline_pool *pool, const gpu_device *gpu, pipeline_pool *other);
void pool_destroy(pipeline_pool *pool, const gpu_device *gpu);

#endif
