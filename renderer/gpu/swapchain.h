/* What a live view draws on: the swapchain of a window, or one image off screen. A frame goes:
 * gpu_swapchain_acquire, gpu_commands_begin, gpu_draw, gpu_swapchain_present. */
#ifndef FLORET_GPU_SWAPCHAIN_H
#define FLORET_GPU_SWAPCHAIN_H

#include "gpu/device.h"

typedef struct gpu_swapchain gpu_swapchain;
struct gpu_commands;

typedef struct gpu_swapchain_desc {
    /* Given a VkInstance, stores a VkSurfaceKHR, which the swapchain then owns. With NULL, frames
     * go to an image that is never shown. */
    bool (*create_surface)(void *user, void *instance, void *surface);
    void *user;
} gpu_swapchain_desc;

/* Returns NULL on failure, as when the device cannot present to the window. The images are made by
 * the first gpu_swapchain_acquire, which knows their size. */
gpu_swapchain *gpu_swapchain_create(gpu_device *gpu, const gpu_swapchain_desc *desc,
                                    floret_error *err);

/* Waits until the device is idle, and then frees the swapchain and its surface. */
void gpu_swapchain_destroy(gpu_swapchain **swapchain);

/* Acquires the next image of a window whose size is about `size` pixels. `commands` is to draw to
 * it, and must not be in flight. *is_ready is false if there is no image just now, as when the
 * window is minimised. If it is true, the image must be presented. */
bool gpu_swapchain_acquire(gpu_swapchain *swapchain, struct gpu_commands *commands,
                           floret_extent size, bool *is_ready, floret_error *err);

/* Returns the size in pixels of the image that was acquired, which the window system may have
 * chosen. */
floret_extent gpu_swapchain_size(const gpu_swapchain *swapchain);

/* Submits `commands`, and shows the image once they are done. */
bool gpu_swapchain_present(gpu_swapchain *swapchain, struct gpu_commands *commands,
                           floret_error *err);

#endif
