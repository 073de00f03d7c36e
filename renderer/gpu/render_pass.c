/* Render passes and framebuffers. An attachment is an image that is drawn to. A render pass says
 * what kind of attachments a draw has, and what happens to them before and after it. A framebuffer
 * says which images they are. Each render pass here has one colour attachment and one subpass. */
#include "gpu/internal.h"

bool gpu_create_render_pass(const gpu_device *gpu, const render_pass_desc *desc,
                            VkRenderPass *render_pass, floret_error *err)
{
    /* Every use covers the whole of the area that it draws to, so the old texels are not loaded. */
    VkAttachmentDescription colour = {
        .format = desc->format,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
        .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .initialLayout = desc->initial_layout,
        .finalLayout = desc->final_layout,
    };
    VkAttachmentReference reference = {.attachment = 0,
                                       .layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    VkSubpassDescription subpass = {.pipelineBindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS,
                                    .colorAttachmentCount = 1,
                                    .pColorAttachments = &reference};
    VkRenderPassCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &colour,
        .subpassCount = 1,
        .pSubpasses = &subpass,
        .dependencyCount = desc->dependency ? 1 : 0,
        .pDependencies = desc->dependency,
    };
    VkResult result = vkCreateRenderPass(gpu->handle, &info, NULL, render_pass);
    return vk_ok(result, "create a render pass", err);
}

bool gpu_create_framebuffer(const gpu_device *gpu, VkRenderPass render_pass, VkImageView view,
                            floret_extent size, VkFramebuffer *framebuffer, floret_error *err)
{
    VkFramebufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = render_pass,
        .attachmentCount = 1,
        .pAttachments = &view,
        .width = size.width,
        .height = size.height,
        .layers = 1,
    };
    VkResult result = vkCreateFramebuffer(gpu->handle, &info, NULL, framebuffer);
    return vk_ok(result, "create a framebuffer", err);
}
