/* An open device with one queue, and the one pipeline layout that every shader uses. */
#ifndef FLORET_GPU_DEVICE_H
#define FLORET_GPU_DEVICE_H

#include "gpu/instance.h"

/* Binding 0 is a uniform buffer, and the rest are storage buffers. */
enum { GPU_BINDINGS = 9, GPU_PUSH_BYTES = 128 };

#define GPU_STAGES (VK_SHADER_STAGE_COMPUTE_BIT | VK_SHADER_STAGE_FRAGMENT_BIT)

/* Must not move once created. */
typedef struct gpu_device {
    gpu_instance instance;
    const gpu_adapter *adapter;
    VkDevice handle;
    VkQueue queue;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout pipeline_layout;
    /* Has no attachment: fragment shaders write to the same buffers as compute shaders. */
    VkRenderPass blank_pass;
    bool can_present;
    size_t allocated_bytes;
} gpu_device;

/* `gpu` starts zeroed. Destroy it whether or not this succeeds. */
bool gpu_device_create(gpu_device *gpu, const floret_renderer_desc *desc, floret_error *err);
void gpu_device_destroy(gpu_device *gpu);

/* Fails if the validation layers have spoken since the last check. */
bool gpu_check_validation(gpu_device *gpu, floret_error *err);

static inline const VkPhysicalDeviceLimits *gpu_limits(const gpu_device *gpu)
{
    return &gpu->adapter->properties.limits;
}

static inline bool gpu_is_software(const gpu_device *gpu)
{
    return gpu->adapter->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
}

static inline VkDescriptorType gpu_binding_type(uint32_t binding)
{
    return binding == 0 ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

#endif
