/* Device memory. A device has a few heaps, such as its own memory and the host's. Each memory type
 * is one heap with certain properties, such as whether the host can map it. A buffer or an image
 * says which types it can live in, and the program chooses among them. */
#include "gpu/internal.h"

/* Returns the first memory type that has all of `flags`, or -1. Bit i of `allowed_types` says
 * whether type i may be used. Drivers list their types best first. */
static int find_memory_type(const gpu_device *gpu, uint32_t allowed_types,
                            VkMemoryPropertyFlags flags)
{
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(gpu->adapter->handle, &memory);
    for (uint32_t i = 0; i < memory.memoryTypeCount; i++) {
        bool is_allowed = (allowed_types >> i) & 1;
        if (is_allowed && (memory.memoryTypes[i].propertyFlags & flags) == flags) return (int)i;
    }
    return -1;
}

bool gpu_allocate(const gpu_device *gpu, VkMemoryRequirements needs, VkMemoryPropertyFlags required,
                  VkMemoryPropertyFlags preferred, VkDeviceMemory *memory, floret_error *err)
{
    int type = find_memory_type(gpu, needs.memoryTypeBits, required | preferred);
    if (type < 0) type = find_memory_type(gpu, needs.memoryTypeBits, required);
    if (type < 0) return FAIL(err, "the device has no suitable type of memory");
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .allocationSize = needs.size,
                                 .memoryTypeIndex = (uint32_t)type};
    return vk_ok(vkAllocateMemory(gpu->handle, &info, NULL, memory), "allocate memory", err);
}
