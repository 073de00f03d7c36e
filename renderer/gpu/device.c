/* The logical device: an adapter opened with the features, extensions and queue that Floret
 * uses. */
#include "gpu/internal.h"

#include <stdlib.h>

static bool open_device(gpu_device *gpu, bool for_window, floret_error *err)
{
    const gpu_adapter *adapter = gpu->adapter;
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = adapter->queue_family,
                                     .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    /* A feature that the device has is still off until it is enabled here. */
    VkPhysicalDeviceFeatures features = {.fragmentStoresAndAtomics = adapter->info.can_draw,
                                         .shaderFloat64 = adapter->info.device.has_doubles};
    const char *extensions[4];
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .ppEnabledExtensionNames = extensions,
                               .pEnabledFeatures = &features};

    /* An extension is enabled by its name. Its features are in a struct of its own, and those
     * structs form a linked list through pNext. */
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR,
        .pipelineExecutableInfo = VK_TRUE};
    if (adapter->has_pipeline_statistics) {
        extensions[info.enabledExtensionCount++] =
            VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME;
        info.pNext = &statistics;
    }
    VkPhysicalDeviceSubgroupSizeControlFeaturesEXT subgroup_sizes = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES_EXT,
        .pNext = adapter->has_pipeline_statistics ? &statistics : NULL,
        .subgroupSizeControl = VK_TRUE};
    if (adapter->info.device.min_subgroup_size < adapter->info.device.max_subgroup_size) {
        extensions[info.enabledExtensionCount++] = VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME;
        info.pNext = &subgroup_sizes;
    }
    /* The specification requires this one to be enabled wherever it is offered. */
    if (adapter->is_portability_subset)
        extensions[info.enabledExtensionCount++] = "VK_KHR_portability_subset";
    gpu->can_present =
        for_window && vk_has_extension(adapter->handle, VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    if (gpu->can_present)
        extensions[info.enabledExtensionCount++] = VK_KHR_SWAPCHAIN_EXTENSION_NAME;

    VkDevice handle;
    VkResult result = vkCreateDevice(adapter->handle, &info, NULL, &handle);
    if (!vk_ok(result, "open the device", err)) return false;
    gpu->handle = handle;
    vkGetDeviceQueue(handle, adapter->queue_family, 0, &gpu->queue);
    return true;
}

static void load_debug_functions(gpu_device *gpu)
{
    VkInstance instance = gpu->instance.handle;
    gpu->set_object_name = (PFN_vkSetDebugUtilsObjectNameEXT)vkGetInstanceProcAddr(
        instance, "vkSetDebugUtilsObjectNameEXT");
    gpu->begin_label = (PFN_vkCmdBeginDebugUtilsLabelEXT)vkGetInstanceProcAddr(
        instance, "vkCmdBeginDebugUtilsLabelEXT");
    gpu->end_label = (PFN_vkCmdEndDebugUtilsLabelEXT)vkGetInstanceProcAddr(
        instance, "vkCmdEndDebugUtilsLabelEXT");
    gpu->insert_label = (PFN_vkCmdInsertDebugUtilsLabelEXT)vkGetInstanceProcAddr(
        instance, "vkCmdInsertDebugUtilsLabelEXT");
}

/* Makes one render pass for each format of gpu_image. Barriers change an image's layout, for
 * drawing as for any other use, so these render passes leave it as it is. */
static bool create_render_passes(gpu_device *gpu, floret_error *err)
{
    for (gpu_format format = 0; format < GPU_FORMAT_COUNT; format++) {
        render_pass_desc desc = {.format = gpu_vulkan_format(format),
                                 .initial_layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                 .final_layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
        if (!gpu_create_render_pass(gpu, &desc, &gpu->render_passes[format], err)) return false;
    }
    return true;
}

gpu_device *gpu_device_create(const gpu_device_desc *desc, floret_error *err)
{
    gpu_device *gpu = allocate(1, sizeof *gpu, err);
    if (!gpu) return NULL;
    if (!gpu_instance_create(&gpu->instance, desc, err)) goto fail;
    gpu->adapter = gpu_instance_choose(&gpu->instance, desc->name, err);
    if (!gpu->adapter) goto fail;
    if (!open_device(gpu, desc->window_extensions != NULL, err)) goto fail;
    if (gpu->instance.has_debug_utils) load_debug_functions(gpu);
    if (gpu->adapter->info.can_draw && !create_render_passes(gpu, err)) goto fail;
    return gpu;
fail:
    gpu_device_destroy(&gpu);
    return NULL;
}

void gpu_device_destroy(gpu_device **device)
{
    gpu_device *gpu = *device;
    if (!gpu) return;
    if (gpu->handle) {
        /* Like free(), every vkDestroy function accepts a null handle. */
        for (size_t i = 0; i < GPU_FORMAT_COUNT; i++)
            vkDestroyRenderPass(gpu->handle, gpu->render_passes[i], NULL);
        vkDestroyDevice(gpu->handle, NULL);
    }
    gpu_instance_destroy(&gpu->instance);
    free(gpu);
    *device = NULL;
}

const gpu_info *gpu_device_info(const gpu_device *gpu)
{
    return &gpu->adapter->info;
}

size_t gpu_allocated_bytes(const gpu_device *gpu)
{
    return gpu->allocated_bytes;
}

bool gpu_check_validation(gpu_device *gpu, floret_error *err)
{
    unsigned messages = atomic_exchange(&gpu->instance.validation_messages, 0);
    if (messages == 0) return true;
    return FAIL(err, "the validation layers sent %u messages", messages);
}

void gpu_name_object(const gpu_device *gpu, VkObjectType type, uint64_t handle, const char *name)
{
    if (!gpu->set_object_name) return;
    VkDebugUtilsObjectNameInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
        .objectType = type,
        .objectHandle = handle,
        .pObjectName = name,
    };
    gpu->set_object_name(gpu->handle, &info);
}
