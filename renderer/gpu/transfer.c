/* Commands that move bytes without a shader. */
#include "gpu/internal.h"

static const gpu_access transfer_read = {.stages = VK_PIPELINE_STAGE_TRANSFER_BIT,
                                         .accesses = VK_ACCESS_TRANSFER_READ_BIT};
static const gpu_access transfer_write = {.stages = VK_PIPELINE_STAGE_TRANSFER_BIT,
                                          .accesses = VK_ACCESS_TRANSFER_WRITE_BIT};
static const gpu_access host_read = {.stages = VK_PIPELINE_STAGE_HOST_BIT,
                                     .accesses = VK_ACCESS_HOST_READ_BIT};

void gpu_update_buffer(gpu_commands *commands, gpu_buffer *buffer, size_t offset, const void *data,
                       size_t bytes)
{
    barrier_for_buffer(commands, buffer, transfer_write);
    barrier_flush(commands);
    vkCmdUpdateBuffer(commands->handle, buffer->handle, offset, bytes, data);
}

void gpu_clear_buffer(gpu_commands *commands, gpu_buffer *buffer, size_t offset, size_t bytes)
{
    barrier_for_buffer(commands, buffer, transfer_write);
    barrier_flush(commands);
    vkCmdFillBuffer(commands->handle, buffer->handle, offset, bytes, 0);
}

void gpu_copy_buffer(gpu_commands *commands, gpu_copy copy)
{
    /* What the host wrote to a staging buffer needs no barrier: submitting makes it visible. */
    barrier_for_buffer(commands, copy.from, transfer_read);
    barrier_for_buffer(commands, copy.to, transfer_write);
    barrier_flush(commands);
    VkBufferCopy region = {
        .srcOffset = copy.from_offset, .dstOffset = copy.to_offset, .size = copy.bytes};
    vkCmdCopyBuffer(commands->handle, copy.from->handle, copy.to->handle, 1, &region);

    /* What the GPU wrote to a readback buffer does need a barrier. A fence says that the copy is
     * done, but does not make its writes visible to the host. */
    if (copy.to->kind == GPU_BUFFER_READBACK) {
        barrier_for_buffer(commands, copy.to, host_read);
        barrier_flush(commands);
        /* The host is done before it submits again, so no later command has to wait for it. */
        copy.to->history.reads = (gpu_access){0};
    }
}

static VkBufferImageCopy region_of(gpu_image_copy copy)
{
    return (VkBufferImageCopy){
        .bufferOffset = copy.offset,
        .bufferRowLength = copy.pitch,
        .imageSubresource = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1},
        .imageExtent = {.width = copy.size.width, .height = copy.size.height, .depth = 1},
    };
}

void gpu_copy_to_image(gpu_commands *commands, gpu_image_copy copy)
{
    /* Coming from the undefined layout lets the driver discard the old texels. */
    copy.image->layout = VK_IMAGE_LAYOUT_UNDEFINED;
    barrier_for_buffer(commands, copy.buffer, transfer_read);
    barrier_for_image(commands, copy.image, transfer_write, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    barrier_flush(commands);
    VkBufferImageCopy region = region_of(copy);
    vkCmdCopyBufferToImage(commands->handle, copy.buffer->handle, copy.image->handle,
                           copy.image->layout, 1, &region);
}

void gpu_copy_from_image(gpu_commands *commands, gpu_image_copy copy)
{
    barrier_for_image(commands, copy.image, transfer_read, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    barrier_for_buffer(commands, copy.buffer, transfer_write);
    barrier_flush(commands);
    VkBufferImageCopy region = region_of(copy);
    vkCmdCopyImageToBuffer(commands->handle, copy.image->handle, copy.image->layout,
                           copy.buffer->handle, 1, &region);
}

/* The host cannot write to the device's memory, so its data goes by way of a staging buffer. This
 * fills such a buffer and begins recording. The caller destroys *staging even if this fails. */
static bool begin_upload(gpu_commands *commands, const void *data, size_t bytes,
                         gpu_buffer **staging, floret_error *err)
{
    gpu_buffer_desc desc = {.name = "staging", .kind = GPU_BUFFER_STAGING, .bytes = bytes};
    if (!gpu_buffer_reserve(commands->gpu, staging, &desc, err)) return false;
    memcpy((*staging)->mapped, data, bytes);
    return gpu_commands_begin(commands, err);
}

bool gpu_upload_image(gpu_commands *commands, gpu_image *image, const void *texels, size_t bytes,
                      floret_error *err)
{
    gpu_buffer *staging = NULL;
    bool ok = begin_upload(commands, texels, bytes, &staging, err);
    if (ok) {
        gpu_copy_to_image(commands, (gpu_image_copy){.buffer = staging,
                                                     .pitch = image->size.width,
                                                     .image = image,
                                                     .size = image->size});
        ok = gpu_commands_run(commands, NULL, err);
    }
    gpu_buffer_destroy(&staging);
    return ok;
}

bool gpu_upload_buffer(gpu_commands *commands, gpu_buffer *buffer, const void *data, size_t bytes,
                       floret_error *err)
{
    gpu_buffer *staging = NULL;
    bool ok = begin_upload(commands, data, bytes, &staging, err);
    if (ok) {
        gpu_copy_buffer(commands, (gpu_copy){.from = staging, .to = buffer, .bytes = bytes});
        ok = gpu_commands_run(commands, NULL, err);
    }
    gpu_buffer_destroy(&staging);
    return ok;
}
