/* What one device can do. */
#include "gpu/device.h"

#include <stdlib.h>

static VkResult list_extensions(VkPhysicalDevice device, uint32_t *count,
                                VkExtensionProperties *list)
{
    return device ? vkEnumerateDeviceExtensionProperties(device, NULL, count, list)
                  : vkEnumerateInstanceExtensionProperties(NULL, count, list);
}

bool has_extension(VkPhysicalDevice device, const char *name)
{
    uint32_t count = 0;
    list_extensions(device, &count, NULL);
    VkExtensionProperties *list = allocate(count, sizeof *list, NULL);
    bool found = false;
    if (list && list_extensions(device, &count, list) >= VK_SUCCESS)
        for (uint32_t i = 0; i < count; i++)
            found |= strcmp(list[i].extensionName, name) == 0;
    free(list);
    return found;
}

/* Takes the first queue that computes and draws, or else the first that computes. */
static void choose_queue(gpu_adapter *adapter)
{
    VkQueueFamilyProperties families[16];
    uint32_t count = COUNT_OF(families);
    vkGetPhysicalDeviceQueueFamilyProperties(adapter->handle, &count, families);
    bool found = false, draws = false;
    for (uint32_t i = 0; i < count && !draws; i++) {
        if (!(families[i].queueFlags & VK_QUEUE_COMPUTE_BIT)) continue;
        draws = families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT;
        if (found && !draws) continue;
        found = true;
        adapter->queue_family = i;
        adapter->timestamp_bits = families[i].timestampValidBits;
    }
    adapter->can_draw = draws && adapter->features.fragmentStoresAndAtomics;
    adapter->public.has_timestamps = adapter->timestamp_bits > 0;
    if (!found) adapter->public.unusable = "it has no compute queue";
}

static void query(VkPhysicalDevice device, void *properties)
{
    vkGetPhysicalDeviceProperties2(
        device, &(VkPhysicalDeviceProperties2){
                    .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = properties});
}

static void describe_subgroups(gpu_adapter *adapter)
{
    VkPhysicalDeviceSubgroupProperties subgroups = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    query(adapter->handle, &subgroups);
    VkSubgroupFeatureFlags needed = VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT |
                                    VK_SUBGROUP_FEATURE_ARITHMETIC_BIT;
    bool ballots = (subgroups.supportedOperations & needed) == needed;
    adapter->public.subgroup_size = subgroups.subgroupSize;
    adapter->public.has_ballots =
        ballots && subgroups.supportedStages & VK_SHADER_STAGE_COMPUTE_BIT;
    adapter->public.has_fragment_ballots =
        ballots && subgroups.supportedStages & VK_SHADER_STAGE_FRAGMENT_BIT;

    VkPhysicalDeviceShaderSMBuiltinsPropertiesNV cores = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SM_BUILTINS_PROPERTIES_NV};
    if (has_extension(adapter->handle, VK_NV_SHADER_SM_BUILTINS_EXTENSION_NAME))
        query(adapter->handle, &cores);
    adapter->subgroups_per_core = cores.shaderWarpsPerSM;
}

static void describe_driver(gpu_adapter *adapter)
{
    if (!has_extension(adapter->handle, VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME)) return;
    VkPhysicalDeviceDriverProperties driver = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    query(adapter->handle, &driver);
    snprintf(adapter->driver, sizeof adapter->driver, "%s %s", driver.driverName,
             driver.driverInfo);
    adapter->is_lavapipe = driver.driverID == VK_DRIVER_ID_MESA_LLVMPIPE;
}

static uint64_t largest_heap(VkPhysicalDevice device)
{
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(device, &memory);
    uint64_t largest = 0;
    for (uint32_t i = 0; i < memory.memoryHeapCount; i++)
        if (memory.memoryHeaps[i].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
            largest = MAX(largest, memory.memoryHeaps[i].size);
    return largest;
}

static const char *kind_name(VkPhysicalDeviceType type)
{
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return "discrete";
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return "integrated";
    case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU: return "virtual";
    case VK_PHYSICAL_DEVICE_TYPE_CPU: return "software";
    default: return "other";
    }
}

void gpu_adapter_describe(gpu_adapter *adapter)
{
    vkGetPhysicalDeviceProperties(adapter->handle, &adapter->properties);
    vkGetPhysicalDeviceFeatures(adapter->handle, &adapter->features);
    floret_device *device = &adapter->public;
    device->name = adapter->properties.deviceName;
    device->kind = kind_name(adapter->properties.deviceType);
    device->driver = adapter->driver;
    device->max_group_threads = adapter->properties.limits.maxComputeWorkGroupInvocations;
    device->has_doubles = adapter->features.shaderFloat64;
    adapter->is_nvidia = adapter->properties.vendorID == 0x10de;
    device->memory_bytes = largest_heap(adapter->handle);
    snprintf(adapter->driver, sizeof adapter->driver, "version %#x",
             adapter->properties.driverVersion);
    if (adapter->properties.apiVersion < VK_API_VERSION_1_1) {
        device->unusable = "its driver is older than Vulkan 1.1";
        return;
    }
    /* Vulkan promises only four. */
    if (adapter->properties.limits.maxPerStageDescriptorStorageBuffers < GPU_BINDINGS - 1)
        device->unusable = "it allows a shader fewer than eight storage buffers";
    choose_queue(adapter);
    describe_subgroups(adapter);
    describe_driver(adapter);
    adapter->has_pipeline_statistics =
        has_extension(adapter->handle, VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME);
    adapter->is_portability_subset = has_extension(adapter->handle, "VK_KHR_portability_subset");
}
