#include "gpu/batch.h"

#include "platform/os.h"

#include <math.h>

static bool create_commands(gpu_batch *batch, floret_error *err)
{
    VkDevice device = batch->gpu->handle;
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .queueFamilyIndex = batch->gpu->adapter->queue_family};
    if (!vk_ok(vkCreateCommandPool(device, &pool, NULL, &batch->command_pool),
               "create a command pool", err))
        return false;
    VkCommandBufferAllocateInfo buffer = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                          .commandPool = batch->command_pool,
                                          .commandBufferCount = 1};
    return vk_ok(vkAllocateCommandBuffers(device, &buffer, &batch->commands),
                 "allocate a command buffer", err);
}

static bool create_descriptors(gpu_batch *batch, floret_error *err)
{
    VkDevice device = batch->gpu->handle;
    VkDescriptorPoolSize sizes[] = {{gpu_binding_type(0), GPU_BUFFER_SETS},
                                    {gpu_binding_type(1), GPU_BUFFER_SETS * (GPU_BINDINGS - 1)}};
    VkDescriptorSetLayout layouts[GPU_BUFFER_SETS] = {batch->gpu->set_layout,
                                                      batch->gpu->set_layout};
    VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = GPU_BUFFER_SETS,
                                       .poolSizeCount = COUNT_OF(sizes),
                                       .pPoolSizes = sizes};
    if (!vk_ok(vkCreateDescriptorPool(device, &pool, NULL, &batch->descriptor_pool),
               "create a descriptor pool", err))
        return false;
    VkDescriptorSetAllocateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                       .descriptorPool = batch->descriptor_pool,
                                       .descriptorSetCount = GPU_BUFFER_SETS,
                                       .pSetLayouts = layouts};
    return vk_ok(vkAllocateDescriptorSets(device, &set, batch->descriptors), "allocate descriptors",
                 err);
}

bool gpu_batch_create(gpu_device *gpu, gpu_batch *batch, floret_error *err)
{
    batch->gpu = gpu;
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkQueryPoolCreateInfo queries = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                     .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                     .queryCount = GPU_MAX_STAMPS};
    return create_commands(batch, err) && create_descriptors(batch, err) &&
           vk_ok(vkCreateFence(gpu->handle, &fence, NULL, &batch->fence), "create a fence", err) &&
           (!gpu->adapter->public.has_timestamps ||
            vk_ok(vkCreateQueryPool(gpu->handle, &queries, NULL, &batch->queries), "create timers",
                  err));
}

void gpu_batch_destroy(gpu_batch *batch)
{
    if (!batch->gpu) return;
    gpu_batch_wait(batch, NULL, NULL);
    VkDevice device = batch->gpu->handle;
    vkDestroyCommandPool(device, batch->command_pool, NULL);
    vkDestroyFramebuffer(device, batch->canvas, NULL);
    vkDestroyFence(device, batch->fence, NULL);
    vkDestroyQueryPool(device, batch->queries, NULL);
    vkDestroyDescriptorPool(device, batch->descriptor_pool, NULL);
    batch->gpu = NULL;
}

/* Each pass needs all of the one before it, so a finer barrier would buy nothing. */
static void barrier(gpu_batch *batch, VkPipelineStageFlags also_stages, VkAccessFlags also_access)
{
    VkPipelineStageFlags stages = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT |
                                  VK_PIPELINE_STAGE_TRANSFER_BIT |
                                  VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT;
    if (batch->gpu->adapter->can_draw) stages |= VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT;
    VkAccessFlags writes = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
    VkAccessFlags reads = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_UNIFORM_READ_BIT |
                          VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_INDIRECT_COMMAND_READ_BIT;
    VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, writes,
                              reads | writes | also_access};
    vkCmdPipelineBarrier(batch->commands, stages, stages | also_stages, 0, 1, &memory, 0, NULL, 0,
                         NULL);
}

void gpu_batch_use(gpu_batch *batch, const gpu_buffer buffers[GPU_BINDINGS])
{
    VkDescriptorBufferInfo spans[GPU_BINDINGS];
    VkWriteDescriptorSet writes[GPU_BINDINGS];
    for (uint32_t i = 0; i < GPU_BINDINGS; i++) {
        spans[i] = (VkDescriptorBufferInfo){buffers[i].handle, 0, VK_WHOLE_SIZE};
        writes[i] = (VkWriteDescriptorSet){.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                           .dstSet = batch->descriptors[batch->sets_used],
                                           .dstBinding = i,
                                           .descriptorCount = 1,
                                           .descriptorType = gpu_binding_type(i),
                                           .pBufferInfo = &spans[i]};
    }
    vkUpdateDescriptorSets(batch->gpu->handle, GPU_BINDINGS, writes, 0, NULL);
    batch->sets_used++;
}

bool gpu_batch_begin(gpu_batch *batch, const gpu_buffer buffers[GPU_BINDINGS], floret_error *err)
{
    VkDevice device = batch->gpu->handle;
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    if (!vk_ok(vkResetCommandPool(device, batch->command_pool, 0), "reset commands", err) ||
        !vk_ok(vkBeginCommandBuffer(batch->commands, &begin), "record commands", err))
        return false;
    batch->sets_used = 0;
    gpu_batch_use(batch, buffers);
    batch->stamp_count = 0;
    barrier(batch, 0, 0);
    return true;
}

bool gpu_batch_reserve_canvas(gpu_batch *batch, floret_extent size, floret_error *err)
{
    if (batch->canvas && size.width <= batch->canvas_size.width &&
        size.height <= batch->canvas_size.height)
        return true;
    size.width = MAX(size.width, batch->canvas_size.width);
    size.height = MAX(size.height, batch->canvas_size.height);
    vkDestroyFramebuffer(batch->gpu->handle, batch->canvas, NULL);
    batch->canvas = VK_NULL_HANDLE;
    batch->canvas_size = size;
    VkFramebufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                    .renderPass = batch->gpu->blank_pass,
                                    .width = size.width,
                                    .height = size.height,
                                    .layers = 1};
    return vk_ok(vkCreateFramebuffer(batch->gpu->handle, &info, NULL, &batch->canvas),
                 "create a framebuffer", err);
}

void gpu_batch_begin_pass(gpu_batch *batch, VkRenderPass kind, VkFramebuffer target,
                          floret_extent size)
{
    VkRect2D area = {{0, 0}, {size.width, size.height}};
    VkViewport viewport = {0, 0, (float)size.width, (float)size.height, 0, 1};
    VkRenderPassBeginInfo pass = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                  .renderPass = kind,
                                  .framebuffer = target,
                                  .renderArea = area};
    vkCmdBeginRenderPass(batch->commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdSetViewport(batch->commands, 0, 1, &viewport);
    vkCmdSetScissor(batch->commands, 0, 1, &area);
}

static void draw(gpu_batch *batch, VkExtent3D size)
{
    gpu_batch_begin_pass(batch, batch->gpu->blank_pass, batch->canvas,
                         (floret_extent){size.width, size.height});
    vkCmdDraw(batch->commands, 3, 1, 0, 0);
    vkCmdEndRenderPass(batch->commands);
}

void gpu_batch_bind(gpu_batch *batch, const gpu_pipeline *pipeline, const void *push,
                    size_t push_bytes)
{
    VkPipelineLayout layout = batch->gpu->pipeline_layout;
    VkPipelineBindPoint point =
        pipeline->draws ? VK_PIPELINE_BIND_POINT_GRAPHICS : VK_PIPELINE_BIND_POINT_COMPUTE;
    vkCmdBindPipeline(batch->commands, point, pipeline->handle);
    vkCmdBindDescriptorSets(batch->commands, point, layout, 0, 1,
                            &batch->descriptors[batch->sets_used - 1], 0, NULL);
    vkCmdPushConstants(batch->commands, layout, GPU_STAGES, 0, (uint32_t)push_bytes, push);
}

void gpu_batch_run_indirect(gpu_batch *batch, const gpu_pipeline *pipeline, const void *push,
                            size_t push_bytes, const gpu_buffer *groups, size_t offset)
{
    gpu_batch_bind(batch, pipeline, push, push_bytes);
    vkCmdDispatchIndirect(batch->commands, groups->handle, offset);
    barrier(batch, 0, 0);
}

void gpu_batch_run(gpu_batch *batch, const gpu_pipeline *pipeline, const void *push,
                   size_t push_bytes, VkExtent3D groups)
{
    gpu_batch_bind(batch, pipeline, push, push_bytes);
    if (pipeline->draws)
        draw(batch, groups);
    else
        vkCmdDispatch(batch->commands, groups.width, groups.height, groups.depth);
    barrier(batch, 0, 0);
}

void gpu_batch_upload(gpu_batch *batch, const gpu_buffer *to, const void *data, size_t bytes)
{
    vkCmdUpdateBuffer(batch->commands, to->handle, 0, bytes, data);
    barrier(batch, 0, 0);
}

void gpu_batch_clear(gpu_batch *batch, const gpu_buffer *buffer, size_t offset, size_t bytes)
{
    vkCmdFillBuffer(batch->commands, buffer->handle, offset, bytes, 0);
    barrier(batch, 0, 0);
}

void gpu_batch_copy(gpu_batch *batch, const gpu_buffer *from, const gpu_buffer *to,
                    VkBufferCopy span)
{
    vkCmdCopyBuffer(batch->commands, from->handle, to->handle, 1, &span);
    /* A fence alone does not make the copy visible to the host. */
    barrier(batch, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
}

void gpu_batch_stamp(gpu_batch *batch, uint32_t label)
{
    if (!batch->queries || batch->stamp_count == GPU_MAX_STAMPS) return;
    if (batch->stamp_count == 0)
        vkCmdResetQueryPool(batch->commands, batch->queries, 0, GPU_MAX_STAMPS);
    batch->labels[batch->stamp_count] = label;
    vkCmdWriteTimestamp(batch->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, batch->queries,
                        batch->stamp_count++);
}

bool gpu_batch_submit(gpu_batch *batch, floret_error *err)
{
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .waitSemaphoreCount = batch->waits_for != VK_NULL_HANDLE,
                         .pWaitSemaphores = &batch->waits_for,
                         .pWaitDstStageMask =
                             &(VkPipelineStageFlags){VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT},
                         .commandBufferCount = 1,
                         .pCommandBuffers = &batch->commands,
                         .signalSemaphoreCount = batch->signals != VK_NULL_HANDLE,
                         .pSignalSemaphores = &batch->signals};
    batch->submitted_at_ms = os_now_ms();
    batch->in_flight =
        vk_ok(vkEndCommandBuffer(batch->commands), "record commands", err) &&
        vk_ok(vkResetFences(batch->gpu->handle, 1, &batch->fence), "reset a fence", err) &&
        vk_ok(vkQueueSubmit(batch->gpu->queue, 1, &info, batch->fence), "submit work", err);
    return batch->in_flight;
}

double gpu_ticks_to_ms(const gpu_device *gpu, uint64_t earlier, uint64_t later)
{
    uint64_t valid = UINT64_MAX >> (64 - gpu->adapter->timestamp_bits);
    return (double)((later - earlier) & valid) * gpu_limits(gpu)->timestampPeriod * 1e-6;
}

static bool read_times(const gpu_batch *batch, gpu_times *times, floret_error *err)
{
    uint64_t ticks[GPU_MAX_STAMPS];
    uint32_t count = batch->stamp_count;
    if (!vk_ok(vkGetQueryPoolResults(batch->gpu->handle, batch->queries, 0, count, sizeof ticks,
                                     ticks, sizeof *ticks,
                                     VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
               "read timers", err))
        return false;
    *times = (gpu_times){.total_ms = gpu_ticks_to_ms(batch->gpu, ticks[0], ticks[count - 1]),
                         .first_tick = ticks[0],
                         .last_tick = ticks[count - 1]};
    for (uint32_t i = 1; i < count; i++)
        times->label_ms[batch->labels[i]] += gpu_ticks_to_ms(batch->gpu, ticks[i - 1], ticks[i]);
    return true;
}

bool gpu_batch_is_done(const gpu_batch *batch, double most_ms)
{
    return !batch->in_flight || vkWaitForFences(batch->gpu->handle, 1, &batch->fence, VK_TRUE,
                                                (uint64_t)(most_ms * 1e6)) != VK_TIMEOUT;
}

bool gpu_batch_wait(gpu_batch *batch, gpu_times *times, floret_error *err)
{
    if (times) *times = (gpu_times){.total_ms = NAN, .label_ms = {NAN, NAN, NAN, NAN}};
    if (!batch->in_flight) return true;
    batch->in_flight = false;
    return vk_ok(vkWaitForFences(batch->gpu->handle, 1, &batch->fence, VK_TRUE, UINT64_MAX),
                 "finish rendering", err) &&
           (!times || batch->stamp_count == 0 || read_times(batch, times, err));
}
