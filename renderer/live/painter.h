/* Putting images and the overlay on the screen. */
#ifndef FLORET_LIVE_PAINTER_H
#define FLORET_LIVE_PAINTER_H

#include "gpu/screen.h"
#include "render/tracer.h"
#include "scene/camera.h"

/* A layer buffer, and what it holds. */
typedef struct canvas {
    gpu_buffer layers;
    floret_extent size; /* zero while it holds nothing */
    band band;
    camera view;
    int projection;
} canvas;

/* A canvas stretched over the whole screen, as far as it lies in `clip`. */
typedef struct stroke {
    const canvas *canvas;
    floret_rect clip;
} stroke;

enum { PAINT_SHARP, PAINT_SMOOTH, PAINT_LAYER, PAINT_OVERLAY, PAINT_COUNT };

/* Starts as {0}. */
typedef struct painter {
    screen screen;
    gpu_pipeline pipelines[PAINT_COUNT];
    gpu_buffer atlas;
    gpu_buffer placeholder; /* small enough to be a uniform buffer */
    floret_extent font_size;
} painter;

/* What one frame in flight needs. Starts as {0}. */
typedef struct easel {
    gpu_batch batch;
    gpu_buffer vertices;
    VkSemaphore acquired;
} easel;

/* Destroy each whether or not it was created. */
bool painter_create(painter *p, gpu_device *gpu, const floret_live_desc *desc, floret_error *err);
void painter_destroy(painter *p);
bool easel_create(easel *e, gpu_device *gpu, floret_error *err);
void easel_destroy(easel *e, gpu_device *gpu);

/* Begins the easel's batch, and records the render pass. */
bool painter_record(painter *p, easel *e, const stroke strokes[2], const floret_live_frame *frame,
                    floret_error *err);

#endif
