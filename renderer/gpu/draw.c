/* The rasteriser: graphics pipelines, render passes and draws. A render pass says what kind of
 * images are drawn to, and a framebuffer says which. No barrier may be recorded inside a render
 * pass, so those of all its draws come before it. */
#include "gpu/internal.h"

#include <assert.h>

bool gpu_create_render_passes(gpu_device *gpu, floret_error *err)
{
    /* Barriers change the layout, as for any other use of an image, so the render pass need not. */
    const VkImageLayout layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    for (gpu_format format = 0; format < GPU_FORMAT_COUNT; format++) {
        VkAttachmentDescription colour = {.format = gpu_vulkan_format(format),
                                          .samples = VK_SAMPLE_COUNT_1_BIT,
                                          .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                          .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                          .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                          .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                          .initialLayout = layout,
                                          .finalLayout = layout};
        VkSubpassDescription subpass = {.pipelineBindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS,
                                        .colorAttachmentCount = 1,
                                        .pColorAttachments =
                                            &(VkAttachmentReference){.layout = layout}};
        VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                       .attachmentCount = 1,
                                       .pAttachments = &colour,
                                       .subpassCount = 1,
                                       .pSubpasses = &subpass};
        VkResult result = vkCreateRenderPass(gpu->handle, &info, NULL, &gpu->render_passes[format]);
        if (!vk_ok(result, "create a render pass", err)) return false;
    }
    return true;
}

VkResult gpu_create_graphics_pipeline(gpu_pipeline *pipeline, const gpu_pipeline_desc *desc,
                                      const VkPipelineShaderStageCreateInfo stages[2],
                                      VkPipelineCreateFlags flags, VkPipelineCache cache)
{
    VkVertexInputBindingDescription vertices = {.stride = sizeof(floret_vertex)};
    VkVertexInputAttributeDescription attributes[] = {/* x, y, u and v, as one vec4 */
                                                      {.location = 0,
                                                       .format = VK_FORMAT_R32G32B32A32_SFLOAT,
                                                       .offset = offsetof(floret_vertex, x)},
                                                      {.location = 1,
                                                       .format = VK_FORMAT_R8G8B8A8_UNORM,
                                                       .offset = offsetof(floret_vertex, rgba)}};
    VkPipelineVertexInputStateCreateInfo vertex_input = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = desc->blends_vertices ? 1 : 0,
        .pVertexBindingDescriptions = &vertices,
        .vertexAttributeDescriptionCount = desc->blends_vertices ? COUNT_OF(attributes) : 0,
        .pVertexAttributeDescriptions = attributes};
    VkPipelineInputAssemblyStateCreateInfo triangles = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};

    /* Dynamic state is set while recording, so a window of a new size needs no new pipeline. */
    VkDynamicState dynamic_states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    VkPipelineDynamicStateCreateInfo dynamic = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = COUNT_OF(dynamic_states),
        .pDynamicStates = dynamic_states};
    VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    VkPipelineRasterizationStateCreateInfo rasteriser = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo multisample = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};

    /* The colour is "over" with straight alpha. The image keeps its own alpha, and so stays opaque.
     */
    VkPipelineColorBlendAttachmentState over = {
        .blendEnable = desc->blends_vertices,
        .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .srcAlphaBlendFactor = VK_BLEND_FACTOR_ZERO,
        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                          VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
    VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &over};

    const gpu_device *gpu = pipeline->gpu;
    VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .flags = flags,
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState = &vertex_input,
        .pInputAssemblyState = &triangles,
        .pViewportState = &viewport,
        .pRasterizationState = &rasteriser,
        .pMultisampleState = &multisample,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic,
        .layout = pipeline->layout,
        .renderPass =
            desc->target ? desc->target->render_pass : gpu->render_passes[desc->attachment_format],
    };
    return vkCreateGraphicsPipelines(gpu->handle, cache, 1, &info, NULL, &pipeline->handle);
}

/* The viewport and the scissor cover `size`, which is also what is returned. */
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
    attachment->layout = VK_IMAGE_LAYOUT_UNDEFINED;
    barrier_for_image(commands, attachment,
                      (gpu_access){.stages = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                   .accesses = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT},
                      VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    barrier_for_call(commands, call);
    barrier_flush(commands);
    if (!gpu_begin_call(commands, call)) return;
    begin_render_pass(commands, attachment->render_pass, attachment->framebuffer, size);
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
