#include "gpu/screen.h"

bool gpu_semaphore_create(const gpu_device *gpu, VkSemaphore *semaphore, floret_error *err)
{
    VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    return vk_ok(vkCreateSemaphore(gpu->handle, &info, NULL, semaphore), "create a semaphore", err);
}

/* The picture is sRGB already, so the format must not encode it again. */
static bool open_surface(screen *s, const floret_live_desc *desc, floret_error *err)
{
    const gpu_adapter *adapter = s->gpu->adapter;
    VkBool32 is_supported = VK_FALSE;
    if (s->gpu->can_present &&
        !desc->create_surface(desc->user, s->gpu->instance.handle, &s->surface))
        return FAIL(err, "cannot create a Vulkan surface for the window");
    if (s->surface)
        vkGetPhysicalDeviceSurfaceSupportKHR(adapter->handle, adapter->queue_family, s->surface,
                                             &is_supported);
    VkSurfaceFormatKHR formats[128];
    uint32_t count = is_supported ? COUNT_OF(formats) : 0;
    if (count && vkGetPhysicalDeviceSurfaceFormatsKHR(adapter->handle, s->surface, &count,
                                                      formats) < VK_SUCCESS)
        count = 0;
    for (uint32_t i = 0; i < count; i++) {
        s->format = formats[i];
        VkFormat f = s->format.format;
        if (s->format.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
            (f == VK_FORMAT_B8G8R8A8_UNORM || f == VK_FORMAT_R8G8B8A8_UNORM ||
             f == VK_FORMAT_A2R10G10B10_UNORM_PACK32 || f == VK_FORMAT_A2B10G10R10_UNORM_PACK32))
            return true;
    }
    return FAIL(err, "%s cannot draw to this window", adapter->public.name);
}

bool screen_create(screen *s, gpu_device *gpu, const floret_live_desc *desc, floret_error *err)
{
    *s = (screen){.gpu = gpu,
                  .format = {VK_FORMAT_R8G8B8A8_UNORM, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR}};
    if (!gpu->adapter->can_draw) return FAIL(err, "%s cannot draw", gpu->adapter->public.name);
    if (desc->create_surface && !open_surface(s, desc, err)) return false;
    VkAttachmentDescription colour = {.format = s->format.format,
                                      .samples = VK_SAMPLE_COUNT_1_BIT,
                                      .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                      .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                      .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                      .finalLayout =
                                          s->surface ? VK_IMAGE_LAYOUT_PRESENT_SRC_KHR
                                                     : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    VkRenderPassCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &colour,
        .subpassCount = 1,
        .pSubpasses = &(VkSubpassDescription){.colorAttachmentCount = 1,
                                              .pColorAttachments =
                                                  &(VkAttachmentReference){
                                                      0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL}},
        .dependencyCount = 1,
        .pDependencies =
            &(VkSubpassDependency){.srcSubpass = VK_SUBPASS_EXTERNAL,
                                   .srcStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                   .dstStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                   .srcAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
                                   .dstAccessMask = VK_ACCESS_COLOR_ATTACHMENT_READ_BIT |
                                                    VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT}};
    return vk_ok(vkCreateRenderPass(gpu->handle, &info, NULL, &s->pass), "create a render pass",
                 err);
}

static void destroy_images(screen *s)
{
    VkDevice device = s->gpu->handle;
    vkDeviceWaitIdle(device);
    for (struct screen_image *image = s->images; image < s->images + s->image_count; image++) {
        vkDestroyFramebuffer(device, image->framebuffer, NULL);
        vkDestroyImageView(device, image->view, NULL);
        vkDestroySemaphore(device, image->drawn, NULL);
        if (!s->surface) vkDestroyImage(device, image->handle, NULL);
        *image = (struct screen_image){0};
    }
    vkFreeMemory(device, s->memory, NULL);
    if (s->swapchain) vkDestroySwapchainKHR(device, s->swapchain, NULL);
    s->memory = VK_NULL_HANDLE;
    s->swapchain = VK_NULL_HANDLE;
    s->image_count = 0;
}

void screen_destroy(screen *s)
{
    if (!s->gpu) return;
    destroy_images(s);
    vkDestroyRenderPass(s->gpu->handle, s->pass, NULL);
    if (s->surface) vkDestroySurfaceKHR(s->gpu->instance.handle, s->surface, NULL);
}

static bool create_image(screen *s, floret_error *err)
{
    VkDevice device = s->gpu->handle;
    const VkPhysicalDeviceLimits *limits = gpu_limits(s->gpu);
    s->size = (floret_extent){MIN(s->asked.width, limits->maxFramebufferWidth),
                              MIN(s->asked.height, limits->maxFramebufferHeight)};
    VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .imageType = VK_IMAGE_TYPE_2D,
                              .format = s->format.format,
                              .extent = {s->size.width, s->size.height, 1},
                              .mipLevels = 1,
                              .arrayLayers = 1,
                              .samples = VK_SAMPLE_COUNT_1_BIT,
                              .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT};
    if (!vk_ok(vkCreateImage(device, &info, NULL, &s->images->handle), "create an image", err))
        return false;
    s->image_count = 1;
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device, s->images->handle, &needs);
    VkMemoryAllocateInfo allocation = {
        VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size,
        choose_memory_type(s->gpu, needs.memoryTypeBits, GPU_MEMORY_DEVICE)};
    return vk_ok(vkAllocateMemory(device, &allocation, NULL, &s->memory), "allocate an image",
                 err) &&
           vk_ok(vkBindImageMemory(device, s->images->handle, s->memory, 0), "bind an image", err);
}

/* FIFO waits for the display, which paces the frames. But a Wayland compositor never answers a
 * hidden window, and presenting to one can then block for good. Mailbox does not wait, and leaves
 * the pacing to the caller. A Wayland surface is known by taking its size from the swapchain. */
static VkPresentModeKHR choose_present_mode(const screen *s, const VkSurfaceCapabilitiesKHR *can)
{
    if (can->currentExtent.width != UINT32_MAX) return VK_PRESENT_MODE_FIFO_KHR;
    VkPresentModeKHR modes[16];
    uint32_t count = COUNT_OF(modes);
    if (vkGetPhysicalDeviceSurfacePresentModesKHR(s->gpu->adapter->handle, s->surface, &count,
                                                  modes) < VK_SUCCESS)
        count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (modes[i] == VK_PRESENT_MODE_MAILBOX_KHR) return modes[i];
    return VK_PRESENT_MODE_FIFO_KHR;
}

/* A window with no size, or one that is changing it, leaves no images. */
static bool create_swapchain(screen *s, floret_error *err)
{
    VkSurfaceCapabilitiesKHR can;
    if (!vk_ok(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(s->gpu->adapter->handle, s->surface, &can),
               "ask for the window's size", err))
        return false;
    s->size = (floret_extent){
        MAX(MIN(s->asked.width, can.maxImageExtent.width), can.minImageExtent.width),
        MAX(MIN(s->asked.height, can.maxImageExtent.height), can.minImageExtent.height)};
    if (!s->size.width || !s->size.height) return true;
    VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = s->surface,
        .minImageCount = can.minImageCount + (can.minImageCount != can.maxImageCount),
        .imageFormat = s->format.format,
        .imageColorSpace = s->format.colorSpace,
        .imageExtent = {s->size.width, s->size.height},
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
        .preTransform = can.currentTransform,
        .compositeAlpha = can.supportedCompositeAlpha & (~can.supportedCompositeAlpha + 1),
        .presentMode = choose_present_mode(s, &can),
        .clipped = VK_TRUE};
    VkResult result = vkCreateSwapchainKHR(s->gpu->handle, &info, NULL, &s->swapchain);
    if (result == VK_ERROR_OUT_OF_DATE_KHR) return true;
    VkImage handles[SCREEN_MAX_IMAGES];
    uint32_t count = 0;
    if (!vk_ok(result, "create a swapchain", err)) return false;
    vkGetSwapchainImagesKHR(s->gpu->handle, s->swapchain, &count, NULL);
    count = MIN(count, SCREEN_MAX_IMAGES);
    if (!vk_ok(vkGetSwapchainImagesKHR(s->gpu->handle, s->swapchain, &count, handles),
               "get a swapchain's images", err))
        return false;
    for (; s->image_count < count; s->image_count++)
        s->images[s->image_count].handle = handles[s->image_count];
    return true;
}

static bool complete_image(const screen *s, struct screen_image *image, floret_error *err)
{
    VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = image->handle,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                  .format = s->format.format,
                                  .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    VkFramebufferCreateInfo framebuffer = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                           .renderPass = s->pass,
                                           .attachmentCount = 1,
                                           .pAttachments = &image->view,
                                           .width = s->size.width,
                                           .height = s->size.height,
                                           .layers = 1};
    return vk_ok(vkCreateImageView(s->gpu->handle, &view, NULL, &image->view),
                 "create an image view", err) &&
           vk_ok(vkCreateFramebuffer(s->gpu->handle, &framebuffer, NULL, &image->framebuffer),
                 "create a framebuffer", err) &&
           gpu_semaphore_create(s->gpu, &image->drawn, err);
}

static bool rebuild(screen *s, floret_extent size, floret_error *err)
{
    destroy_images(s);
    s->asked = size;
    s->is_stale = true;
    if (!(s->surface ? create_swapchain : create_image)(s, err)) return false;
    for (uint32_t i = 0; i < s->image_count; i++)
        if (!complete_image(s, &s->images[i], err)) return false;
    s->is_stale = s->image_count == 0;
    return true;
}

bool screen_acquire(screen *s, floret_extent size, VkSemaphore acquired, bool *is_ready,
                    floret_error *err)
{
    const uint64_t patience_ns = 50000000;
    *is_ready = false;
    if ((s->is_stale || size.width != s->asked.width || size.height != s->asked.height) &&
        !rebuild(s, size, err))
        return false;
    *is_ready = !s->is_stale;
    if (!s->swapchain) return true;
    VkResult result = vkAcquireNextImageKHR(s->gpu->handle, s->swapchain, patience_ns, acquired,
                                            VK_NULL_HANDLE, &s->current);
    s->is_stale = result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR;
    *is_ready = result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR;
    return result >= VK_SUCCESS || s->is_stale || vk_ok(result, "get an image of the window", err);
}

void screen_begin(const screen *s, gpu_batch *batch)
{
    gpu_batch_begin_pass(batch, s->pass, s->images[s->current].framebuffer, s->size);
}

bool screen_present(screen *s, gpu_batch *batch, VkSemaphore acquired, floret_error *err)
{
    if (!s->surface) return gpu_batch_submit(batch, err);
    batch->waits_for = acquired;
    batch->signals = s->images[s->current].drawn;
    if (!gpu_batch_submit(batch, err)) return false;
    VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                             .waitSemaphoreCount = 1,
                             .pWaitSemaphores = &batch->signals,
                             .swapchainCount = 1,
                             .pSwapchains = &s->swapchain,
                             .pImageIndices = &s->current};
    VkResult result = vkQueuePresentKHR(s->gpu->queue, &info);
    if (result != VK_ERROR_OUT_OF_DATE_KHR && result != VK_SUBOPTIMAL_KHR)
        return vk_ok(result, "show the picture", err);
    s->is_stale = true;
    return true;
}
