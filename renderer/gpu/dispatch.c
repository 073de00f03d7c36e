/* Running a compute shader. A descriptor is a shader's pointer to a buffer or an image, and a
 * descriptor set holds one for each binding of a pipeline. A set may not change while a command
 * buffer refers to it, so every call gets a new one. gpu_commands_begin frees them all at once, by
 * resetting the pools that they came from. */
#include "gpu/internal.h"

#include <assert.h>

enum { SETS_PER_POOL = 256 };

/* Each pool has room for its sets however many bindings they have, so it never runs out early. */
static VkResult create_descriptor_pool(const gpu_device *gpu, VkDescriptorPool *pool)
{
    uint32_t count = SETS_PER_POOL * GPU_MAX_BINDINGS;
    VkDescriptorPoolSize sizes[] = {
        {.type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, .descriptorCount = count},
        {.type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, .descriptorCount = count},
        {.type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, .descriptorCount = count}};
    VkDescriptorPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = SETS_PER_POOL,
                                       .poolSizeCount = COUNT_OF(sizes),
                                       .pPoolSizes = sizes};
    return vkCreateDescriptorPool(gpu->handle, &info, NULL, pool);
}

static VkResult allocate_descriptor_set(gpu_commands *commands, const gpu_pipeline *pipeline,
                                        VkDescriptorSet *set)
{
    uint32_t index = commands->descriptor_sets++ / SETS_PER_POOL;
    if (index >= MAX_DESCRIPTOR_POOLS) return VK_ERROR_OUT_OF_POOL_MEMORY;
    VkDescriptorPool *pool = &commands->descriptor_pools[index];
    VkResult result = *pool ? VK_SUCCESS : create_descriptor_pool(commands->gpu, pool);
    if (result != VK_SUCCESS) return result;
    VkDescriptorSetAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorPool = *pool,
                                        .descriptorSetCount = 1,
                                        .pSetLayouts = &pipeline->set_layout};
    return vkAllocateDescriptorSets(commands->gpu->handle, &info, set);
}

static void write_descriptors(const gpu_device *gpu, VkDescriptorSet set, const gpu_call *call)
{
    const gpu_pipeline *pipeline = call->pipeline;
    VkDescriptorBufferInfo buffers[GPU_MAX_BINDINGS];
    VkDescriptorImageInfo images[GPU_MAX_BINDINGS];
    VkWriteDescriptorSet writes[GPU_MAX_BINDINGS];
    for (uint32_t i = 0; i < pipeline->binding_count; i++) {
        const gpu_binding *binding = &call->bindings[i];
        writes[i] =
            (VkWriteDescriptorSet){.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                   .dstSet = set,
                                   .dstBinding = i,
                                   .descriptorCount = 1,
                                   .descriptorType = gpu_descriptor_type(pipeline->bindings[i])};
        if (pipeline->bindings[i] == GPU_SAMPLES) {
            images[i] = (VkDescriptorImageInfo){.sampler = binding->sampler->handle,
                                                .imageView = binding->image->view,
                                                .imageLayout = binding->image->layout};
            writes[i].pImageInfo = &images[i];
        } else {
            buffers[i] =
                (VkDescriptorBufferInfo){.buffer = binding->buffer->handle, .range = VK_WHOLE_SIZE};
            writes[i].pBufferInfo = &buffers[i];
        }
    }
    vkUpdateDescriptorSets(gpu->handle, pipeline->binding_count, writes, 0, NULL);
}

bool gpu_begin_call(gpu_commands *commands, const gpu_call *call)
{
    assert(call->push_bytes <= GPU_MAX_PUSH_BYTES);
    const gpu_device *gpu = commands->gpu;
    gpu_pipeline *pipeline = call->pipeline;
    if (commands->failure.status != FLORET_OK) return false;
    VkDescriptorSet set = VK_NULL_HANDLE;
    VkResult result = allocate_descriptor_set(commands, pipeline, &set);
    if (!gpu_commands_check(commands, result, "allocate a descriptor set")) return false;
    write_descriptors(gpu, set, call);

    VkDebugUtilsLabelEXT label = {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
                                  .pLabelName = pipeline->name};
    if (gpu->begin_label) gpu->begin_label(commands->handle, &label);
    vkCmdBindPipeline(commands->handle, pipeline->bind_point, pipeline->handle);
    vkCmdBindDescriptorSets(commands->handle, pipeline->bind_point, pipeline->layout, 0, 1, &set, 0,
                            NULL);
    if (call->push_bytes > 0)
        vkCmdPushConstants(commands->handle, pipeline->layout, pipeline->stage, 0,
                           (uint32_t)call->push_bytes, call->push_constants);
    pipeline->has_run = true;
    return true;
}

void gpu_end_call(gpu_commands *commands)
{
    if (commands->gpu->end_label) commands->gpu->end_label(commands->handle);
}

void gpu_dispatch(gpu_commands *commands, const gpu_call *call, uint32_t x, uint32_t y, uint32_t z)
{
    barrier_for_call(commands, call);
    barrier_flush(commands);
    if (!gpu_begin_call(commands, call)) return;
    vkCmdDispatch(commands->handle, x, y, z);
    gpu_end_call(commands);
}

void gpu_dispatch_indirect(gpu_commands *commands, const gpu_call *call, gpu_buffer *groups,
                           size_t offset)
{
    /* The GPU fetches the number of workgroups in a pipeline stage of its own, before any shader
     * starts. */
    barrier_for_buffer(commands, groups,
                       (gpu_access){.stages = VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT,
                                    .accesses = VK_ACCESS_INDIRECT_COMMAND_READ_BIT});
    barrier_for_call(commands, call);
    barrier_flush(commands);
    if (!gpu_begin_call(commands, call)) return;
    vkCmdDispatchIndirect(commands->handle, groups->handle, offset);
    gpu_end_call(commands);
}
