#include "gpu/device.h"

static bool open_device(gpu_device *gpu, bool for_window, floret_error *err)
{
    const gpu_adapter *adapter = gpu->adapter;
    const char *extensions[4];
    VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos =
            &(VkDeviceQueueCreateInfo){.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                       .queueFamilyIndex = adapter->queue_family,
                                       .queueCount = 1,
                                       .pQueuePriorities = &(float){1}},
        .ppEnabledExtensionNames = extensions,
        .pEnabledFeatures =
            &(VkPhysicalDeviceFeatures){.fragmentStoresAndAtomics = adapter->can_draw,
                                        .shaderFloat64 = adapter->public.has_doubles},
    };
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR,
        .pipelineExecutableInfo = VK_TRUE};
    if (adapter->has_pipeline_statistics) {
        extensions[info.enabledExtensionCount++] =
            VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME;
        info.pNext = &statistics;
    }
    if (adapter->is_portability_subset)
        extensions[info.enabledExtensionCount++] = "VK_KHR_portability_subset";
    gpu->can_present =
        for_window && has_extension(adapter->handle, VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    if (gpu->can_present)
        extensions[info.enabledExtensionCount++] = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    VkDevice handle;
    if (!vk_ok(vkCreateDevice(adapter->handle, &info, NULL, &handle), "open the device", err))
        return false;
    gpu->handle = handle;
    vkGetDeviceQueue(handle, adapter->queue_family, 0, &gpu->queue);
    return true;
}

static bool create_layouts(gpu_device *gpu, floret_error *err)
{
    VkDescriptorSetLayoutBinding bindings[GPU_BINDINGS];
    for (uint32_t i = 0; i < GPU_BINDINGS; i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){i, gpu_binding_type(i), 1, GPU_STAGES, NULL};
    VkDescriptorSetLayoutCreateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = GPU_BINDINGS,
        .pBindings = bindings,
    };
    VkPipelineLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &gpu->set_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){GPU_STAGES, 0, GPU_PUSH_BYTES},
    };
    return vk_ok(vkCreateDescriptorSetLayout(gpu->handle, &set, NULL, &gpu->set_layout),
                 "create a descriptor layout", err) &&
           vk_ok(vkCreatePipelineLayout(gpu->handle, &layout, NULL, &gpu->pipeline_layout),
                 "create a pipeline layout", err);
}

static bool create_blank_pass(gpu_device *gpu, floret_error *err)
{
    VkRenderPassCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        .subpassCount = 1,
        .pSubpasses = &(VkSubpassDescription){.pipelineBindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS},
    };
    return vk_ok(vkCreateRenderPass(gpu->handle, &info, NULL, &gpu->blank_pass),
                 "create a render pass", err);
}

bool gpu_device_create(gpu_device *gpu, const floret_renderer_desc *desc, floret_error *err)
{
    if (!gpu_instance_create(&gpu->instance, desc, err)) return false;
    gpu->adapter = gpu_instance_choose(&gpu->instance, desc->device, err);
    return gpu->adapter && open_device(gpu, desc->window_extensions != NULL, err) &&
           create_layouts(gpu, err) && (!gpu->adapter->can_draw || create_blank_pass(gpu, err));
}

void gpu_device_destroy(gpu_device *gpu)
{
    if (gpu->handle) {
        vkDestroyRenderPass(gpu->handle, gpu->blank_pass, NULL);
        vkDestroyPipelineLayout(gpu->handle, gpu->pipeline_layout, NULL);
        vkDestroyDescriptorSetLayout(gpu->handle, gpu->set_layout, NULL);
        vkDestroyDevice(gpu->handle, NULL);
    }
    gpu_instance_destroy(&gpu->instance);
}

bool gpu_check_validation(gpu_device *gpu, floret_error *err)
{
    unsigned messages = atomic_exchange(&gpu->instance.validation_messages, 0);
    return messages == 0 || FAIL(err, "the validation layers sent %u messages", messages);
}
