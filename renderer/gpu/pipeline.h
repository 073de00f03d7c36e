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
    GPU_MAX_PUSH_BYTES = 128, /* the most that every device must accept */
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

/* Describes a pipeline. Give either `compute`, or `vertex` and `fragment`. Nothing here has to
 * outlive gpu_pipeline_create. */
typedef struct gpu_pipeline_desc {
    const char *name; /* of the pipeline, and of the debug label round each use of it */
    gpu_shader compute, vertex, fragment;
    /* Entry i describes `layout(binding = i)`. The vertex stage has no bindings. */
    gpu_binding_use bindings[GPU_MAX_BINDINGS];
    uint32_t binding_count;
    /* Specialisation constants by their id. Changing one needs a new pipeline but no new SPIR-V. */
    uint32_t constants[GPU_MAX_CONSTANTS];
    uint32_t subgroup_size; /* lanes in the compute shader; zero lets the driver choose */
    bool with_statistics;   /* ask the driver for gpu_pipeline_statistics */
    bool with_assembly;     /* ask the driver for gpu_pipeline_assembly */
    /* The shader declares this many threads and this much shared memory per workgroup. The two only
     * go into the statistics. */
    uint32_t threads;
    size_t shared_bytes;
    /* A graphics pipeline draws to this swapchain or, if that is NULL, to a gpu_image of
     * `attachment_format`. */
    const gpu_swapchain *target;
    gpu_format attachment_format;
    /* The pipeline reads floret_vertex from a vertex buffer, and blends by alpha. Otherwise its
     * vertex shader has no input, and its colour replaces the attachment's. */
    bool blends_vertices;
} gpu_pipeline_desc;

typedef struct gpu_pipeline gpu_pipeline;

/* Has the driver compile the SPIR-V to machine code, which can take seconds unless the result is in
 * the disk cache. Returns NULL on failure. Any number of threads may call this at once. */
gpu_pipeline *gpu_pipeline_create(const gpu_device *gpu, const gpu_pipeline_desc *desc,
                                  floret_error *err);
void gpu_pipeline_destroy(gpu_pipeline **pipeline);

/* Returns whether a call of the pipeline has been recorded before. Some drivers finish compiling in
 * a pipeline's first run, whose time then says nothing of later ones. */
bool gpu_pipeline_has_run(const gpu_pipeline *pipeline);

/* Returns a hash of all that the machine code follows from, so pipelines with equal keys have the
 * same code. */
cache_key gpu_pipeline_key(const gpu_pipeline *pipeline);

/* What a pipeline's machine code uses. A figure is NaN if the driver does not report it, or was not
 * asked. */
typedef struct gpu_statistics {
    double registers;    /* per thread */
    double shared_bytes; /* per workgroup; as declared, if the driver does not say */
    uint32_t threads;    /* per workgroup, as declared */
    double spill_bytes;  /* per thread, for variables that found no register */
} gpu_statistics;

/* Returns the figures of a pipeline that was created `with_statistics`. */
gpu_statistics gpu_pipeline_statistics(const gpu_pipeline *pipeline);

/* Appends whatever the driver shows of its compiler's work, such as intermediate code and assembly.
 * Many drivers show nothing. The pipeline must have been created `with_assembly`. */
void gpu_pipeline_assembly(const gpu_pipeline *pipeline, text *out);

#endif
