/* Preloaded before the Vulkan loader. FAULT=plain hides timestamps and subgroup ballots;
 * FAULT=lost loses the device at its fourth submission. */
#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

#define REAL(name) ((PFN_##name)dlsym(dlopen("libvulkan.so.1", RTLD_NOW), #name))

static bool fault_is(const char *name)
{
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, name) == 0;
}

void vkGetPhysicalDeviceQueueFamilyProperties(VkPhysicalDevice device, uint32_t *count,
                                              VkQueueFamilyProperties *families)
{
    REAL(vkGetPhysicalDeviceQueueFamilyProperties)(device, count, families);
    for (uint32_t i = 0; families && i < *count && fault_is("plain"); i++)
        families[i].timestampValidBits = 0;
}

void vkGetPhysicalDeviceProperties2(VkPhysicalDevice device,
                                    VkPhysicalDeviceProperties2 *properties)
{
    REAL(vkGetPhysicalDeviceProperties2)(device, properties);
    for (VkBaseOutStructure *part = properties->pNext; part && fault_is("plain");
         part = part->pNext)
        if (part->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES)
            ((VkPhysicalDeviceSubgroupProperties *)part)->supportedOperations =
                VK_SUBGROUP_FEATURE_BASIC_BIT;
}

VkResult vkQueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *submits, VkFence fence)
{
    static int submissions;
    if (fault_is("lost") && ++submissions >= 4) return VK_ERROR_DEVICE_LOST;
    return REAL(vkQueueSubmit)(queue, count, submits, fence);
}
