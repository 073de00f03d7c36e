/* The instance: loading the drivers and the validation layers, and choosing among their devices. */
#include "base/text.h"
#include "gpu/internal.h"

#include <stdlib.h>

static const char *reason_of(VkResult result)
{
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY: return "out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "the device is out of memory; try smaller tiles";
    case VK_ERROR_DEVICE_LOST: return "the device was lost, perhaps to the driver's watchdog";
    case VK_ERROR_LAYER_NOT_PRESENT:
        return "the validation layers are missing; install vulkan-validationlayers";
    default: return "the Vulkan driver failed";
    }
}

bool vk_ok(VkResult result, const char *action, floret_error *err)
{
    if (result == VK_SUCCESS) return true;
    return FAIL(err, "cannot %s: %s (VkResult %d)", action, reason_of(result), result);
}

static bool fail_for_no_driver(floret_error *err)
{
    return FAIL(err, "found no Vulkan device. Install your GPU's Vulkan driver. On Debian and "
                     "Ubuntu, the package mesa-vulkan-drivers serves AMD and Intel GPUs and has "
                     "lavapipe, which needs no GPU; NVIDIA's comes with its own driver package");
}

/* The layers may call this on any thread that calls Vulkan. */
static VKAPI_ATTR VkBool32 VKAPI_CALL on_validation_message(
    VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT type,
    const VkDebugUtilsMessengerCallbackDataEXT *data, void *user)
{
    (void)severity, (void)type;
    gpu_instance *instance = user;
    instance->validation_messages++;
    warn(&instance->warnings, "validation: %s", data->pMessage);
    return VK_FALSE; /* let the call go ahead */
}

static bool create_messenger(gpu_instance *instance, floret_error *err)
{
    /* The loader exports only the core functions. An extension's must be looked up. */
    PFN_vkCreateDebugUtilsMessengerEXT create =
        (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(instance->handle,
                                                                  "vkCreateDebugUtilsMessengerEXT");
    VkDebugUtilsMessengerCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = on_validation_message,
        .pUserData = instance,
    };
    VkResult result = create(instance->handle, &info, NULL, &instance->messenger);
    return vk_ok(result, "start validation", err);
}

static bool create_instance(gpu_instance *instance, const gpu_device_desc *desc, floret_error *err)
{
    enum { MAX_WINDOW_EXTENSIONS = 15, MAX_OWN_EXTENSIONS = 3 };
    const char *extensions[MAX_WINDOW_EXTENSIONS + MAX_OWN_EXTENSIONS];
    uint32_t count = 0;
    for (const char *const *name = desc->window_extensions; name && *name; name++) {
        if (count == MAX_WINDOW_EXTENSIONS) return REFUSE(err, "too many extensions");
        extensions[count++] = *name;
    }
    instance->has_debug_utils =
        desc->validate || vk_has_extension(NULL, VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    if (instance->has_debug_utils) extensions[count++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;

    /* Version 1.1 is the first with subgroup operations. */
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .pEngineName = "Floret",
                                     .apiVersion = VK_API_VERSION_1_1};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application,
                                 .ppEnabledExtensionNames = extensions};
#ifdef VK_KHR_portability_enumeration /* in the headers from 1.3.208 */
    /* Without this, the loader hides drivers such as MoltenVK. */
    if (vk_has_extension(NULL, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
        extensions[count++] = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
        info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
    }
#endif

    /* A driver does not check its input. The validation layers check every call against the
     * specification, and with this feature they also look for missing barriers. */
    const char *layer = "VK_LAYER_KHRONOS_validation";
    VkValidationFeatureEnableEXT sync = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    VkValidationFeaturesEXT validation = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                          .enabledValidationFeatureCount = 1,
                                          .pEnabledValidationFeatures = &sync};
    if (desc->validate) {
        info.pNext = &validation;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &layer;
        extensions[count++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    }

    info.enabledExtensionCount = count;
    VkInstance handle;
    VkResult result = vkCreateInstance(&info, NULL, &handle);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) return fail_for_no_driver(err);
    if (!vk_ok(result, "start Vulkan", err)) return false;
    instance->handle = handle;
    return true;
}

static int kind_rank(const gpu_adapter *adapter)
{
    switch (adapter->properties.deviceType) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return 3;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return 2;
    case VK_PHYSICAL_DEVICE_TYPE_CPU: return 0;
    default: return 1;
    }
}

/* A discrete GPU is preferred to an integrated one, and that to software. Between two of one kind,
 * more memory suggests more speed. */
static bool is_better(const gpu_adapter *a, const gpu_adapter *b)
{
    if (kind_rank(a) != kind_rank(b)) return kind_rank(a) > kind_rank(b);
    return a->info.device.memory_bytes > b->info.device.memory_bytes;
}

bool gpu_instance_create(gpu_instance *instance, const gpu_device_desc *desc, floret_error *err)
{
    instance->warnings = desc->warnings;
    if (!create_instance(instance, desc, err)) return false;
    if (desc->validate && !create_messenger(instance, err)) return false;

    VkPhysicalDevice handles[MAX_ADAPTERS];
    uint32_t count = MAX_ADAPTERS;
    /* Errors are negative. A list that does not fit gives VK_INCOMPLETE, which is positive. */
    VkResult result = vkEnumeratePhysicalDevices(instance->handle, &count, handles);
    if (result < VK_SUCCESS || count == 0) return fail_for_no_driver(err);
    instance->adapter_count = count;
    gpu_adapter *best = NULL;
    for (uint32_t i = 0; i < count; i++) {
        gpu_adapter *adapter = &instance->adapters[i];
        adapter->handle = handles[i];
        adapter->info.device.index = i;
        gpu_adapter_describe(adapter);
        if (!adapter->info.device.unusable && (!best || is_better(adapter, best))) best = adapter;
    }
    if (best) best->info.device.is_default = true;
    return true;
}

void gpu_instance_destroy(gpu_instance *instance)
{
    if (instance->messenger) {
        PFN_vkDestroyDebugUtilsMessengerEXT destroy =
            (PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
                instance->handle, "vkDestroyDebugUtilsMessengerEXT");
        destroy(instance->handle, instance->messenger, NULL);
    }
    if (instance->handle) vkDestroyInstance(instance->handle, NULL);
}

static bool matches(const floret_device *device, const char *wanted)
{
    if (!wanted || !wanted[0]) return device->is_default;
    char *end;
    unsigned long index = strtoul(wanted, &end, 10);
    /* A large number, such as 4090, is a part of a name. */
    if (!*end && index < MAX_ADAPTERS) return index == device->index;
    /* Lavapipe reports the name of the rasteriser that it is built on. */
    if (strcmp(wanted, "lavapipe") == 0) wanted = "llvmpipe";
    return contains_ignoring_case(device->name, wanted);
}

const gpu_adapter *gpu_instance_choose(const gpu_instance *instance, const char *wanted,
                                       floret_error *err)
{
    for (uint32_t i = 0; i < instance->adapter_count; i++) {
        const floret_device *device = &instance->adapters[i].info.device;
        if (!matches(device, wanted)) continue;
        if (!device->unusable) return &instance->adapters[i];
        error_set(err, FLORET_FAILED, "cannot use %s: %s", device->name, device->unusable);
        return NULL;
    }
    if (!wanted || !wanted[0]) { /* there is no default, so no device is usable */
        const floret_device *first = &instance->adapters[0].info.device;
        error_set(err, FLORET_FAILED, "cannot use %s: %s", first->name, first->unusable);
        return NULL;
    }
    text known = {0};
    for (uint32_t i = 0; i < instance->adapter_count; i++)
        text_printf(&known, "%s%u %s", i ? ", " : "", i, instance->adapters[i].info.device.name);
    error_set(err, FLORET_BAD_INPUT, "unknown device \"%s\" (known: %s)", wanted,
              text_string(&known));
    text_free(&known);
    return NULL;
}

struct floret_device_list {
    gpu_instance instance;
};

floret_device_list *floret_device_list_create(floret_error *err)
{
    floret_device_list *list = allocate(1, sizeof *list, err);
    if (list && !gpu_instance_create(&list->instance, &(gpu_device_desc){.name = NULL}, err))
        floret_device_list_destroy(&list);
    return list;
}

const floret_device *floret_device_list_get(const floret_device_list *list, size_t index)
{
    return index < list->instance.adapter_count ? &list->instance.adapters[index].info.device
                                                : NULL;
}

void floret_device_list_destroy(floret_device_list **list)
{
    if (!*list) return;
    gpu_instance_destroy(&(*list)->instance);
    free(*list);
    *list = NULL;
}
