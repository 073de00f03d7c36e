/* Drawing the render targets and the panel's overlay to the window. */
#ifndef FLORET_LIVE_PRESENTER_H
#define FLORET_LIVE_PRESENTER_H

#include "live/target.h"

/* Starts as {0}. */
typedef struct presenter {
    gpu_device *gpu;
    gpu_swapchain *swapchain;
    gpu_pipeline *picture_pipeline, *layer_pipeline, *overlay_pipeline, *atlas_pipeline;
    gpu_sampler *nearest, *bilinear;
    gpu_image *palettes;     /* a row of heat colours, and a row of lane colours */
    gpu_image *font, *atlas; /* the second may be NULL */
} presenter;

/* What one frame in flight needs to be presented. Starts as {0}. */
typedef struct present_frame {
    gpu_commands *commands;
    gpu_buffer *vertices;
} present_frame;

/* A target stretched over the viewport, and shown as far as it lies in `scissor`. */
typedef struct blit {
    render_target *target;
    floret_rect scissor;    /* in the window's pixels */
    gpu_image *replacement; /* NULL, or a picture to show in place of the target's */
    floret_extent replacement_size;
} blit;

enum { BLIT_COUNT = 2 };

/* Creates the swapchain, and the pipelines and textures that draw to it. `commands` is used for
 * uploads, and must be idle. If this fails, presenter_destroy releases what was made. */
bool presenter_create(presenter *p, gpu_device *gpu, gpu_commands *commands,
                      const floret_live_desc *desc, floret_error *err);

/* Replaces the texture of the overlay's pictures. Nothing may be in flight. */
bool presenter_set_atlas(presenter *p, gpu_commands *commands, const floret_image *atlas,
                         floret_error *err);

/* Waits until the device is idle, and then releases everything. */
void presenter_destroy(presenter *p);

/* Begins the frame's commands, and records the blits and then the overlay. An image of the
 * swapchain must have been acquired. */
bool presenter_record(presenter *p, present_frame *frame, const blit blits[BLIT_COUNT],
                      const floret_live_frame *asked, floret_error *err);

#endif
