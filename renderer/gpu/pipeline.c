/* From SPIR-V to a pipeline. Three objects describe what a shader is given: a descriptor set layout
 * lists its bindings, a pipeline layout adds the push constants, and the pipeline adds the code. */
#include "gpu/internal.h"
#include "platform/cache.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

VkDescriptorType gpu_descriptor_type(gpu_binding_use use)
{
    switch (use) {
    case GPU_READS_UNIFORMS: return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    case GPU_SAMPLES: return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    default: return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    }
}

static bool create_layouts(gpu_pipeline *pipeline, floret_error *err)
{
    VkDevice device = pipeline->gpu->handle;
    VkDescriptorSetLayoutBinding bindings[GPU_MAX_BINDINGS];
    uint32_t storage_buffers = 0;
    for (uint32_t i = 0; i < pipeline->binding_count; i++) {
        bindings[i] = (VkDescriptorSetLayoutBinding){
            .binding = i,
            .descriptorType = gpu_descriptor_type(pipeline->bindings[i]),
            .descriptorCount = 1,
            .stageFlags = pipeline->stage,
        };
        storage_buffers += bindings[i].descriptorType == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    }
    const gpu_adapter *adapter = pipeline->gpu->adapter;
    if (storage_buffers > adapter->properties.limits.maxPerStageDescriptorStorageBuffers)
        return FAIL(err, "the shader \"%s\" needs %u storage buffers, which is more than %s allows",
                    pipeline->name, storage_buffers, adapter->info.device.name);
    VkDescriptorSetLayoutCreateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = pipeline->binding_count,
        .pBindings = bindings,
    };
    VkResult result = vkCreateDescriptorSetLayout(device, &set, NULL, &pipeline->set_layout);
    if (!vk_ok(result, "create a descriptor set layout", err)) return false;

    /* Push constants travel in the command buffer itself, so they suit what changes every
     * dispatch. */
    VkPushConstantRange push = {.stageFlags = pipeline->stage, .size = GPU_MAX_PUSH_BYTES};
    VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                         .setLayoutCount = 1,
                                         .pSetLayouts = &pipeline->set_layout,
                                         .pushConstantRangeCount = 1,
                                         .pPushConstantRanges = &push};
    result = vkCreatePipelineLayout(device, &layout, NULL, &pipeline->layout);
    return vk_ok(result, "create a pipeline layout", err);
}

/* Wraps SPIR-V in a shader module, which the caller destroys once the pipeline exists. */
static bool create_stage(const gpu_device *gpu, gpu_shader shader, VkShaderStageFlagBits kind,
                         VkPipelineShaderStageCreateInfo *stage, floret_error *err)
{
    *stage = (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = kind,
        .pName = "main"};
    VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = shader.word_count * sizeof *shader.words,
                                     .pCode = shader.words};
    VkResult result = vkCreateShaderModule(gpu->handle, &info, NULL, &stage->module);
    return vk_ok(result, "load a shader", err);
}

/* Points *info at the pipeline's specialisation constants, which the driver compiles in as if they
 * were literals. Every id is given a value, and those that the shader lacks are ignored. */
static void describe_constants(const gpu_pipeline_desc *desc,
                               VkSpecializationMapEntry entries[GPU_MAX_CONSTANTS],
                               VkSpecializationInfo *info)
{
    const uint32_t bytes = sizeof desc->constants[0];
    for (uint32_t id = 0; id < GPU_MAX_CONSTANTS; id++)
        entries[id] =
            (VkSpecializationMapEntry){.constantID = id, .offset = id * bytes, .size = bytes};
    *info = (VkSpecializationInfo){.mapEntryCount = GPU_MAX_CONSTANTS,
                                   .pMapEntries = entries,
                                   .dataSize = sizeof desc->constants,
                                   .pData = desc->constants};
}

static bool compile_compute(gpu_pipeline *pipeline, const gpu_pipeline_desc *desc,
                            const VkSpecializationInfo *constants, VkPipelineCreateFlags flags,
                            VkPipelineCache cache, floret_error *err)
{
    const gpu_device *gpu = pipeline->gpu;
    VkPipelineShaderStageCreateInfo stage;
    if (!create_stage(gpu, desc->compute, VK_SHADER_STAGE_COMPUTE_BIT, &stage, err)) return false;
    stage.pSpecializationInfo = constants;
    VkPipelineShaderStageRequiredSubgroupSizeCreateInfoEXT subgroups = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO_EXT,
        .requiredSubgroupSize = desc->subgroup_size};
    if (desc->subgroup_size) stage.pNext = &subgroups;

    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .flags = flags,
                                        .stage = stage,
                                        .layout = pipeline->layout};
    VkResult result =
        vkCreateComputePipelines(gpu->handle, cache, 1, &info, NULL, &pipeline->handle);
    vkDestroyShaderModule(gpu->handle, stage.module, NULL);
    return vk_ok(result, "create a compute pipeline", err);
}

static bool compile_graphics(gpu_pipeline *pipeline, const gpu_pipeline_desc *desc,
                             const VkSpecializationInfo *constants, VkPipelineCreateFlags flags,
                             VkPipelineCache cache, floret_error *err)
{
    const gpu_device *gpu = pipeline->gpu;
    VkPipelineShaderStageCreateInfo stages[2] = {0};
    bool ok = create_stage(gpu, desc->fragment, VK_SHADER_STAGE_FRAGMENT_BIT, &stages[0], err);
    if (ok) ok = create_stage(gpu, desc->vertex, VK_SHADER_STAGE_VERTEX_BIT, &stages[1], err);
    if (ok) {
        stages[0].pSpecializationInfo = constants;
        VkResult result = gpu_create_graphics_pipeline(pipeline, desc, stages, flags, cache);
        ok = vk_ok(result, "create a graphics pipeline", err);
    }
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        vkDestroyShaderModule(gpu->handle, stages[i].module, NULL);
    return ok;
}

/* The driver compiles the SPIR-V to machine code here, unless `cache` already holds that. */
static bool compile(gpu_pipeline *pipeline, const gpu_pipeline_desc *desc,
                    VkPipelineCreateFlags flags, VkPipelineCache cache, floret_error *err)
{
    VkSpecializationMapEntry entries[GPU_MAX_CONSTANTS];
    VkSpecializationInfo constants;
    describe_constants(desc, entries, &constants);
    if (pipeline->bind_point == VK_PIPELINE_BIND_POINT_COMPUTE)
        return compile_compute(pipeline, desc, &constants, flags, cache, err);
    return compile_graphics(pipeline, desc, &constants, flags, cache, err);
}

/* A driver trusts the cache data that it is given, so the key also identifies the driver that made
 * the data. */
static cache_key machine_code_key(const gpu_device *gpu, const gpu_pipeline_desc *desc)
{
    const VkPhysicalDeviceProperties *device = &gpu->adapter->properties;
    cache_key key = {0};
    gpu_shader shaders[] = {desc->compute, desc->vertex, desc->fragment};
    for (size_t i = 0; i < COUNT_OF(shaders); i++)
        if (shaders[i].words)
            cache_key_add(&key, shaders[i].words, shaders[i].word_count * sizeof(uint32_t));
    cache_key_add(&key, desc->bindings, desc->binding_count * sizeof *desc->bindings);
    cache_key_add(&key, desc->constants, sizeof desc->constants);
    uint32_t rest[] = {
        desc->with_statistics, desc->with_assembly,
        desc->subgroup_size,   desc->attachment_format,
        desc->blends_vertices, desc->target ? desc->target->format.format : VK_FORMAT_UNDEFINED,
        device->vendorID,      device->deviceID,
        device->driverVersion};
    cache_key_add(&key, rest, sizeof rest);
    cache_key_add(&key, device->pipelineCacheUUID, VK_UUID_SIZE);
    return key;
}

static void store_machine_code(const gpu_device *gpu, VkPipelineCache cache, cache_key key)
{
    size_t bytes = 0;
    vkGetPipelineCacheData(gpu->handle, cache, &bytes, NULL);
    /* Lavapipe keeps a cache of its own, and returns only a header. */
    if (bytes <= sizeof(VkPipelineCacheHeaderVersionOne)) return;
    void *data = malloc(bytes);
    if (data && vkGetPipelineCacheData(gpu->handle, cache, &bytes, data) == VK_SUCCESS)
        cache_store(key, data, bytes);
    free(data);
}

/* Each pipeline has a VkPipelineCache and a file of its own, so that threads and processes never
 * have to merge theirs. */
static bool compile_through_cache(gpu_pipeline *pipeline, const gpu_pipeline_desc *desc,
                                  VkPipelineCreateFlags flags, floret_error *err)
{
    const gpu_device *gpu = pipeline->gpu;
    pipeline->key = machine_code_key(gpu, desc);
    text stored = {0};
    bool was_stored = cache_load(pipeline->key, &stored);
    VkPipelineCacheCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                      .initialDataSize = stored.length,
                                      .pInitialData = stored.data};
    VkPipelineCache cache = VK_NULL_HANDLE;
    VkResult result = vkCreatePipelineCache(gpu->handle, &info, NULL, &cache);
    text_free(&stored);
    if (!vk_ok(result, "create a pipeline cache", err)) return false;
    bool ok = compile(pipeline, desc, flags, cache, err);
    if (ok && !was_stored) store_machine_code(gpu, cache, pipeline->key);
    vkDestroyPipelineCache(gpu->handle, cache, NULL);
    return ok;
}

gpu_pipeline *gpu_pipeline_create(const gpu_device *gpu, const gpu_pipeline_desc *desc,
                                  floret_error *err)
{
    bool is_compute = desc->compute.words != NULL;
    assert(is_compute || (desc->vertex.words && desc->fragment.words));
    assert(desc->binding_count <= GPU_MAX_BINDINGS);
    gpu_pipeline *pipeline = allocate(1, sizeof *pipeline, err);
    if (!pipeline) return NULL;
    *pipeline = (gpu_pipeline){
        .gpu = gpu,
        .bind_point = is_compute ? VK_PIPELINE_BIND_POINT_COMPUTE : VK_PIPELINE_BIND_POINT_GRAPHICS,
        .stage = is_compute ? VK_SHADER_STAGE_COMPUTE_BIT : VK_SHADER_STAGE_FRAGMENT_BIT,
        .binding_count = desc->binding_count,
        .statistics = {.registers = NAN,
                       .shared_bytes = desc->with_statistics ? (double)desc->shared_bytes : NAN,
                       .threads = desc->threads,
                       .spill_bytes = NAN},
    };
    snprintf(pipeline->name, sizeof pipeline->name, "%s", desc->name);
    memcpy(pipeline->bindings, desc->bindings, sizeof pipeline->bindings);

    bool with_statistics = desc->with_statistics && gpu->adapter->has_pipeline_statistics;
    VkPipelineCreateFlags flags =
        with_statistics ? VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR : 0;
    if (desc->with_assembly && gpu->adapter->has_pipeline_statistics)
        flags |= VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR;
    if (!create_layouts(pipeline, err)) goto fail;
    if (!compile_through_cache(pipeline, desc, flags, err)) goto fail;
    gpu_name_object(gpu, VK_OBJECT_TYPE_PIPELINE, (uint64_t)pipeline->handle, desc->name);
    if (with_statistics) gpu_read_statistics(pipeline);
    return pipeline;
fail:
    gpu_pipeline_destroy(&pipeline);
    return NULL;
}

void gpu_pipeline_destroy(gpu_pipeline **pipeline)
{
    gpu_pipeline *p = *pipeline;
    if (!p) return;
    vkDestroyPipeline(p->gpu->handle, p->handle, NULL);
    vkDestroyPipelineLayout(p->gpu->handle, p->layout, NULL);
    vkDestroyDescriptorSetLayout(p->gpu->handle, p->set_layout, NULL);
    free(p);
    *pipeline = NULL;
}

bool gpu_pipeline_has_run(const gpu_pipeline *pipeline)
{
    return pipeline->has_run;
}

cache_key gpu_pipeline_key(const gpu_pipeline *pipeline)
{
    return pipeline->key;
}

gpu_statistics gpu_pipeline_statistics(const gpu_pipeline *pipeline)
{
    return pipeline->statistics;
}
