/* Buffers, each with its own memory: Floret needs only a handful. */
#ifndef FLORET_GPU_BUFFER_H
#define FLORET_GPU_BUFFER_H

#include "gpu/device.h"

typedef enum gpu_memory {
    GPU_MEMORY_DEVICE,
    GPU_MEMORY_HOST, /* mapped and coherent, and cached if it can be: for reading back */
} gpu_memory;

/* Starts as {0}. */
typedef struct gpu_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    size_t bytes;
    void *mapped;
} gpu_buffer;

/* Makes the buffer at least `bytes` long. Growing loses its contents, and needs it to be idle. */
bool gpu_buffer_reserve(gpu_device *gpu, gpu_buffer *buffer, size_t bytes, gpu_memory kind,
                        floret_error *err);
void gpu_buffer_destroy(gpu_device *gpu, gpu_buffer *buffer);

/* `allowed` has a bit for each type that would do. */
uint32_t choose_memory_type(const gpu_device *gpu, uint32_t allowed, gpu_memory kind);

#endif
