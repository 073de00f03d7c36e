/* A command buffer, with the fence, descriptor sets and timestamps of one submission. Its life is a
 * cycle: begin, record, submit, wait, and begin again.
 *
 * A command gets a barrier only if it conflicts with an earlier use of one of its buffers or
 * images, also in an earlier submission; see barrier.c. That relies on commands reaching the queue
 * in the order in which they were recorded, so only one gpu_commands of a device may be recording
 * at a time.
 *
 * Recording returns no errors. If a command cannot be recorded, gpu_commands_submit fails. */
#ifndef FLORET_GPU_COMMANDS_H
#define FLORET_GPU_COMMANDS_H

#include "gpu/buffer.h"
#include "gpu/image.h"
#include "gpu/pipeline.h"

enum { GPU_MAX_TIMESTAMPS = 256, GPU_MAX_TIMERS = 32 };

typedef struct gpu_commands gpu_commands;

/* Returns NULL on failure. Debuggers and the validation layers show `name`. */
gpu_commands *gpu_commands_create(gpu_device *gpu, const char *name, floret_error *err);

/* Waits for the submission if it is in flight, and then frees the commands. */
void gpu_commands_destroy(gpu_commands **commands);

/* Starts recording, and drops what was recorded before. The commands must not be in flight. */
bool gpu_commands_begin(gpu_commands *commands, floret_error *err);

/* Ends the recording and hands it to the queue, without waiting. The commands are then in
 * flight. */
bool gpu_commands_submit(gpu_commands *commands, floret_error *err);

/* Returns whether the commands have been submitted and not yet waited for. */
bool gpu_commands_in_flight(const gpu_commands *commands);

/* Waits up to `timeout_ms`, and returns whether gpu_commands_wait would now return at once. */
bool gpu_commands_poll(const gpu_commands *commands, double timeout_ms);

/* The times of a submission, in milliseconds. Those from timestamps are NaN if it had none. */
typedef struct gpu_times {
    double total_ms;                 /* from the first timestamp to the last */
    double timer_ms[GPU_MAX_TIMERS]; /* see gpu_timestamp */
    double idle_ms; /* from the last timestamp that the device read before, to the first here */
    double host_ms; /* from submitting to the end of the wait, on the host's clock */
} gpu_times;

/* Blocks until the submission is done. Readback buffers may then be read. It returns at once if
 * nothing is in flight. `times` may be NULL. */
bool gpu_commands_wait(gpu_commands *commands, gpu_times *times, floret_error *err);

/* Submits and waits. `ms`, which may be NULL, gets total_ms or, without timestamps, host_ms. That
 * time is never zero, so callers may divide by it. */
bool gpu_commands_run(gpu_commands *commands, double *ms, floret_error *err);

/* Records a timestamp, which the GPU takes when all earlier commands are done. The time since the
 * timestamp before it is added to timer_ms[timer]. On a device without timestamps this does
 * nothing. A submission has room for GPU_MAX_TIMESTAMPS, and further ones are dropped. */
void gpu_timestamp(gpu_commands *commands, uint32_t timer);

/* Without a window there are no frames for a debugger to tell apart. So this asks RenderDoc, if it
 * is watching, to start a capture with this submission, or to end it after this one. */
void gpu_mark_capture(gpu_commands *commands, bool is_start);

/* ---- Transfers. Offsets and sizes are in bytes, and multiples of four. ---- */

/* Writes up to 65536 bytes to a buffer. They are copied into the command buffer, so `data` may
 * change as soon as this returns. */
void gpu_update_buffer(gpu_commands *commands, gpu_buffer *buffer, size_t offset, const void *data,
                       size_t bytes);

/* Fills a range of a buffer with zeros. */
void gpu_clear_buffer(gpu_commands *commands, gpu_buffer *buffer, size_t offset, size_t bytes);

typedef struct gpu_copy {
    gpu_buffer *from, *to;
    size_t from_offset, to_offset;
    size_t bytes;
} gpu_copy;

/* Copies a range between buffers. If it goes to a readback buffer, the host may read it after
 * gpu_commands_wait. */
void gpu_copy_buffer(gpu_commands *commands, gpu_copy copy);

typedef struct gpu_image_copy {
    gpu_buffer *buffer; /* holds texels in the image's format, in rows from the top */
    size_t offset;
    uint32_t pitch; /* texels from the start of one of those rows to the next */
    gpu_image *image;
    floret_extent size; /* of the part that is copied, at the image's top left */
} gpu_image_copy;

/* Copies texels from the buffer to the image. The rest of the image becomes undefined. */
void gpu_copy_to_image(gpu_commands *commands, gpu_image_copy copy);

/* Copies texels from an attachment to a storage buffer. */
void gpu_copy_from_image(gpu_commands *commands, gpu_image_copy copy);

/* Fills a whole image from the host's texels, which have no gaps between their rows. It records,
 * submits and waits by itself, so `commands` must be neither recording nor in flight. */
bool gpu_upload_image(gpu_commands *commands, gpu_image *image, const void *texels, size_t bytes,
                      floret_error *err);

/* Fills the start of a buffer from the host's bytes, in the same way as gpu_upload_image. */
bool gpu_upload_buffer(gpu_commands *commands, gpu_buffer *buffer, const void *data, size_t bytes,
                       floret_error *err);

/* ---- Running shaders ---- */

/* A buffer, or an image with its sampler. */
typedef struct gpu_binding {
    gpu_buffer *buffer;
    gpu_image *image;
    const gpu_sampler *sampler;
} gpu_binding;

/* A pipeline and all that its shaders are given. */
typedef struct gpu_call {
    gpu_pipeline *pipeline;
    gpu_binding bindings[GPU_MAX_BINDINGS]; /* in the order of the pipeline's */
    const void *push_constants;             /* copied when the call is recorded */
    size_t push_bytes;
} gpu_call;

/* Runs a compute pipeline over x by y by z workgroups. */
void gpu_dispatch(gpu_commands *commands, const gpu_call *call, uint32_t x, uint32_t y, uint32_t z);

/* Runs a compute pipeline over a number of workgroups that an earlier shader has worked out, so
 * that the host need not read it back. `groups` has x, y and z as three words at `offset`. */
void gpu_dispatch_indirect(gpu_commands *commands, const gpu_call *call, gpu_buffer *groups,
                           size_t offset);

/* Draws to the top left `size` texels of an attachment, whose old contents become undefined. The
 * pipeline's vertex shader must make one triangle that covers the viewport. */
void gpu_rasterise(gpu_commands *commands, const gpu_call *call, gpu_image *attachment,
                   floret_extent size);

/* One draw of a list of triangles. */
typedef struct gpu_draw_call {
    gpu_call call;
    floret_rect scissor;  /* in pixels; it may reach beyond the target */
    gpu_buffer *vertices; /* NULL if the vertex shader has no input */
    uint32_t first_vertex, vertex_count;
} gpu_draw_call;

/* Draws triangles, in order, to the swapchain's acquired image. `background` is the RGBA colour to
 * fill it with first, or NULL if the draws cover all of it. */
void gpu_draw(gpu_commands *commands, const gpu_swapchain *target, const float *background,
              const gpu_draw_call *draws, size_t count);

#endif
