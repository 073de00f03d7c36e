/* Images, their views, and samplers. */
#include "gpu/internal.h"

#include <stdlib.h>

bool gpu_create_view(const gpu_device *gpu, VkImage image, VkFormat format, VkImageView *view,
                     floret_error *err)
{
    VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = format,
        .subresourceRange = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT,
                             .levelCount = 1,
                             .layerCount = 1},
    };
    return vk_ok(vkCreateImageView(gpu->handle, &info, NULL, view), "create an image view", err);
}

gpu_image *gpu_image_create_for(gpu_device *gpu, const char *name, VkFormat format,
                                VkImageUsageFlags usage, floret_extent size, floret_error *err)
{
    gpu_image *image = allocate(1, sizeof *image, err);
    if (!image) return NULL;
    *image = (gpu_image){.gpu = gpu, .size = size, .layout = VK_IMAGE_LAYOUT_UNDEFINED};

    /* With optimal tiling the driver orders the texels as it likes, usually so that neighbours in
     * two dimensions are near in memory. That is why an image is filled by a copy, and never
     * mapped. */
    VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .imageType = VK_IMAGE_TYPE_2D,
                              .format = format,
                              .extent = {.width = size.width, .height = size.height, .depth = 1},
                              .mipLevels = 1,
                              .arrayLayers = 1,
                              .samples = VK_SAMPLE_COUNT_1_BIT,
                              .tiling = VK_IMAGE_TILING_OPTIMAL,
                              .usage = usage,
                              .initialLayout = image->layout};
    if (!vk_ok(vkCreateImage(gpu->handle, &info, NULL, &image->handle), "create an image", err))
        goto fail;
    gpu_name_object(gpu, VK_OBJECT_TYPE_IMAGE, (uint64_t)image->handle, name);

    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu->handle, image->handle, &needs);
    image->bytes = needs.size;
    gpu->allocated_bytes += image->bytes;
    if (!gpu_allocate(gpu, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0, &image->memory, err))
        goto fail;
    VkResult result = vkBindImageMemory(gpu->handle, image->handle, image->memory, 0);
    if (!vk_ok(result, "bind an image", err)) goto fail;
    if (!gpu_create_view(gpu, image->handle, format, &image->view, err)) goto fail;
    return image;
fail:
    gpu_image_destroy(&image);
    return NULL;
}

VkFormat gpu_vulkan_format(gpu_format format)
{
    /* Vulkan promises that every device can sample these, and draw to them. */
    static const VkFormat formats[] = {[GPU_FORMAT_R8_UNORM] = VK_FORMAT_R8_UNORM,
                                       [GPU_FORMAT_RGBA8_UNORM] = VK_FORMAT_R8G8B8A8_UNORM,
                                       [GPU_FORMAT_RGBA32_FLOAT] = VK_FORMAT_R32G32B32A32_SFLOAT};
    return formats[format];
}

gpu_image *gpu_image_create(gpu_device *gpu, const gpu_image_desc *desc, floret_error *err)
{
    VkImageUsageFlags usage = VK_IMAGE_USAGE_SAMPLED_BIT;
    if (desc->is_attachment)
        usage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    else
        usage |= VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    VkFormat format = gpu_vulkan_format(desc->format);
    gpu_image *image = gpu_image_create_for(gpu, desc->name, format, usage, desc->size, err);
    if (!image || !desc->is_attachment) return image;

    image->render_pass = gpu->render_passes[desc->format];
    if (!gpu_create_framebuffer(gpu, image->render_pass, image->view, image->size,
                                &image->framebuffer, err))
        gpu_image_destroy(&image);
    return image;
}

void gpu_image_destroy(gpu_image **image)
{
    gpu_image *i = *image;
    if (!i) return;
    vkDestroyFramebuffer(i->gpu->handle, i->framebuffer, NULL);
    vkDestroyImageView(i->gpu->handle, i->view, NULL);
    vkDestroyImage(i->gpu->handle, i->handle, NULL);
    vkFreeMemory(i->gpu->handle, i->memory, NULL);
    i->gpu->allocated_bytes -= i->bytes;
    free(i);
    *image = NULL;
}

floret_extent gpu_image_size(const gpu_image *image)
{
    return image ? image->size : (floret_extent){0};
}

gpu_sampler *gpu_sampler_create(gpu_device *gpu, const gpu_sampler_desc *desc, floret_error *err)
{
    gpu_sampler *sampler = allocate(1, sizeof *sampler, err);
    if (!sampler) return NULL;
    sampler->gpu = gpu;
    VkFilter filter = desc->is_bilinear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
    VkSamplerAddressMode clamp = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                .magFilter = filter,
                                .minFilter = filter,
                                .addressModeU =
                                    desc->wraps_x ? VK_SAMPLER_ADDRESS_MODE_REPEAT : clamp,
                                .addressModeV = clamp,
                                .addressModeW = clamp};
    VkResult result = vkCreateSampler(gpu->handle, &info, NULL, &sampler->handle);
    if (!vk_ok(result, "create a sampler", err)) {
        free(sampler);
        return NULL;
    }
    gpu_name_object(gpu, VK_OBJECT_TYPE_SAMPLER, (uint64_t)sampler->handle, desc->name);
    return sampler;
}

void gpu_sampler_destroy(gpu_sampler **sampler)
{
    if (!*sampler) return;
    vkDestroySampler((*sampler)->gpu->handle, (*sampler)->handle, NULL);
    free(*sampler);
    *sampler = NULL;
}
