#include "passes/environment_textures.h"

#include "platform/os.h"

#include <stdlib.h>

static const resource radiance_texture = {.name = "environment radiance"};
static const resource irradiance_texture = {.name = "environment irradiance"};
static const resource cdf_buffer = {.name = "environment CDF",
                                    .kind = GPU_BUFFER_STORAGE,
                                    .bytes = sizeof(float[FL_IMPORTANCE_CELLS])};

void pass_bind_environment(pass *p)
{
    pass_bind(p, (pass_binding){"ENVIRONMENT_RADIANCE", GPU_SAMPLES, radiance_texture});
    pass_bind(p, (pass_binding){"ENVIRONMENT_IRRADIANCE", GPU_SAMPLES, irradiance_texture});
    pass_bind(p, (pass_binding){"ENVIRONMENT_CDF", GPU_READS, cdf_buffer});
}

typedef struct panorama {
    const uint32_t *rgbe;
    floret_extent size;
    float4 *texels;
} panorama;

static void unpack_row(void *user, size_t row)
{
    const panorama *image = user;
    for (size_t i = row * image->size.width; i < (row + 1) * image->size.width; i++) {
        double3 light = environment_unpack(image->rgbe[i]);
        memcpy(image->texels[i], (float4){(float)light.x, (float)light.y, (float)light.z, 1},
               sizeof(float4));
    }
}

/* The texels are 32-bit floats. A half float ends at 65504, and a sun is often brighter. */
static bool upload_panorama(workspace *space, gpu_commands *commands, resource target,
                            const uint32_t *rgbe, uint32_t rows, floret_error *err)
{
    workspace_entry *entry = workspace_entry_of(space, target);
    gpu_sampler_desc sampler = {.name = target.name,
                                .is_bilinear = gpu_device_info(space->gpu)->filters_float_images,
                                .wraps_x = true};
    if (!entry->sampler) entry->sampler = gpu_sampler_create(space->gpu, &sampler, err);
    if (!entry->sampler) return false;

    panorama image = {.rgbe = rgbe, .size = {2 * rows, rows}};
    gpu_image_desc desc = {
        .name = target.name, .format = GPU_FORMAT_RGBA32_FLOAT, .size = image.size};
    gpu_image_destroy(&entry->image);
    entry->image = gpu_image_create(space->gpu, &desc, err);
    if (!entry->image) return false;

    size_t count = (size_t)image.size.width * image.size.height;
    image.texels = allocate(count, sizeof(float4), err);
    if (!image.texels) return false;
    os_parallel_for(rows, unpack_row, &image);
    bool ok = gpu_upload_image(commands, entry->image, image.texels, count * sizeof(float4), err);
    free(image.texels);
    return ok;
}

bool upload_environment(workspace *space, gpu_commands *commands, environment *sky,
                        floret_error *err)
{
    if (!sky || sky == space->uploaded) return true;
    environment_release(&space->uploaded);
    if (!upload_panorama(space, commands, radiance_texture, sky->texels, sky->rows, err))
        return false;
    if (!upload_panorama(space, commands, irradiance_texture, sky->irradiance,
                         ENVIRONMENT_IRRADIANCE_ROWS, err))
        return false;
    gpu_buffer *cdf = workspace_reserve_buffer(space, cdf_buffer, err);
    if (!cdf) return false;
    if (!gpu_upload_buffer(commands, cdf, sky->cdf, cdf_buffer.bytes, err)) return false;
    space->uploaded = environment_retain(sky);
    return true;
}
