/* Buffers: plain ranges of GPU memory. */
#ifndef FLORET_GPU_BUFFER_H
#define FLORET_GPU_BUFFER_H

#include "gpu/device.h"

/* What a buffer is for. That decides its usage flags and the memory in which it lives. */
typedef enum gpu_buffer_kind {
    /* These three are in the device's own memory, which the host reaches only by copying. */
    GPU_BUFFER_UNIFORM,  /* small, and only read by shaders */
    GPU_BUFFER_STORAGE,  /* read and written by shaders */
    GPU_BUFFER_INDIRECT, /* a storage buffer that also holds the size of a dispatch */
    /* These three are mapped into the host's address space. */
    GPU_BUFFER_STAGING,  /* written by the host, and then copied to the device */
    GPU_BUFFER_READBACK, /* copied from the device, and then read by the host */
    GPU_BUFFER_VERTEX,   /* written by the host, and drawn from */
} gpu_buffer_kind;

typedef struct gpu_buffer gpu_buffer;

typedef struct gpu_buffer_desc {
    const char *name; /* as debuggers and the validation layers show it */
    gpu_buffer_kind kind;
    size_t bytes; /* may be zero, for a binding that a shader declares and never reaches */
} gpu_buffer_desc;

/* Makes sure that *buffer, which may be NULL, has at least desc->bytes. A buffer that has to grow
 * is replaced: it loses its contents, and no submission in flight may be using it. */
bool gpu_buffer_reserve(gpu_device *gpu, gpu_buffer **buffer, const gpu_buffer_desc *desc,
                        floret_error *err);
void gpu_buffer_destroy(gpu_buffer **buffer);

/* Returns whether gpu_buffer_reserve would keep the buffer, which may be NULL. */
bool gpu_buffer_holds(const gpu_buffer *buffer, size_t bytes);

/* Returns the host's pointer to a mapped buffer. Use it only while no submission in flight uses the
 * buffer. */
void *gpu_buffer_mapped(const gpu_buffer *buffer);

#endif
