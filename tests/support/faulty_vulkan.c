/* A library that is preloaded before the Vulkan loader, to make the device lack a feature or fail.
 * The variable FAULT chooses how. Some faults read a number from FAULT_AT, four by default.
 *
 *   plain          The device has no doubles, timestamps or subgroup ballots.
 *   lost           The device is lost at submission FAULT_AT, or once the file FAULT_AFTER exists.
 *   memory         Call FAULT_AT fails, among those that allocate or submit. The validation layers
 *                  then find any object that outlives the device.
 *   slow           The device poses as a GPU whose timers run a million times too fast, and whose
 *                  watchdog loses it at a submission of over FAULT_AT workgroups.
 *   few-buffers    A shader may have only the four storage buffers that Vulkan promises.
 *   small-buffers  A storage buffer may have only one MiB.
 *   two-widths     Subgroups may also be half as wide, so a pipeline must require its size.
 */
#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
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
    VkPhysicalDeviceSubgroupSizeControlPropertiesEXT *sizes = properties->pNext;
    if (fault_is("two-widths") && sizes &&
        sizes->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES_EXT)
        sizes->minSubgroupSize /= 2;
}

void vkGetPhysicalDeviceFeatures(VkPhysicalDevice device, VkPhysicalDeviceFeatures *features)
{
    REAL(vkGetPhysicalDeviceFeatures)(device, features);
    if (fault_is("plain")) features->shaderFloat64 = VK_FALSE;
}

void vkGetPhysicalDeviceProperties(VkPhysicalDevice device, VkPhysicalDeviceProperties *properties)
{
    REAL(vkGetPhysicalDeviceProperties)(device, properties);
    if (fault_is("few-buffers")) properties->limits.maxPerStageDescriptorStorageBuffers = 4;
    if (fault_is("small-buffers")) properties->limits.maxStorageBufferRange = 1 << 20;
    if (!fault_is("slow")) return;
    properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    properties->limits.timestampPeriod *= 1e6F;
}

static long workgroups; /* recorded since the last submission */

void vkCmdDispatch(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z)
{
    workgroups += (long)x * y * z;
    REAL(vkCmdDispatch)(commands, x, y, z);
}

static long fault_at(void)
{
    const char *number = getenv("FAULT_AT");
    return number ? strtol(number, NULL, 10) : 4;
}

static bool runs_out(void)
{
    static _Atomic long calls;
    return fault_is("memory") && ++calls == fault_at();
}

/* Submissions are sized by their times, so a number says little of how far a render has come. */
static bool is_lost(void)
{
    static int submissions;
    const char *file = getenv("FAULT_AFTER");
    return fault_is("lost") && (file ? access(file, F_OK) == 0 : ++submissions >= fault_at());
}

VkResult vkQueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *submits, VkFence fence)
{
    if (fault_is("slow") && workgroups > fault_at()) return VK_ERROR_DEVICE_LOST;
    workgroups = 0;
    if (is_lost()) return VK_ERROR_DEVICE_LOST;
    return runs_out() ? VK_ERROR_OUT_OF_DEVICE_MEMORY
                      : REAL(vkQueueSubmit)(queue, count, submits, fence);
}

/* Each of these macros defines a Vulkan function that FAULT=memory can make fail. */
#define FAILING(name, parameters, ...)                                                             \
    VkResult name parameters                                                                       \
    {                                                                                              \
        return runs_out() ? VK_ERROR_OUT_OF_DEVICE_MEMORY : REAL(name)(__VA_ARGS__);               \
    }
#define CREATING(name, Info, Object)                                                               \
    FAILING(name, (VkDevice d, const Info *i, const VkAllocationCallbacks *a, Object *o), d, i, a, \
            o)
#define LINKING(name, Info)                                                                        \
    FAILING(name,                                                                                  \
            (VkDevice d, VkPipelineCache c, uint32_t n, const Info *i,                             \
             const VkAllocationCallbacks *a, VkPipeline *o),                                       \
            d, c, n, i, a, o)

// clang-format off
CREATING(vkAllocateMemory, VkMemoryAllocateInfo, VkDeviceMemory)
CREATING(vkCreateBuffer, VkBufferCreateInfo, VkBuffer)
CREATING(vkCreateCommandPool, VkCommandPoolCreateInfo, VkCommandPool)
CREATING(vkCreateDescriptorPool, VkDescriptorPoolCreateInfo, VkDescriptorPool)
CREATING(vkCreateDescriptorSetLayout, VkDescriptorSetLayoutCreateInfo, VkDescriptorSetLayout)
CREATING(vkCreateFence, VkFenceCreateInfo, VkFence)
CREATING(vkCreateFramebuffer, VkFramebufferCreateInfo, VkFramebuffer)
CREATING(vkCreateImage, VkImageCreateInfo, VkImage)
CREATING(vkCreateImageView, VkImageViewCreateInfo, VkImageView)
CREATING(vkCreatePipelineCache, VkPipelineCacheCreateInfo, VkPipelineCache)
CREATING(vkCreatePipelineLayout, VkPipelineLayoutCreateInfo, VkPipelineLayout)
CREATING(vkCreateQueryPool, VkQueryPoolCreateInfo, VkQueryPool)
CREATING(vkCreateRenderPass, VkRenderPassCreateInfo, VkRenderPass)
CREATING(vkCreateSampler, VkSamplerCreateInfo, VkSampler)
CREATING(vkCreateSemaphore, VkSemaphoreCreateInfo, VkSemaphore)
CREATING(vkCreateShaderModule, VkShaderModuleCreateInfo, VkShaderModule)
LINKING(vkCreateComputePipelines, VkComputePipelineCreateInfo)
LINKING(vkCreateGraphicsPipelines, VkGraphicsPipelineCreateInfo)
FAILING(vkAllocateCommandBuffers, (VkDevice d, const VkCommandBufferAllocateInfo *i, VkCommandBuffer *o), d, i, o)
FAILING(vkAllocateDescriptorSets, (VkDevice d, const VkDescriptorSetAllocateInfo *i, VkDescriptorSet *o), d, i, o)
FAILING(vkCreateDevice, (VkPhysicalDevice p, const VkDeviceCreateInfo *i, const VkAllocationCallbacks *a, VkDevice *o), p, i, a, o)
FAILING(vkMapMemory, (VkDevice d, VkDeviceMemory m, VkDeviceSize at, VkDeviceSize n, VkMemoryMapFlags f, void **o), d, m, at, n, f, o)
// clang-format on
