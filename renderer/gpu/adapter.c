/* Asking a physical device what it can do. Vulkan promises little, so every limit that matters is
 * queried here, once, and the rest of Floret reads gpu_info. */
#include "gpu/internal.h"

#include <stdlib.h>

enum { NVIDIA_VENDOR_ID = 0x10de };

static VkResult list_extensions(VkPhysicalDevice device, uint32_t *count,
                                VkExtensionProperties *list)
{
    return device ? vkEnumerateDeviceExtensionProperties(device, NULL, count, list)
                  : vkEnumerateInstanceExtensionProperties(NULL, count, list);
}

bool vk_has_extension(VkPhysicalDevice device, const char *name)
{
    /* Vulkan lists things in two calls: the first gives the count, and the second fills the
     * array. */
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

/* Returns the index of the first family that has all of `flags`, or -1. */
static int find_queue_family(const VkQueueFamilyProperties *families, uint32_t count,
                             VkQueueFlags flags)
{
    for (uint32_t i = 0; i < count; i++)
        if ((families[i].queueFlags & flags) == flags) return (int)i;
    return -1;
}

/* Queues come in families, each of which takes certain kinds of command. Floret uses one queue: of
 * the first family that computes and draws, or else of the first that computes. */
static void choose_queue_family(gpu_adapter *adapter, const VkPhysicalDeviceFeatures *features)
{
    VkQueueFamilyProperties families[16];
    uint32_t count = COUNT_OF(families);
    vkGetPhysicalDeviceQueueFamilyProperties(adapter->handle, &count, families);
    int family = find_queue_family(families, count, VK_QUEUE_COMPUTE_BIT | VK_QUEUE_GRAPHICS_BIT);
    adapter->info.can_draw = family >= 0 && features->fragmentStoresAndAtomics;
    if (family < 0) family = find_queue_family(families, count, VK_QUEUE_COMPUTE_BIT);
    if (family < 0) {
        adapter->info.device.unusable = "it has no compute queue";
        return;
    }
    adapter->queue_family = (uint32_t)family;
    adapter->timestamp_bits = families[family].timestampValidBits;
    adapter->info.device.has_timestamps = adapter->timestamp_bits > 0;
}

/* Properties newer than Vulkan 1.0 are asked for by chaining their struct on through pNext. */
static void query_properties(VkPhysicalDevice device, void *properties)
{
    VkPhysicalDeviceProperties2 head = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                        .pNext = properties};
    vkGetPhysicalDeviceProperties2(device, &head);
}

/* A subgroup is the set of threads that run in lockstep: NVIDIA's warp, or AMD's wave. A ballot
 * asks which of them are active, and is how Floret measures divergence. */
static void describe_subgroups(gpu_adapter *adapter)
{
    VkPhysicalDeviceSubgroupProperties subgroups = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    query_properties(adapter->handle, &subgroups);
    VkSubgroupFeatureFlags needed = VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT |
                                    VK_SUBGROUP_FEATURE_ARITHMETIC_BIT;
    bool has_operations = (subgroups.supportedOperations & needed) == needed;
    VkShaderStageFlags stages = has_operations ? subgroups.supportedStages : 0;
    floret_device *device = &adapter->info.device;
    device->subgroup_size = subgroups.subgroupSize;
    device->has_ballots = stages & VK_SHADER_STAGE_COMPUTE_BIT;
    device->has_fragment_ballots = stages & VK_SHADER_STAGE_FRAGMENT_BIT;
    if (subgroups.supportedStages & VK_SHADER_STAGE_COMPUTE_BIT)
        adapter->info.subgroup_operations = subgroups.supportedOperations;
    if (subgroups.supportedStages & VK_SHADER_STAGE_FRAGMENT_BIT)
        adapter->info.fragment_subgroup_operations = subgroups.supportedOperations;
}

/* AMD's and Intel's GPUs can run a compute shader with subgroups of several sizes. */
static void describe_subgroup_sizes(gpu_adapter *adapter)
{
    floret_device *device = &adapter->info.device;
    device->min_subgroup_size = device->max_subgroup_size = device->subgroup_size;
    if (!vk_has_extension(adapter->handle, VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME)) return;
    VkPhysicalDeviceSubgroupSizeControlPropertiesEXT control = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES_EXT};
    query_properties(adapter->handle, &control);
    if (!(control.requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT)) return;
    device->min_subgroup_size = control.minSubgroupSize;
    device->max_subgroup_size = control.maxSubgroupSize;
    adapter->info.max_workgroup_subgroups = control.maxComputeWorkgroupSubgroups;
}

/* Only vendors' extensions describe a core. Neither gives its shared memory, so that is taken to be
 * what one workgroup may have, which is a lower bound. */
static void describe_core(gpu_adapter *adapter)
{
    gpu_info *info = &adapter->info;
    if (vk_has_extension(adapter->handle, VK_NV_SHADER_SM_BUILTINS_EXTENSION_NAME)) {
        VkPhysicalDeviceShaderSMBuiltinsPropertiesNV core = {
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SM_BUILTINS_PROPERTIES_NV};
        query_properties(adapter->handle, &core);
        /* The extension gives only the cores and their warps. The other figures, and the 32 lanes
         * of a warp, are from NVIDIA's CUDA programming guide. */
        info->core = (gpu_core){.schedulers = 4,
                                .max_subgroups = core.shaderWarpsPerSM / 4,
                                .registers = 16384,
                                .register_unit = 8,
                                .max_workgroups = core.shaderWarpsPerSM / 2};
        info->lanes = core.shaderSMCount * info->core.schedulers * 32;
    } else if (vk_has_extension(adapter->handle, VK_AMD_SHADER_CORE_PROPERTIES_EXTENSION_NAME)) {
        VkPhysicalDeviceShaderCorePropertiesAMD core = {
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CORE_PROPERTIES_AMD};
        query_properties(adapter->handle, &core);
        info->core = (gpu_core){.schedulers = core.simdPerComputeUnit,
                                .max_subgroups = core.wavefrontsPerSimd,
                                .registers = core.vgprsPerSimd * core.wavefrontSize,
                                .register_unit = core.vgprAllocationGranularity,
                                .max_workgroups = core.simdPerComputeUnit * core.wavefrontsPerSimd};
        info->lanes = core.shaderEngineCount * core.shaderArraysPerEngineCount *
                      core.computeUnitsPerShaderArray * core.simdPerComputeUnit *
                      core.wavefrontSize;
    }
    info->core.shared_bytes = info->max_shared_bytes;
}

static void describe_driver(gpu_adapter *adapter)
{
    if (!vk_has_extension(adapter->handle, VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME)) return;
    VkPhysicalDeviceDriverProperties driver = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    query_properties(adapter->handle, &driver);
    snprintf(adapter->driver, sizeof adapter->driver, "%s %s", driver.driverName,
             driver.driverInfo);
    adapter->info.is_lavapipe = driver.driverID == VK_DRIVER_ID_MESA_LLVMPIPE;
}

static void describe_limits(gpu_adapter *adapter)
{
    const VkPhysicalDeviceLimits *limits = &adapter->properties.limits;
    gpu_info *info = &adapter->info;
    info->device.max_group_threads = limits->maxComputeWorkGroupInvocations;
    info->max_workgroup_size[0] = limits->maxComputeWorkGroupSize[0];
    info->max_workgroup_size[1] = limits->maxComputeWorkGroupSize[1];
    info->max_storage_buffer_bytes = limits->maxStorageBufferRange;
    info->max_shared_bytes = limits->maxComputeSharedMemorySize;
    info->max_image_side = limits->maxImageDimension2D;
    uint32_t framebuffer_side = MIN(limits->maxFramebufferWidth, limits->maxFramebufferHeight);
    info->max_attachment_side = MIN(framebuffer_side, info->max_image_side);
    if (limits->maxPerStageDescriptorStorageBuffers < GPU_REQUIRED_STORAGE_BUFFERS)
        info->device.unusable = "it allows a shader fewer than eight storage buffers";

    VkFormatProperties floats;
    vkGetPhysicalDeviceFormatProperties(adapter->handle, VK_FORMAT_R32G32B32A32_SFLOAT, &floats);
    info->filters_float_images =
        floats.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT;
}

static uint64_t largest_device_heap(VkPhysicalDevice device)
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
    const VkPhysicalDeviceProperties *properties = &adapter->properties;
    VkPhysicalDeviceFeatures features;
    vkGetPhysicalDeviceProperties(adapter->handle, &adapter->properties);
    vkGetPhysicalDeviceFeatures(adapter->handle, &features);
    snprintf(adapter->driver, sizeof adapter->driver, "version %#x", properties->driverVersion);
    floret_device *device = &adapter->info.device;
    device->name = properties->deviceName;
    device->kind = kind_name(properties->deviceType);
    device->driver = adapter->driver;
    device->has_doubles = features.shaderFloat64;
    device->memory_bytes = largest_device_heap(adapter->handle);
    adapter->info.is_software = properties->deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    adapter->info.is_nvidia = properties->vendorID == NVIDIA_VENDOR_ID;
    describe_limits(adapter);
    /* The remaining queries need Vulkan 1.1 themselves. */
    if (properties->apiVersion < VK_API_VERSION_1_1) {
        device->unusable = "its driver is older than Vulkan 1.1";
        return;
    }
    choose_queue_family(adapter, &features);
    describe_subgroups(adapter);
    describe_subgroup_sizes(adapter);
    describe_core(adapter);
    describe_driver(adapter);
    adapter->has_pipeline_statistics =
        vk_has_extension(adapter->handle, VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME);
    adapter->is_portability_subset = vk_has_extension(adapter->handle, "VK_KHR_portability_subset");
}
