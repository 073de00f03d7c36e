#include "gpu/buffer.h"

static int find_memory_type(const gpu_device *gpu, uint32_t allowed, VkMemoryPropertyFlags flags)
{
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(gpu->adapter->handle, &memory);
    for (uint32_t i = 0; i < memory.memoryTypeCount; i++)
        if (allowed >> i & 1 && (memory.memoryTypes[i].propertyFlags & flags) == flags)
            return (int)i;
    return -1;
}

/* Vulkan promises every buffer a device-local type, and a coherent one that the host can see. */
uint32_t choose_memory_type(const gpu_device *gpu, uint32_t allowed, gpu_memory kind)
{
    if (kind == GPU_MEMORY_DEVICE)
        return (uint32_t)find_memory_type(gpu, allowed, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    VkMemoryPropertyFlags host =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    int cached = find_memory_type(gpu, allowed, host | VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    return (uint32_t)(cached >= 0 ? cached : find_memory_type(gpu, allowed, host));
}

static bool create(gpu_device *gpu, gpu_buffer *buffer, gpu_memory kind, floret_error *err)
{
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = buffer->bytes,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDEX_BUFFER_BIT,
    };
    if (!vk_ok(vkCreateBuffer(gpu->handle, &info, NULL, &buffer->handle), "create a buffer", err))
        return false;
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu->handle, buffer->handle, &needs);
    VkMemoryAllocateInfo allocation = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = needs.size,
        .memoryTypeIndex = choose_memory_type(gpu, needs.memoryTypeBits, kind),
    };
    return vk_ok(vkAllocateMemory(gpu->handle, &allocation, NULL, &buffer->memory),
                 "allocate a buffer", err) &&
           vk_ok(vkBindBufferMemory(gpu->handle, buffer->handle, buffer->memory, 0),
                 "bind a buffer", err) &&
           (kind == GPU_MEMORY_DEVICE ||
            vk_ok(vkMapMemory(gpu->handle, buffer->memory, 0, VK_WHOLE_SIZE, 0, &buffer->mapped),
                  "map a buffer", err));
}

bool gpu_buffer_reserve(gpu_device *gpu, gpu_buffer *buffer, size_t bytes, gpu_memory kind,
                        floret_error *err)
{
    if (buffer->handle && buffer->bytes >= bytes) return true;
    gpu_buffer_destroy(gpu, buffer);
    buffer->bytes = MAX(bytes, 64); /* a binding that goes unused still needs a buffer */
    gpu->allocated_bytes += buffer->bytes;
    if (create(gpu, buffer, kind, err)) return true;
    gpu_buffer_destroy(gpu, buffer);
    return false;
}

void gpu_buffer_destroy(gpu_device *gpu, gpu_buffer *buffer)
{
    if (buffer->handle) vkDestroyBuffer(gpu->handle, buffer->handle, NULL);
    if (buffer->memory) vkFreeMemory(gpu->handle, buffer->memory, NULL);
    gpu->allocated_bytes -= buffer->bytes;
    *buffer = (gpu_buffer){0};
}
