/* What a live view draws on: a window's swapchain, or one image off screen. */
#ifndef FLORET_GPU_SCREEN_H
#define FLORET_GPU_SCREEN_H

#include "gpu/batch.h"

enum { SCREEN_MAX_IMAGES = 16 };

/* Starts as {0}. */
typedef struct screen {
    gpu_device *gpu;
    VkSurfaceKHR surface;
    VkSurfaceFormatKHR format;
    VkRenderPass pass;
    VkSwapchainKHR swapchain;
    VkDeviceMemory memory; /* of the image off screen */
    floret_extent asked, size;
    bool is_stale;
    uint32_t image_count, current;
    struct screen_image {
        VkImage handle;
        VkImageView view;
        VkFramebuffer framebuffer;
        VkSemaphore drawn; /* one for each image, because nothing tells when a present has ended */
    } images[SCREEN_MAX_IMAGES];
} screen;

/* Destroy the screen whether or not this succeeds. */
bool screen_create(screen *s, gpu_device *gpu, const floret_live_desc *desc, floret_error *err);
void screen_destroy(screen *s);

/* Gets the next image, for a window of about this size. *is_ready stays false if there is none now;
 * otherwise a window signals `acquired`, and the image must be presented. */
bool screen_acquire(screen *s, floret_extent size, VkSemaphore acquired, bool *is_ready,
                    floret_error *err);

/* Begins the render pass on that image, with the viewport over all of it. */
void screen_begin(const screen *s, gpu_batch *batch);

/* Submits the batch, whose render pass has ended, and shows the image. */
bool screen_present(screen *s, gpu_batch *batch, VkSemaphore acquired, floret_error *err);

bool gpu_semaphore_create(const gpu_device *gpu, VkSemaphore *semaphore, floret_error *err);

#endif
