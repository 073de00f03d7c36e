/* Pipelines: shaders compiled for one device, with the layout of what they are given. */
#ifndef FLORET_GPU_PIPELINE_H
#define FLORET_GPU_PIPELINE_H

#include "base/text.h"
#include "gpu/image.h"
#include "gpu/swapchain.h"
#include "platform/cache.h"

enum {
    GPU_MAX_BINDINGS = 16,
    GPU_MAX_CONSTANTS = 12,
    GPU_MAX_PUSH_BYTES = 128, /* all that Vulkan promises */
};

/* What a shader does with one binding. The barriers before a dispatch follow from this. */
typedef enum gpu_binding_use {
    GPU_READS_UNIFORMS, /* a uniform buffer */
    GPU_READS,          /* a storage buffer, which the shader declares `readonly` */
    GPU_WRITES,         /* a storage buffer, which the shader declares `writeonly` */
    GPU_UPDATES,        /* a storage buffer that it both reads and writes */
    GPU_SAMPLES,        /* an image, through a sampler */
} gpu_binding_use;

typedef struct gpu_shader {
    const uint32_t *words; /* SPIR-V; NULL for a stage that the pipeline lacks */
    size_t word_count;
} gpu_shader;

/* Give either `compute`, or `vertex` and `fragment`. Nothing here need outlive the creation. */
typedef struct gpu_pipeline_desc {
    const char *name; /* of the pipeline, and of the debug label round each use of it */
    gpu_shader compute, vertex, fragment;
    /* Entry i describes `layout(binding = i)`. The vertex stage has no bindings. */
    gpu_binding_use bindings[GPU_MAX_BINDINGS];
    uint32_t binding_count;
    /* Specialisation constants by their id. Changing one needs a new pipeline but no new SPIR-V. */
    uint32_t constants[GPU_MAX_CONSTANTS];
    uint32_t subgroup_size; /* that the compute shader must run with; zero lets the driver choose */
    bool with_statistics;   /* ask the driver for gpu_pipeline_statistics */
    bool with_assembly;     /* and for gpu_pipeline_assembly */
    /* What the shader declares of its workgroup. They serve only the statistics. */
    uint32_t threads;
    size_t shared_bytes;
    /* What a graphics pipeline draws to. With NULL, that is a gpu_image of `attachment_format`. */
    const gpu_swapchain *target;
    gpu_format attachment_format;
    /* It reads floret_vertex and blends by alpha. Otherwise its vertex shader has no input. */
    bool blends_vertices;
} gpu_pipeline_desc;

typedef struct gpu_pipeline gpu_pipeline;

/* This is where the driver compiles, which can take seconds unless the result is in the disk cache.
 * Any number of threads may call it at once. */
gpu_pipeline *gpu_pipeline_create(const gpu_device *gpu, const gpu_pipeline_desc *desc,
                                  floret_error *err);
void gpu_pipeline_destroy(gpu_pipeline **pipeline);

/* Whether it has been recorded before. Some drivers finish compiling in a pipeline's first run,
 * whose time then says nothing of later ones. */
bool gpu_pipeline_has_run(const gpu_pipeline *pipeline);

/* Pipelines with equal keys have the same code. */
cache_key gpu_pipeline_key(const gpu_pipeline *pipeline);

/* As the driver reports them; NaN where it does not, or was not asked. */
typedef struct gpu_statistics {
    double registers;    /* per thread */
    double shared_bytes; /* per workgroup; as declared, if the driver does not say */
    uint32_t threads;    /* per workgroup, as declared */
    double spill_bytes;  /* of variables that found no register */
} gpu_statistics;

gpu_statistics gpu_pipeline_statistics(const gpu_pipeline *pipeline);

/* Appends whatever the driver shows of its compiler's work, such as intermediate code and assembly.
 * Many drivers show nothing. The pipeline must have been created `with_assembly`. */
void gpu_pipeline_assembly(const gpu_pipeline *pipeline, text *out);

#endif
