/* A surface is Vulkan's view of a window, and a swapchain is the few images that take turns in it:
 * the program acquires one, draws to it and presents it, while another is on the display. The
 * swapchain is made for one size, so it is made again whenever the window changes. */
#include "gpu/internal.h"

#include <stdlib.h>

/* What is drawn is sRGB already, so the format must store it as it is, and not encode it again. */
static bool suits_encoded_colours(VkSurfaceFormatKHR format)
{
    if (format.colorSpace != VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) return false;
    return format.format == VK_FORMAT_B8G8R8A8_UNORM || format.format == VK_FORMAT_R8G8B8A8_UNORM ||
           format.format == VK_FORMAT_A2R10G10B10_UNORM_PACK32 ||
           format.format == VK_FORMAT_A2B10G10R10_UNORM_PACK32;
}

/* Sets the swapchain's format. Returns false if the device's queue cannot present to the surface,
 * or the surface has no suitable format. */
static bool choose_format(gpu_swapchain *s)
{
    const gpu_adapter *adapter = s->gpu->adapter;
    VkBool32 is_supported = VK_FALSE;
    vkGetPhysicalDeviceSurfaceSupportKHR(adapter->handle, adapter->queue_family, s->surface,
                                         &is_supported);
    if (!is_supported) return false;
    VkSurfaceFormatKHR formats[128];
    uint32_t count = COUNT_OF(formats);
    VkResult result =
        vkGetPhysicalDeviceSurfaceFormatsKHR(adapter->handle, s->surface, &count, formats);
    if (result < VK_SUCCESS) return false;
    for (uint32_t i = 0; i < count; i++) {
        s->format = formats[i];
        if (suits_encoded_colours(s->format)) return true;
    }
    return false;
}

static bool open_surface(gpu_swapchain *s, const gpu_swapchain_desc *desc, floret_error *err)
{
    if (s->gpu->can_present) {
        if (!desc->create_surface(desc->user, s->gpu->instance.handle, &s->surface))
            return FAIL(err, "cannot create a Vulkan surface for the window");
        if (choose_format(s)) return true;
    }
    return FAIL(err, "%s cannot draw to this window", s->gpu->adapter->info.device.name);
}

static bool create_render_pass(gpu_swapchain *s, floret_error *err)
{
    /* A subpass dependency is a barrier that belongs to the render pass. This one delays the change
     * of layout until the stage at which the submission waits for the acquired image. Off screen,
     * it makes a frame's writes wait for those of the frame before. */
    VkSubpassDependency after_acquiring = {
        .srcSubpass = VK_SUBPASS_EXTERNAL,
        .dstSubpass = 0,
        .srcStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
        .srcAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
        .dstAccessMask =
            VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
    /* Every frame covers the whole image, so it may start from the undefined layout. */
    render_pass_desc desc = {
        .format = s->format.format,
        .initial_layout = VK_IMAGE_LAYOUT_UNDEFINED,
        .final_layout =
            s->surface ? VK_IMAGE_LAYOUT_PRESENT_SRC_KHR : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
        .dependency = &after_acquiring,
    };
    return gpu_create_render_pass(s->gpu, &desc, &s->render_pass, err);
}

gpu_swapchain *gpu_swapchain_create(gpu_device *gpu, const gpu_swapchain_desc *desc,
                                    floret_error *err)
{
    if (!gpu->adapter->info.can_draw) {
        error_set(err, FLORET_FAILED, "%s cannot draw", gpu->adapter->info.device.name);
        return NULL;
    }
    gpu_swapchain *s = allocate(1, sizeof *s, err);
    if (!s) return NULL;
    s->gpu = gpu;
    s->format.format = VK_FORMAT_R8G8B8A8_UNORM;
    if (desc->create_surface && !open_surface(s, desc, err)) goto fail;
    if (!create_render_pass(s, err)) goto fail;
    return s;
fail:
    gpu_swapchain_destroy(&s);
    return NULL;
}

static void destroy_images(gpu_swapchain *s)
{
    VkDevice device = s->gpu->handle;
    vkDeviceWaitIdle(device);
    for (swapchain_image *image = s->images; image < s->images + s->image_count; image++) {
        vkDestroyFramebuffer(device, image->framebuffer, NULL);
        vkDestroyImageView(device, image->view, NULL);
        vkDestroySemaphore(device, image->drawn, NULL);
        *image = (swapchain_image){0};
    }
    s->image_count = 0;
    gpu_image_destroy(&s->off_screen);
    if (s->handle) vkDestroySwapchainKHR(device, s->handle, NULL);
    s->handle = VK_NULL_HANDLE;
}

void gpu_swapchain_destroy(gpu_swapchain **swapchain)
{
    gpu_swapchain *s = *swapchain;
    if (!s) return;
    destroy_images(s);
    vkDestroyRenderPass(s->gpu->handle, s->render_pass, NULL);
    if (s->surface) vkDestroySurfaceKHR(s->gpu->instance.handle, s->surface, NULL);
    free(s);
    *swapchain = NULL;
}

static bool create_semaphore(const gpu_device *gpu, VkSemaphore *semaphore, floret_error *err)
{
    VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    return vk_ok(vkCreateSemaphore(gpu->handle, &info, NULL, semaphore), "create a semaphore", err);
}

static bool create_off_screen_image(gpu_swapchain *s, floret_error *err)
{
    const gpu_info *info = &s->gpu->adapter->info;
    uint32_t max_side = info->max_attachment_side;
    s->size =
        (floret_extent){MIN(s->asked_size.width, max_side), MIN(s->asked_size.height, max_side)};
    s->off_screen = gpu_image_create_for(s->gpu, "off screen", s->format.format,
                                         VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, s->size, err);
    if (!s->off_screen) return false;
    s->image_count = 1;
    return gpu_create_framebuffer(s->gpu, s->render_pass, s->off_screen->view, s->size,
                                  &s->images[0].framebuffer, err);
}

/* FIFO waits for the display, which paces the frames. But a Wayland compositor never asks a hidden
 * window for a frame, so presenting to one can block for ever. Mailbox does not wait, and leaves
 * the pacing to the caller. A Wayland surface is recognised by a current extent of UINT32_MAX,
 * which means that it takes its size from the swapchain. */
static VkPresentModeKHR choose_present_mode(const gpu_swapchain *s,
                                            const VkSurfaceCapabilitiesKHR *surface)
{
    if (surface->currentExtent.width != UINT32_MAX) return VK_PRESENT_MODE_FIFO_KHR;
    VkPresentModeKHR modes[16];
    uint32_t count = COUNT_OF(modes);
    VkPhysicalDevice device = s->gpu->adapter->handle;
    if (vkGetPhysicalDeviceSurfacePresentModesKHR(device, s->surface, &count, modes) < VK_SUCCESS)
        count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (modes[i] == VK_PRESENT_MODE_MAILBOX_KHR) return modes[i];
    return VK_PRESENT_MODE_FIFO_KHR;
}

/* The VkSwapchainKHR owns its images. This creates a view, a framebuffer and a semaphore for each,
 * which destroy_images frees. */
static bool wrap_window_images(gpu_swapchain *s, floret_error *err)
{
    VkImage handles[MAX_SWAPCHAIN_IMAGES];
    uint32_t count = 0;
    vkGetSwapchainImagesKHR(s->gpu->handle, s->handle, &count, NULL);
    count = MIN(count, MAX_SWAPCHAIN_IMAGES);
    VkResult result = vkGetSwapchainImagesKHR(s->gpu->handle, s->handle, &count, handles);
    if (!vk_ok(result, "get a swapchain's images", err)) return false;
    s->image_count = count;
    for (uint32_t i = 0; i < count; i++) {
        swapchain_image *image = &s->images[i];
        if (!gpu_create_view(s->gpu, handles[i], s->format.format, &image->view, err)) return false;
        if (!gpu_create_framebuffer(s->gpu, s->render_pass, image->view, s->size,
                                    &image->framebuffer, err))
            return false;
        if (!create_semaphore(s->gpu, &image->drawn, err)) return false;
    }
    return true;
}

/* Succeeds without making any images if the window has no size, or is still changing it. */
static bool create_window_images(gpu_swapchain *s, floret_error *err)
{
    VkSurfaceCapabilitiesKHR surface;
    VkResult result =
        vkGetPhysicalDeviceSurfaceCapabilitiesKHR(s->gpu->adapter->handle, s->surface, &surface);
    if (!vk_ok(result, "ask for the window's size", err)) return false;
    VkExtent2D min = surface.minImageExtent, max = surface.maxImageExtent;
    s->size = (floret_extent){MAX(MIN(s->asked_size.width, max.width), min.width),
                              MAX(MIN(s->asked_size.height, max.height), min.height)};
    if (!s->size.width || !s->size.height) return true;

    /* With one image more than the minimum, acquiring seldom has to wait for the display. */
    bool may_have_more = surface.minImageCount != surface.maxImageCount;
    /* This keeps the lowest bit of the supported modes, which is "opaque" if that is among them. */
    VkCompositeAlphaFlagsKHR alphas = surface.supportedCompositeAlpha;
    VkCompositeAlphaFlagBitsKHR composite_alpha = alphas & (~alphas + 1);
    VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = s->surface,
        .minImageCount = surface.minImageCount + may_have_more,
        .imageFormat = s->format.format,
        .imageColorSpace = s->format.colorSpace,
        .imageExtent = {.width = s->size.width, .height = s->size.height},
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
        .preTransform = surface.currentTransform,
        .compositeAlpha = composite_alpha,
        .presentMode = choose_present_mode(s, &surface),
        .clipped = VK_TRUE};
    result = vkCreateSwapchainKHR(s->gpu->handle, &info, NULL, &s->handle);
    if (result == VK_ERROR_OUT_OF_DATE_KHR) return true;
    if (!vk_ok(result, "create a swapchain", err)) return false;
    return wrap_window_images(s, err);
}

static bool recreate_images(gpu_swapchain *s, floret_extent size, floret_error *err)
{
    destroy_images(s);
    s->asked_size = size;
    bool ok = s->surface ? create_window_images(s, err) : create_off_screen_image(s, err);
    s->is_out_of_date = !ok || s->image_count == 0;
    return ok;
}

/* Both results mean that the window has changed, and ask for a new swapchain. */
static bool window_has_changed(VkResult result)
{
    return result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR;
}

bool gpu_swapchain_acquire(gpu_swapchain *s, gpu_commands *commands, floret_extent size,
                           bool *is_ready, floret_error *err)
{
    const uint64_t timeout_ns = 50000000; /* 50 ms, so that the caller can handle its input */
    /* If the caller failed before it could present, the image and its semaphore serve again. */
    *is_ready = s->holds_image;
    if (s->holds_image) return true;
    bool has_resized = size.width != s->asked_size.width || size.height != s->asked_size.height;
    if ((s->is_out_of_date || has_resized) && !recreate_images(s, size, err)) return false;
    if (!s->handle) {
        *is_ready = s->off_screen != NULL;
        return true;
    }
    if (!commands->image_acquired && !create_semaphore(s->gpu, &commands->image_acquired, err))
        return false;
    /* This gives an image's index, but the display may go on reading that image until the semaphore
     * is signalled. */
    VkResult result =
        vkAcquireNextImageKHR(s->gpu->handle, s->handle, timeout_ns, commands->image_acquired,
                              VK_NULL_HANDLE, &s->acquired_index);
    s->is_out_of_date = window_has_changed(result);
    s->holds_image = result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR;
    *is_ready = s->holds_image;
    /* VK_TIMEOUT is positive, and so is no failure. */
    if (result >= VK_SUCCESS || s->is_out_of_date) return true;
    return vk_ok(result, "get an image of the window", err);
}

floret_extent gpu_swapchain_size(const gpu_swapchain *swapchain)
{
    return swapchain->size;
}

bool gpu_swapchain_present(gpu_swapchain *s, gpu_commands *commands, floret_error *err)
{
    if (!s->surface) return gpu_commands_submit(commands, err);
    s->holds_image = false;
    VkSemaphore drawn = s->images[s->acquired_index].drawn;
    if (!gpu_commands_submit_between(commands, commands->image_acquired, drawn, err)) return false;
    VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                             .waitSemaphoreCount = 1,
                             .pWaitSemaphores = &drawn,
                             .swapchainCount = 1,
                             .pSwapchains = &s->handle,
                             .pImageIndices = &s->acquired_index};
    VkResult result = vkQueuePresentKHR(s->gpu->queue, &info);
    if (!window_has_changed(result)) return vk_ok(result, "show the picture", err);
    s->is_out_of_date = true;
    return true;
}
