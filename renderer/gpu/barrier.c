/* Pipeline barriers: what waits for what.
 *
 * Commands start in order, but nothing makes one finish before the next starts, and a write may
 * linger in a cache that the next reader does not look in. A barrier cures both. Its stages say
 * which work must finish before which may start, and its accesses say which writes must become
 * visible to whom.
 *
 * Each buffer and image remembers what was last done to it, and a command's barrier follows from
 * that:
 *
 *   earlier   next     barrier
 *   write     read     wait for the write, and make it visible to the reader
 *   write     write    the same, or the older value might land last
 *   read      write    wait for the readers; there is nothing to make visible
 *   read      read     none */
#include "gpu/internal.h"

#include <assert.h>

static const VkAccessFlags all_writes = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT |
                                        VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT;

/* Adds `next` to the history, and returns the access that it must wait for. The result has no
 * stages if there is nothing to wait for. */
static gpu_access update_history(access_history *history, gpu_access next, bool is_write)
{
    gpu_access earlier = history->last_write;
    if (is_write) {
        earlier.stages |= history->reads.stages;
        *history = (access_history){
            .last_write = {.stages = next.stages, .accesses = next.accesses & all_writes}};
        return earlier;
    }
    bool is_visible_already = (history->reads.stages & next.stages) == next.stages &&
                              (history->reads.accesses & next.accesses) == next.accesses;
    history->reads.stages |= next.stages;
    history->reads.accesses |= next.accesses;
    return is_visible_already ? (gpu_access){0} : earlier;
}

void barrier_for_buffer(gpu_commands *commands, gpu_buffer *buffer, gpu_access next)
{
    gpu_access earlier = update_history(&buffer->history, next, next.accesses & all_writes);
    if (!earlier.stages) return;
    barrier_batch *batch = &commands->barriers;
    assert(batch->buffer_count < COUNT_OF(batch->buffers));
    batch->src_stages |= earlier.stages;
    batch->dst_stages |= next.stages;
    batch->buffers[batch->buffer_count++] = (VkBufferMemoryBarrier){
        .sType = VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
        .srcAccessMask = earlier.accesses,
        .dstAccessMask = next.accesses,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .buffer = buffer->handle,
        .size = VK_WHOLE_SIZE,
    };
}

/* An image is also in a layout: a GPU may store it one way for copying and another for sampling. A
 * barrier changes the layout, and that rewrites the image, so it counts as a write. */
void barrier_for_image(gpu_commands *commands, gpu_image *image, gpu_access next,
                       VkImageLayout layout)
{
    bool changes_layout = layout != image->layout;
    bool is_write = next.accesses & all_writes;
    gpu_access earlier = update_history(&image->history, next, is_write || changes_layout);
    /* The barrier below makes the change of layout visible to this read, so a second read of the
     * same kind needs none. */
    if (changes_layout && !is_write) image->history.reads = next;
    if (!earlier.stages && !changes_layout) return;
    barrier_batch *batch = &commands->barriers;
    assert(batch->image_count < COUNT_OF(batch->images));
    batch->src_stages |= earlier.stages ? earlier.stages : VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT;
    batch->dst_stages |= next.stages;
    batch->images[batch->image_count++] = (VkImageMemoryBarrier){
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = earlier.accesses,
        .dstAccessMask = next.accesses,
        .oldLayout = image->layout,
        .newLayout = layout,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image->handle,
        .subresourceRange = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT,
                             .levelCount = 1,
                             .layerCount = 1},
    };
    image->layout = layout;
}

void barrier_for_call(gpu_commands *commands, const gpu_call *call)
{
    static const VkAccessFlags accesses[] = {
        [GPU_READS_UNIFORMS] = VK_ACCESS_UNIFORM_READ_BIT,
        [GPU_READS] = VK_ACCESS_SHADER_READ_BIT,
        [GPU_WRITES] = VK_ACCESS_SHADER_WRITE_BIT,
        [GPU_UPDATES] = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT,
        [GPU_SAMPLES] = VK_ACCESS_SHADER_READ_BIT,
    };
    const gpu_pipeline *pipeline = call->pipeline;
    VkPipelineStageFlags stage = pipeline->stage == VK_SHADER_STAGE_COMPUTE_BIT
                                     ? VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT
                                     : VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT;
    for (uint32_t i = 0; i < pipeline->binding_count; i++) {
        gpu_access next = {.stages = stage, .accesses = accesses[pipeline->bindings[i]]};
        if (pipeline->bindings[i] == GPU_SAMPLES)
            barrier_for_image(commands, call->bindings[i].image, next,
                              VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
        else
            barrier_for_buffer(commands, call->bindings[i].buffer, next);
    }
}

void barrier_flush(gpu_commands *commands)
{
    barrier_batch *batch = &commands->barriers;
    if (!batch->src_stages) return;
    vkCmdPipelineBarrier(commands->handle, batch->src_stages, batch->dst_stages, 0, 0, NULL,
                         batch->buffer_count, batch->buffers, batch->image_count, batch->images);
    batch->src_stages = batch->dst_stages = 0;
    batch->buffer_count = batch->image_count = 0;
}

void barrier_for_all(gpu_commands *commands)
{
    VkMemoryBarrier memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                              .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                              .dstAccessMask =
                                  VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    vkCmdPipelineBarrier(commands->handle, all, all, 0, 1, &memory, 0, NULL, 0, NULL);
}
