/* Buffers. A VkBuffer is only a size and a set of uses. Its memory is allocated separately, and
 * then bound to it. */
#include "gpu/internal.h"

#include <assert.h>
#include <stdlib.h>

/* Vulkan allows no empty buffer, and a descriptor needs one even if the shader never reaches it. */
enum { MIN_BUFFER_BYTES = 64 };

enum {
    COPIES = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
    ON_DEVICE = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    /* Coherent memory needs no flushing or invalidating by the host. Every device has some. */
    ON_HOST = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
};

static const struct {
    VkBufferUsageFlags usage;
    VkMemoryPropertyFlags required, preferred;
} kinds[] = {
    [GPU_BUFFER_UNIFORM] = {.usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                     VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                            .required = ON_DEVICE},
    [GPU_BUFFER_STORAGE] = {.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | COPIES,
                            .required = ON_DEVICE},
    [GPU_BUFFER_INDIRECT] = {.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                      VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | COPIES,
                             .required = ON_DEVICE},
    [GPU_BUFFER_STAGING] = {.usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT, .required = ON_HOST},
    /* Reading uncached memory is very slow for the CPU. */
    [GPU_BUFFER_READBACK] = {.usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                             .required = ON_HOST,
                             .preferred = VK_MEMORY_PROPERTY_HOST_CACHED_BIT},
    [GPU_BUFFER_VERTEX] = {.usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, .required = ON_HOST},
};

static gpu_buffer *create_buffer(gpu_device *gpu, const gpu_buffer_desc *desc, floret_error *err)
{
    gpu_buffer *buffer = allocate(1, sizeof *buffer, err);
    if (!buffer) return NULL;
    *buffer =
        (gpu_buffer){.gpu = gpu, .kind = desc->kind, .bytes = MAX(desc->bytes, MIN_BUFFER_BYTES)};
    gpu->allocated_bytes += buffer->bytes;

    VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                               .size = buffer->bytes,
                               .usage = kinds[desc->kind].usage};
    if (!vk_ok(vkCreateBuffer(gpu->handle, &info, NULL, &buffer->handle), "create a buffer", err))
        goto fail;
    gpu_name_object(gpu, VK_OBJECT_TYPE_BUFFER, (uint64_t)buffer->handle, desc->name);

    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu->handle, buffer->handle, &needs);
    VkMemoryPropertyFlags required = kinds[desc->kind].required;
    if (!gpu_allocate(gpu, needs, required, kinds[desc->kind].preferred, &buffer->memory, err))
        goto fail;
    VkResult result = vkBindBufferMemory(gpu->handle, buffer->handle, buffer->memory, 0);
    if (!vk_ok(result, "bind a buffer", err)) goto fail;

    /* Memory may stay mapped while the GPU uses it, so it is mapped once and never unmapped. */
    if (required == ON_HOST) {
        result = vkMapMemory(gpu->handle, buffer->memory, 0, VK_WHOLE_SIZE, 0, &buffer->mapped);
        if (!vk_ok(result, "map a buffer", err)) goto fail;
    }
    return buffer;
fail:
    gpu_buffer_destroy(&buffer);
    return NULL;
}

bool gpu_buffer_holds(const gpu_buffer *buffer, size_t bytes)
{
    return buffer && buffer->bytes >= bytes;
}

bool gpu_buffer_reserve(gpu_device *gpu, gpu_buffer **buffer, const gpu_buffer_desc *desc,
                        floret_error *err)
{
    assert(!*buffer || (*buffer)->kind == desc->kind);
    if (gpu_buffer_holds(*buffer, desc->bytes)) return true;
    gpu_buffer_destroy(buffer);
    *buffer = create_buffer(gpu, desc, err);
    return *buffer != NULL;
}

void gpu_buffer_destroy(gpu_buffer **buffer)
{
    gpu_buffer *b = *buffer;
    if (!b) return;
    vkDestroyBuffer(b->gpu->handle, b->handle, NULL);
    vkFreeMemory(b->gpu->handle, b->memory, NULL); /* which unmaps it too */
    b->gpu->allocated_bytes -= b->bytes;
    free(b);
    *buffer = NULL;
}

void *gpu_buffer_mapped(const gpu_buffer *buffer)
{
    assert(buffer->mapped);
    return buffer->mapped;
}
