/* Recording draws. A draw happens inside a render pass; see render_pass.c. Floret's barriers cannot
 * be recorded there, so those of all the draws come before the render pass begins. */
#include "gpu/internal.h"

#include <assert.h>

/* Begins a render pass with a viewport and a scissor that cover `size`, and returns that area. */
static VkRect2D begin_render_pass(gpu_commands *commands, VkRenderPass pass,
                                  VkFramebuffer framebuffer, floret_extent size)
{
    VkRect2D area = {.extent = {.width = size.width, .height = size.height}};
    VkViewport viewport = {.width = (float)size.width, .height = (float)size.height, .maxDepth = 1};
    VkRenderPassBeginInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                  .renderPass = pass,
                                  .framebuffer = framebuffer,
                                  .renderArea = area};
    vkCmdBeginRenderPass(commands->handle, &info, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdSetViewport(commands->handle, 0, 1, &viewport);
    vkCmdSetScissor(commands->handle, 0, 1, &area);
    return area;
}

void gpu_rasterise(gpu_commands *commands, const gpu_call *call, gpu_image *attachment,
                   floret_extent size)
{
    assert(size.width <= attachment->size.width && size.height <= attachment->size.height);
    /* Coming from the undefined layout lets the driver discard the old texels. */
    attachment->layout = VK_IMAGE_LAYOUT_UNDEFINED;
    barrier_for_image(commands, attachment,
                      (gpu_access){.stages = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                   .accesses = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT},
                      VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    barrier_for_call(commands, call);
    barrier_flush(commands);
    if (!gpu_begin_call(commands, call)) return;
    begin_render_pass(commands, attachment->render_pass, attachment->framebuffer, size);
    /* Three vertices, of one instance, make the triangle that covers the viewport. */
    vkCmdDraw(commands->handle, 3, 1, 0, 0);
    vkCmdEndRenderPass(commands->handle);
    gpu_end_call(commands);
}

static void draw_within_scissor(gpu_commands *commands, const gpu_draw_call *draw,
                                floret_extent size)
{
    floret_rect clip = draw->scissor;
    if (clip.x >= size.width || clip.y >= size.height || !clip.width || !clip.height) return;
    VkRect2D scissor = {.offset = {.x = (int32_t)clip.x, .y = (int32_t)clip.y},
                        .extent = {.width = MIN(clip.width, size.width - clip.x),
                                   .height = MIN(clip.height, size.height - clip.y)}};
    if (!gpu_begin_call(commands, &draw->call)) return;
    vkCmdSetScissor(commands->handle, 0, 1, &scissor);
    if (draw->vertices)
        vkCmdBindVertexBuffers(commands->handle, 0, 1, &draw->vertices->handle, &(VkDeviceSize){0});
    vkCmdDraw(commands->handle, draw->vertex_count, 1, draw->first_vertex, 0);
    gpu_end_call(commands);
}

void gpu_draw(gpu_commands *commands, const gpu_swapchain *target, const float *background,
              const gpu_draw_call *draws, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        barrier_for_call(commands, &draws[i].call);
        barrier_flush(commands);
    }
    VkRect2D area =
        begin_render_pass(commands, target->render_pass,
                          target->images[target->acquired_index].framebuffer, target->size);
    if (background) {
        VkClearAttachment clear = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT};
        memcpy(clear.clearValue.color.float32, background, sizeof clear.clearValue.color.float32);
        vkCmdClearAttachments(commands->handle, 1, &clear, 1,
                              &(VkClearRect){.rect = area, .layerCount = 1});
    }
    for (size_t i = 0; i < count; i++)
        draw_within_scissor(commands, &draws[i], target->size);
    vkCmdEndRenderPass(commands->handle);
}
