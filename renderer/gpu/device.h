/* Opening a Vulkan device. This folder is Floret's whole Vulkan layer. It takes SPIR-V, knows
 * nothing of fractals, and no Vulkan type appears in the headers that other folders include.
 *
 * To run a compute shader and read its result, with the checks for errors left out:
 *
 *     gpu = gpu_device_create(...)              instance.c, adapter.c, device.c
 *     gpu_buffer_reserve(gpu, &storage, ...)    buffer.c, memory.c
 *     gpu_buffer_reserve(gpu, &readback, ...)
 *     pipeline = gpu_pipeline_create(gpu, ...)  pipeline.c
 *     commands = gpu_commands_create(gpu, ...)  commands.c
 *
 *     gpu_commands_begin(commands, ...)         the next two calls only record what is to be done
 *     gpu_dispatch(commands, &call, x, y, z)    dispatch.c
 *     gpu_copy_buffer(commands, ...)            transfer.c; barrier.c makes it wait for the shader
 *     gpu_commands_run(commands, ...)           the GPU does the work, and the host waits
 *     result = gpu_buffer_mapped(readback)
 *
 * Each destroy function takes the address of a pointer, which may be NULL, and clears it. No
 * submission in flight may be using the object. docs/tour.md follows a frame through these calls,
 * and gives an order in which to read the files. */
#ifndef FLORET_GPU_DEVICE_H
#define FLORET_GPU_DEVICE_H

#include "base/error.h"

/* Vulkan promises a shader only four storage buffers, but every desktop driver allows many more. A
 * device with fewer than this is listed as unusable. One shader can need a ninth: that of the
 * persistent path, in a live view that counts evaluations and has an environment.
 * gpu_pipeline_create refuses it on a device that has only eight. */
enum { GPU_REQUIRED_STORAGE_BUFFERS = 8 };

/* The limits of one of a GPU's cores, from which occupancy is estimated. NVIDIA calls a core a
 * streaming multiprocessor, and AMD a compute unit. A core is divided among its schedulers, each of
 * which has its own subgroups and registers. */
typedef struct gpu_core {
    uint32_t schedulers;     /* per core; zero if the driver does not describe its cores */
    uint32_t max_subgroups;  /* resident on one scheduler at once */
    uint32_t registers;      /* per scheduler, in 32-bit words */
    uint32_t register_unit;  /* a thread gets a multiple of this many registers */
    uint32_t max_workgroups; /* resident on the core at once */
    size_t shared_bytes;     /* shared memory per core */
} gpu_core;

/* What a device is and what it can do. */
typedef struct gpu_info {
    floret_device device;
    uint32_t max_workgroup_size[2]; /* threads along x and y; device.max_group_threads caps both */
    size_t max_storage_buffer_bytes;
    size_t max_shared_bytes;          /* shared memory per workgroup */
    uint32_t max_workgroup_subgroups; /* applies only to a pipeline that sets subgroup_size */
    uint32_t max_attachment_side;     /* in pixels */
    uint32_t max_image_side;          /* in texels */
    /* The VkSubgroupFeatureFlags that compute shaders have, and that fragment shaders have. */
    uint32_t subgroup_operations, fragment_subgroup_operations;
    gpu_core core;
    /* The number of threads that fill the GPU with one subgroup on each scheduler of each core.
     * That many take no longer than the slowest of them would alone. It is zero if the driver does
     * not say. */
    uint32_t lanes;
    bool can_draw;             /* it has a rasteriser whose fragment shaders may write buffers */
    bool filters_float_images; /* a sampler may interpolate GPU_FORMAT_RGBA32_FLOAT */
    bool is_software;          /* it runs on the CPU */
    bool is_lavapipe;          /* the driver is Mesa's software one */
    bool is_nvidia;            /* the hardware is NVIDIA's, under any driver */
} gpu_info;

/* A logical device with one queue. Submissions start in the order in which they are made. */
typedef struct gpu_device gpu_device;

typedef struct gpu_device_desc {
    const char *name; /* an index or a part of a name; NULL chooses the best device */
    bool validate;    /* load the validation layers, whose messages go to `warnings` */
    warning_sink warnings;
    /* A window's surface needs these instance extensions. The list ends in NULL, and is NULL itself
     * if there is no window. */
    const char *const *window_extensions;
} gpu_device_desc;

/* Starts Vulkan, chooses an adapter and opens it. Returns NULL on failure. */
gpu_device *gpu_device_create(const gpu_device_desc *desc, floret_error *err);

/* Closes the device. Everything that was created on it must have been destroyed. */
void gpu_device_destroy(gpu_device **gpu);

/* Returns the device's limits and features, which live as long as it does. */
const gpu_info *gpu_device_info(const gpu_device *gpu);

/* Returns the bytes that the device's buffers and images hold at present. */
size_t gpu_allocated_bytes(const gpu_device *gpu);

/* Fails if the validation layers have sent a message since the last call. */
bool gpu_check_validation(gpu_device *gpu, floret_error *err);

#endif
