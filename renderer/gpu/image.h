/* Images, and the samplers through which shaders read them. Unlike a buffer, an image has a format,
 * and a layout in memory that suits the texture units. Those filter and wrap in hardware, so the
 * shader spends no instructions on it. */
#ifndef FLORET_GPU_IMAGE_H
#define FLORET_GPU_IMAGE_H

#include "gpu/device.h"

typedef enum gpu_format {
    GPU_FORMAT_R8_UNORM,     /* one byte, read as 0 to 1 */
    GPU_FORMAT_RGBA8_UNORM,  /* four such bytes */
    GPU_FORMAT_RGBA32_FLOAT, /* four floats */
    GPU_FORMAT_COUNT,
} gpu_format;

/* A two-dimensional image with one mip level. It is filled by gpu_copy_to_image or, if it is an
 * attachment, by gpu_rasterise. */
typedef struct gpu_image gpu_image;

typedef struct gpu_image_desc {
    const char *name; /* as debuggers and the validation layers show it */
    gpu_format format;
    floret_extent size; /* in texels */
    bool is_attachment; /* it is drawn to, and copied from; otherwise it is copied to */
} gpu_image_desc;

/* Returns an image whose contents are undefined, or NULL on failure. */
gpu_image *gpu_image_create(gpu_device *gpu, const gpu_image_desc *desc, floret_error *err);
void gpu_image_destroy(gpu_image **image);

/* Returns the size in texels, which is zero if the image is NULL. */
floret_extent gpu_image_size(const gpu_image *image);

/* A sampler says how a shader filters texels and what it finds beyond an edge. One sampler serves
 * any number of images. */
typedef struct gpu_sampler gpu_sampler;

typedef struct gpu_sampler_desc {
    const char *name;
    bool is_bilinear; /* else it takes the nearest texel */
    bool wraps_x;     /* else it clamps to the edge, as it always does in y */
} gpu_sampler_desc;

/* Returns NULL on failure. */
gpu_sampler *gpu_sampler_create(gpu_device *gpu, const gpu_sampler_desc *desc, floret_error *err);
void gpu_sampler_destroy(gpu_sampler **sampler);

#endif
