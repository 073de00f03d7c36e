/* One submission: begin, record, submit, wait, read the times; then begin again. */
#ifndef FLORET_GPU_BATCH_H
#define FLORET_GPU_BATCH_H

#include "gpu/buffer.h"
#include "gpu/pipeline.h"

enum { GPU_MAX_STAMPS = 256, GPU_MAX_LABELS = 4, GPU_BUFFER_SETS = 2 };

/* Starts as {0}. */
typedef struct gpu_batch {
    gpu_device *gpu;
    VkCommandPool command_pool;
    VkCommandBuffer commands;
    VkDescriptorPool descriptor_pool;
    VkDescriptorSet descriptors[GPU_BUFFER_SETS];
    uint32_t sets_used;
    VkQueryPool queries;
    VkFence fence;
    VkFramebuffer canvas;
    floret_extent canvas_size;
    VkSemaphore waits_for, signals; /* around a submission that draws to a window; else null */
    bool in_flight;
    double submitted_at_ms;
    uint32_t stamp_count;
    uint32_t labels[GPU_MAX_STAMPS];
} gpu_batch;

/* GPU milliseconds, or NaN if the batch had no stamps. */
typedef struct gpu_times {
    double total_ms;                 /* from the first stamp to the last */
    double label_ms[GPU_MAX_LABELS]; /* each stretch goes to the label of the stamp that ends it */
    uint64_t first_tick, last_tick;
} gpu_times;

/* Destroy the batch whether or not this succeeds. */
bool gpu_batch_create(gpu_device *gpu, gpu_batch *batch, floret_error *err);
void gpu_batch_destroy(gpu_batch *batch);

/* Binds the buffers. What is recorded next sees all that earlier batches wrote. */
bool gpu_batch_begin(gpu_batch *batch, const gpu_buffer buffers[GPU_BINDINGS], floret_error *err);
/* Binds other buffers for what follows. A batch may do so once. */
void gpu_batch_use(gpu_batch *batch, const gpu_buffer buffers[GPU_BINDINGS]);
/* Allows draws up to this size. Call it before the batch's first draw. */
bool gpu_batch_reserve_canvas(gpu_batch *batch, floret_extent size, floret_error *err);

/* Each of these is followed by a barrier, so the next command sees what it wrote. `groups` counts
 * workgroups, or pixels for a pipeline that draws. */
void gpu_batch_run(gpu_batch *batch, const gpu_pipeline *pipeline, const void *push,
                   size_t push_bytes, VkExtent3D groups);
/* These two are for commands that the caller records itself. */
void gpu_batch_begin_pass(gpu_batch *batch, VkRenderPass kind, VkFramebuffer target,
                          floret_extent size);
void gpu_batch_bind(gpu_batch *batch, const gpu_pipeline *pipeline, const void *push,
                    size_t push_bytes);
/* The number of workgroups is in `groups`, at `offset`. */
void gpu_batch_run_indirect(gpu_batch *batch, const gpu_pipeline *pipeline, const void *push,
                            size_t push_bytes, const gpu_buffer *groups, size_t offset);
void gpu_batch_upload(gpu_batch *batch, const gpu_buffer *to, const void *data, size_t bytes);
void gpu_batch_clear(gpu_batch *batch, const gpu_buffer *buffer, size_t offset, size_t bytes);
void gpu_batch_copy(gpu_batch *batch, const gpu_buffer *from, const gpu_buffer *to,
                    VkBufferCopy span);

/* Notes the time at which all earlier commands are done, if the device can. */
void gpu_batch_stamp(gpu_batch *batch, uint32_t label);

bool gpu_batch_submit(gpu_batch *batch, floret_error *err);
/* Whether gpu_batch_wait would return at once, after waiting this long for it. */
bool gpu_batch_is_done(const gpu_batch *batch, double most_ms);
/* Returns at once if the batch is not in flight. `times` may be NULL. */
bool gpu_batch_wait(gpu_batch *batch, gpu_times *times, floret_error *err);

double gpu_ticks_to_ms(const gpu_device *gpu, uint64_t earlier, uint64_t later);

#endif
