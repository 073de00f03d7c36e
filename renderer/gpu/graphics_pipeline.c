/* The fixed-function state of a graphics pipeline. A compute pipeline is only a shader and its
 * layout. A graphics pipeline also configures the hardware around its two shaders: how vertices are
 * fetched, joined into triangles and rasterised, and how colours are blended into the image that is
 * drawn to. */
#include "gpu/internal.h"

VkResult gpu_create_graphics_pipeline(gpu_pipeline *pipeline, const gpu_pipeline_desc *desc,
                                      const VkPipelineShaderStageCreateInfo stages[2],
                                      VkPipelineCreateFlags flags, VkPipelineCache cache)
{
    VkVertexInputBindingDescription vertices = {.stride = sizeof(floret_vertex)};
    /* The vertex shader gets x, y, u and v as one vec4, and the colour's bytes as another. */
    VkVertexInputAttributeDescription attributes[] = {
        {.location = 0,
         .format = VK_FORMAT_R32G32B32A32_SFLOAT,
         .offset = offsetof(floret_vertex, x)},
        {.location = 1,
         .format = VK_FORMAT_R8G8B8A8_UNORM,
         .offset = offsetof(floret_vertex, rgba)},
    };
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
    /* The members that stay zero ask for filled triangles and no culling. */
    VkPipelineRasterizationStateCreateInfo rasteriser = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo multisample = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};

    /* Colours are blended by the "over" operator, with alpha that is not premultiplied. The
     * attachment keeps its own alpha, and so stays opaque. */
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
