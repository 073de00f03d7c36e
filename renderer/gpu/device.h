/* Opening a Vulkan device. This folder is Floret's whole Vulkan layer. It takes SPIR-V, knows
 * nothing of fractals, and no Vulkan type appears in the headers that other folders include.
 * docs/tour.md gives an order in which to read it. */
#ifndef FLORET_GPU_DEVICE_H
#define FLORET_GPU_DEVICE_H

#include "base/error.h"

/* Vulkan promises a shader only four storage buffers, but every desktop driver allows many more. A
 * device with fewer than this is listed as unusable. Only the persistent path can need one more,
 * when it counts a live view that has an environment. */
enum { GPU_REQUIRED_STORAGE_BUFFERS = 8 };

/* One of a GPU's cores, which NVIDIA calls a multiprocessor and AMD a compute unit. */
typedef struct gpu_core {
    uint32_t schedulers;    /* each has its own subgroups and registers; zero if nothing is known */
    uint32_t max_subgroups; /* that one scheduler can hold */
    uint32_t registers;     /* of one scheduler, in words */
    uint32_t register_unit; /* a thread gets a multiple of this many */
    uint32_t max_workgroups; /* that the core can hold */
    size_t shared_bytes;
} gpu_core;

/* What a device is and what it can do. */
typedef struct gpu_info {
    floret_device device;
    uint32_t max_workgroup_size[2]; /* threads along x and y; device.max_group_threads caps both */
    size_t max_storage_buffer_bytes;
    size_t max_shared_bytes;          /* of a workgroup */
    uint32_t max_workgroup_subgroups; /* where a pipeline chooses their size */
    uint32_t max_attachment_side;     /* in pixels */
    uint32_t max_image_side;          /* in texels */
    /* The VkSubgroupFeatureFlags that compute shaders have, and that fragment shaders have. */
    uint32_t subgroup_operations, fragment_subgroup_operations;
    gpu_core core;
    /* One subgroup on each scheduler of each core. So many threads take no longer than the slowest
     * of them would alone. It is zero if the driver does not say. */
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
    /* The instance extensions that a window's surface needs, NULL-terminated; NULL for no window.
     */
    const char *const *window_extensions;
} gpu_device_desc;

gpu_device *gpu_device_create(const gpu_device_desc *desc, floret_error *err);

/* Everything that was created on the device must have been destroyed. */
void gpu_device_destroy(gpu_device **gpu);

const gpu_info *gpu_device_info(const gpu_device *gpu);

/* The bytes that its buffers and images hold at present. */
size_t gpu_allocated_bytes(const gpu_device *gpu);

/* Fails if the validation layers have sent a message since the last call. */
bool gpu_check_validation(gpu_device *gpu, floret_error *err);

#endif
