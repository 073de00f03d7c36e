/* The rasteriser: graphics pipelines, render passes and draws. A render pass says what kind of
 * images are drawn to, and a framebuffer says which. No barrier may be recorded inside a render
 * pass, so those of all its draws come before it. */
#include "gpu/internal.h"

#include <assert.h>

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
        .attachmentCount = desc->target ? 1 : 0,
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
        .renderPass = desc->target ? desc->target->render_pass : gpu->attachmentless_pass,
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

/* Doubling keeps the number of framebuffers small. */
static uint32_t grow_side(uint32_t side, uint32_t needed, uint32_t max)
{
    while (side < needed)
        side = MAX(2 * side, 64);
    return MIN(side, max);
}

/* A framebuffer without attachments holds no pixels, but a draw must still fit in its size. One of
 * the greatest size would cost time on drivers that sort triangles into tiles. */
static VkResult reserve_framebuffer(gpu_commands *commands, floret_extent size)
{
    floret_extent have = commands->framebuffer_size;
    if (size.width <= have.width && size.height <= have.height) return VK_SUCCESS;
    const gpu_device *gpu = commands->gpu;
    uint32_t max_side = gpu->adapter->info.max_framebuffer_side;
    assert(size.width <= max_side && size.height <= max_side);
    assert(commands->framebuffer_count < MAX_FRAMEBUFFERS);
    VkFramebufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                    .renderPass = gpu->attachmentless_pass,
                                    .width = grow_side(have.width, size.width, max_side),
                                    .height = grow_side(have.height, size.height, max_side),
                                    .layers = 1};
    VkResult result = vkCreateFramebuffer(gpu->handle, &info, NULL,
                                          &commands->framebuffers[commands->framebuffer_count]);
    if (result != VK_SUCCESS) return result;
    commands->framebuffer_count++;
    commands->framebuffer_size = (floret_extent){info.width, info.height};
    return VK_SUCCESS;
}

void gpu_rasterise(gpu_commands *commands, const gpu_call *call, floret_extent size)
{
    if (!gpu_commands_check(commands, reserve_framebuffer(commands, size), "create a framebuffer"))
        return;
    barrier_for_call(commands, call);
    barrier_flush(commands);
    if (!gpu_begin_call(commands, call)) return;
    begin_render_pass(commands, commands->gpu->attachmentless_pass,
                      commands->framebuffers[commands->framebuffer_count - 1], size);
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
