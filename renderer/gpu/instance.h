/* The Vulkan instance, and the devices that it offers. */
#ifndef FLORET_GPU_INSTANCE_H
#define FLORET_GPU_INSTANCE_H

#include "base/error.h"

#include <stdatomic.h>
#include <vulkan/vulkan.h>

enum { GPU_MAX_DEVICES = 64 };

typedef struct gpu_adapter {
    floret_device public; /* its strings point into this struct */
    VkPhysicalDevice handle;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceFeatures features;
    char driver[2 * VK_MAX_DRIVER_INFO_SIZE];
    uint32_t queue_family;
    uint32_t timestamp_bits;
    bool can_draw; /* fragment shaders that write to buffers */
    bool has_pipeline_statistics;
    bool is_portability_subset;
    bool is_lavapipe;            /* the shaders work around two of its habits */
    bool is_nvidia;              /* the hardware, under any driver */
    uint32_t subgroups_per_core; /* the most that can be resident; 0 if unknown */
} gpu_adapter;

/* Must not move once created. */
typedef struct gpu_instance {
    VkInstance handle;
    VkDebugUtilsMessengerEXT messenger;
    warning_sink warnings;
    atomic_uint validation_messages;
    gpu_adapter adapters[GPU_MAX_DEVICES];
    uint32_t adapter_count;
} gpu_instance;

/* `instance` starts zeroed. Destroy it whether or not this succeeds. */
bool gpu_instance_create(gpu_instance *instance, const floret_renderer_desc *desc,
                         floret_error *err);
void gpu_instance_destroy(gpu_instance *instance);

/* `wanted` is an index, a part of a name, or NULL for the best. */
const gpu_adapter *gpu_instance_choose(const gpu_instance *instance, const char *wanted,
                                       floret_error *err);

/* Of a device, or with NULL of the instance. */
bool has_extension(VkPhysicalDevice device, const char *name);

/* Fills in an adapter from its handle. */
void gpu_adapter_describe(gpu_adapter *adapter);

/* True for VK_SUCCESS. Otherwise the error reads "cannot <action>: <reason>". */
bool vk_ok(VkResult result, const char *action, floret_error *err);

#endif
