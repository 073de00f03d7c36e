/* A compute pipeline, or a graphics pipeline that runs a fragment shader over a rectangle. */
#ifndef FLORET_GPU_PIPELINE_H
#define FLORET_GPU_PIPELINE_H

#include "glsl/compiler.h"
#include "gpu/device.h"

enum { GPU_CONSTANTS = 12 };

typedef struct pipeline_desc {
    shader_source source;
    /* Specialisation constants by id. They cost a new pipeline but no new SPIR-V. */
    uint32_t constants[GPU_CONSTANTS];
    bool with_statistics;
    VkRenderPass target; /* with one colour attachment; null for a fragment path */
    bool is_overlay;     /* blends triangles of floret_vertex, in place of covering the viewport */
} pipeline_desc;

typedef struct gpu_pipeline {
    VkPipeline handle;
    bool draws;
    /* As the driver reports them, or NaN. */
    double registers, shared_bytes, spill_bytes;
} gpu_pipeline;

/* Equal keys give equal pipelines on one device. */
cache_key pipeline_key(const pipeline_desc *desc);

/* Any number of threads may call this at once. */
bool gpu_pipeline_create(const gpu_device *gpu, const pipeline_desc *desc, gpu_pipeline *pipeline,
                         floret_error *err);
void gpu_pipeline_destroy(const gpu_device *gpu, gpu_pipeline *pipeline);

#endif
