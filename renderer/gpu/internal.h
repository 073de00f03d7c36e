/* The Vulkan objects behind this folder's handles. Only files in gpu/ include this. */
#ifndef FLORET_GPU_INTERNAL_H
#define FLORET_GPU_INTERNAL_H

#include "gpu/commands.h"

#include <stdatomic.h>
#include <vulkan/vulkan.h>

/* Returns true for VK_SUCCESS. Otherwise it sets the error to "cannot <action>: <reason>". */
bool vk_ok(VkResult result, const char *action, floret_error *err);

/* Returns whether a physical device offers the extension. If `device` is NULL, this asks about an
 * instance extension. */
bool vk_has_extension(VkPhysicalDevice device, const char *name);

enum { MAX_ADAPTERS = 64 };

/* A physical device: a GPU as the driver lists it, before it is opened. */
typedef struct gpu_adapter {
    gpu_info info; /* its strings point into this struct */
    VkPhysicalDevice handle;
    VkPhysicalDeviceProperties properties;
    char driver[2 * VK_MAX_DRIVER_INFO_SIZE];
    uint32_t queue_family;
    uint32_t timestamp_bits; /* how many bits of a timestamp are valid; zero if there are none */
    bool has_pipeline_statistics;
    bool is_portability_subset; /* it is built on another interface, as MoltenVK is on Metal */
} gpu_adapter;

/* Fills in an adapter of which only the handle is set. */
void gpu_adapter_describe(gpu_adapter *adapter);

/* The connection to the Vulkan loader, and the adapters that its drivers offer. The validation
 * layers hold its address, so it must not move. */
typedef struct gpu_instance {
    VkInstance handle;
    bool has_debug_utils; /* objects can be named, and commands labelled */
    VkDebugUtilsMessengerEXT messenger;
    warning_sink warnings;
    atomic_uint validation_messages;
    gpu_adapter adapters[MAX_ADAPTERS];
    uint32_t adapter_count;
} gpu_instance;

/* Starts Vulkan and describes its adapters. `instance` starts zeroed. If this fails,
 * gpu_instance_destroy releases what was made. */
bool gpu_instance_create(gpu_instance *instance, const gpu_device_desc *desc, floret_error *err);
void gpu_instance_destroy(gpu_instance *instance);

/* Returns the usable adapter that `wanted` names, as in gpu_device_desc.name, or NULL. */
const gpu_adapter *gpu_instance_choose(const gpu_instance *instance, const char *wanted,
                                       floret_error *err);

struct gpu_device {
    gpu_instance instance;
    const gpu_adapter *adapter;
    VkDevice handle;
    VkQueue queue;
    VkRenderPass render_passes[GPU_FORMAT_COUNT]; /* each draws to one gpu_image of that format */
    bool can_present;
    size_t allocated_bytes;
    bool has_unsubmitted_commands; /* a recording has begun, and has not reached the queue */
    uint64_t last_timestamp;       /* the latest that was read, in ticks */
    /* These are NULL without VK_EXT_debug_utils. */
    PFN_vkSetDebugUtilsObjectNameEXT set_object_name;
    PFN_vkCmdBeginDebugUtilsLabelEXT begin_label;
    PFN_vkCmdEndDebugUtilsLabelEXT end_label;
    PFN_vkCmdInsertDebugUtilsLabelEXT insert_label;
};

/* Gives an object the name that RenderDoc, Nsight and the validation layers show for it. */
void gpu_name_object(const gpu_device *gpu, VkObjectType type, uint64_t handle, const char *name);

/* Allocates memory that has the `required` flags, and the `preferred` ones too if it can. Each
 * buffer and image gets an allocation of its own: Vulkan allows at least 4096, and Floret needs a
 * few dozen. */
bool gpu_allocate(const gpu_device *gpu, VkMemoryRequirements needs, VkMemoryPropertyFlags required,
                  VkMemoryPropertyFlags preferred, VkDeviceMemory *memory, floret_error *err);

/* One side of a barrier: where in the pipeline memory is touched, and how. */
typedef struct gpu_access {
    VkPipelineStageFlags stages;
    VkAccessFlags accesses;
} gpu_access;

/* What the commands so far have done to a buffer or an image. */
typedef struct access_history {
    gpu_access last_write;
    gpu_access reads; /* all reads since that write, to each of which it is visible */
} access_history;

struct gpu_buffer {
    gpu_device *gpu;
    VkBuffer handle;
    VkDeviceMemory memory;
    gpu_buffer_kind kind;
    size_t bytes;
    void *mapped;
    access_history history;
};

struct gpu_image {
    gpu_device *gpu;
    VkImage handle;
    VkDeviceMemory memory;
    VkImageView view;
    VkFramebuffer framebuffer; /* of an attachment; else null */
    VkRenderPass render_pass;  /* of an attachment; the device owns it */
    floret_extent size;
    size_t bytes;
    VkImageLayout layout; /* as it will be after the commands recorded so far */
    access_history history;
};

VkFormat gpu_vulkan_format(gpu_format format);

/* Does what gpu_image_create does, with any format and usage, and without a framebuffer. */
gpu_image *gpu_image_create_for(gpu_device *gpu, const char *name, VkFormat format,
                                VkImageUsageFlags usage, floret_extent size, floret_error *err);

/* Creates a view, which says how to interpret an image. Floret's views show the whole image in its
 * own format. */
bool gpu_create_view(const gpu_device *gpu, VkImage image, VkFormat format, VkImageView *view,
                     floret_error *err);

struct gpu_sampler {
    gpu_device *gpu;
    VkSampler handle;
};

struct gpu_pipeline {
    const gpu_device *gpu;
    char name[32];
    VkPipeline handle;
    VkPipelineBindPoint bind_point;
    VkShaderStageFlagBits stage; /* compute or fragment: it has the bindings and push constants */
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    gpu_binding_use bindings[GPU_MAX_BINDINGS];
    uint32_t binding_count;
    cache_key key; /* see gpu_pipeline_key */
    bool has_run;
    gpu_statistics statistics;
};

VkDescriptorType gpu_descriptor_type(gpu_binding_use use);

typedef struct render_pass_desc {
    VkFormat format;
    /* The render pass takes the attachment in the first layout, and leaves it in the second. */
    VkImageLayout initial_layout, final_layout;
    const VkSubpassDependency *dependency; /* may be NULL */
} render_pass_desc;

/* Creates a render pass that draws to one colour attachment. */
bool gpu_create_render_pass(const gpu_device *gpu, const render_pass_desc *desc,
                            VkRenderPass *render_pass, floret_error *err);

/* Creates a framebuffer that gives such a render pass `view` as its attachment. */
bool gpu_create_framebuffer(const gpu_device *gpu, VkRenderPass render_pass, VkImageView view,
                            floret_extent size, VkFramebuffer *framebuffer, floret_error *err);

/* Fills in a graphics pipeline's fixed-function state, and creates it. */
VkResult gpu_create_graphics_pipeline(gpu_pipeline *pipeline, const gpu_pipeline_desc *desc,
                                      const VkPipelineShaderStageCreateInfo stages[2],
                                      VkPipelineCreateFlags flags, VkPipelineCache cache);

/* Fills in the statistics of a pipeline that was created to capture them. */
void gpu_read_statistics(gpu_pipeline *pipeline);

/* The barriers that the next command needs. They are recorded together, so the GPU stalls once. */
typedef struct barrier_batch {
    VkPipelineStageFlags src_stages, dst_stages;
    VkBufferMemoryBarrier buffers[GPU_MAX_BINDINGS + 1];
    VkImageMemoryBarrier images[GPU_MAX_BINDINGS + 1];
    uint32_t buffer_count, image_count;
} barrier_batch;

enum { MAX_DESCRIPTOR_POOLS = 64 };

struct gpu_commands {
    gpu_device *gpu;
    VkCommandPool pool;
    VkCommandBuffer handle;
    VkFence fence; /* tells the host that the submission is done */
    bool in_flight;
    double submitted_at_ms;
    floret_error failure; /* the first failure of this recording, or FLORET_OK */
    barrier_batch barriers;

    VkDescriptorPool descriptor_pools[MAX_DESCRIPTOR_POOLS];
    uint32_t descriptor_sets; /* allocated in this recording */

    VkQueryPool timestamps; /* null on a device without them */
    uint32_t timestamp_count;
    uint32_t timers[GPU_MAX_TIMESTAMPS]; /* the timer that each timestamp was given */

    VkSemaphore image_acquired; /* signalled when a swapchain's image may be drawn to */
};

/* Keeps the first failure for gpu_commands_submit, and returns whether all has gone well so far. */
bool gpu_commands_check(gpu_commands *commands, VkResult result, const char *action);

/* Does what gpu_commands_submit does. The GPU waits on `wait` before it writes to an attachment,
 * and signals `signal` when all is done. Either may be null. */
bool gpu_commands_submit_between(gpu_commands *commands, VkSemaphore wait, VkSemaphore signal,
                                 floret_error *err);

/* These three declare what the next command does to a buffer, to an image, or to all the bindings
 * of a call. Each adds the barriers that this needs to the batch. */
void barrier_for_buffer(gpu_commands *commands, gpu_buffer *buffer, gpu_access next);
void barrier_for_image(gpu_commands *commands, gpu_image *image, gpu_access next,
                       VkImageLayout layout);
void barrier_for_call(gpu_commands *commands, const gpu_call *call);

/* Records the batch, if it has any barriers. Call this just before recording the command. */
void barrier_flush(gpu_commands *commands);

/* Makes everything that follows wait for everything before. */
void barrier_for_all(gpu_commands *commands);

/* Opens a debug label, and binds the call's pipeline, descriptors and push constants. If that
 * succeeds, record the dispatch or the draw, and then call gpu_end_call. */
bool gpu_begin_call(gpu_commands *commands, const gpu_call *call);
void gpu_end_call(gpu_commands *commands);

enum { MAX_SWAPCHAIN_IMAGES = 16 };

typedef struct swapchain_image {
    VkImageView view; /* null off screen, where the gpu_image has it */
    VkFramebuffer framebuffer;
    /* Signalled when the image is drawn. Each image has its own, because only acquiring that image
     * again proves that its presentation has stopped waiting on the semaphore. */
    VkSemaphore drawn;
} swapchain_image;

struct gpu_swapchain {
    gpu_device *gpu;
    VkSurfaceKHR surface; /* null off screen */
    VkSurfaceFormatKHR format;
    VkRenderPass render_pass;
    VkSwapchainKHR handle;
    gpu_image *off_screen;    /* the one image, if there is no surface */
    floret_extent asked_size; /* in pixels, as the caller gave it */
    floret_extent size;       /* of the images, within the limits of the window or the device */
    bool is_out_of_date;      /* the images must be made again before the next frame */
    bool holds_image;         /* one has been acquired, and not yet presented */
    swapchain_image images[MAX_SWAPCHAIN_IMAGES];
    uint32_t image_count, acquired_index;
};

#endif
