#include "gpu/pipeline.h"

#include <math.h>
#include <stdlib.h>

cache_key pipeline_key(const pipeline_desc *desc)
{
    cache_key key = shader_key(&desc->source);
    cache_key_add(&key, desc->constants, sizeof desc->constants);
    cache_key_add(&key, &desc->with_statistics, sizeof desc->with_statistics);
    return key;
}

/* A SPIR-V module starts with five words of header, and then lists the capabilities that it needs,
 * each as an OpCapability of two words. */
static bool needs_doubles(const text *spirv)
{
    enum { HEADER_WORDS = 5, OP_CAPABILITY = (2 << 16) | 17, CAPABILITY_FLOAT64 = 10 };
    const uint32_t *words = (const void *)spirv->data;
    size_t count = spirv->length / sizeof *words;
    for (size_t i = HEADER_WORDS; i + 1 < count && words[i] == OP_CAPABILITY; i += 2)
        if (words[i + 1] == CAPABILITY_FLOAT64) return true;
    return false;
}

static bool create_stage(const gpu_device *gpu, const shader_source *shader,
                         VkShaderStageFlagBits kind, VkPipelineShaderStageCreateInfo *stage,
                         floret_error *err)
{
    *stage = (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = kind,
        .pName = "main",
    };
    text spirv = {0};
    bool ok = shader_compile(shader, &spirv, err);
    /* A driver need not check this, and SwiftShader crashes. */
    if (ok && needs_doubles(&spirv) && !gpu->adapter->public.has_doubles)
        ok = REFUSE(err,
                    "%s uses doubles, which %s lacks; write real and real3, which are doubles "
                    "only where a view needs them and the device has them",
                    shader->user_code ? shader->user_name : shader->entry,
                    gpu->adapter->public.name);
    VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = spirv.length,
                                     .pCode = (const void *)spirv.data};
    ok = ok && vk_ok(vkCreateShaderModule(gpu->handle, &info, NULL, &stage->module),
                     "load a shader", err);
    text_free(&spirv);
    return ok;
}

static VkResult link_graphics(const gpu_device *gpu, const pipeline_desc *desc,
                              VkPipelineCache cache, VkPipelineCreateFlags flags,
                              const VkPipelineShaderStageCreateInfo stages[2], VkPipeline *pipeline)
{
    static const VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    static const VkVertexInputAttributeDescription members[] = {
        {0, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(floret_vertex, x)},
        {1, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(floret_vertex, rgba)}};
    VkPipelineColorBlendAttachmentState blend = {
        .blendEnable = desc->is_overlay,
        .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                          VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
    VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .flags = flags,
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState =
            &(VkPipelineVertexInputStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                .vertexBindingDescriptionCount = desc->is_overlay,
                .pVertexBindingDescriptions =
                    &(VkVertexInputBindingDescription){.stride = sizeof(floret_vertex)},
                .vertexAttributeDescriptionCount = desc->is_overlay ? COUNT_OF(members) : 0,
                .pVertexAttributeDescriptions = members},
        .pColorBlendState =
            &(VkPipelineColorBlendStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                .attachmentCount = desc->target != VK_NULL_HANDLE,
                .pAttachments = &blend},
        .pInputAssemblyState =
            &(VkPipelineInputAssemblyStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
        .pViewportState =
            &(VkPipelineViewportStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                .viewportCount = 1,
                .scissorCount = 1},
        .pRasterizationState =
            &(VkPipelineRasterizationStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT},
        .pDynamicState =
            &(VkPipelineDynamicStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                .dynamicStateCount = COUNT_OF(dynamic),
                .pDynamicStates = dynamic},
        .layout = gpu->pipeline_layout,
        .renderPass = desc->target ? desc->target : gpu->blank_pass,
    };
    return vkCreateGraphicsPipelines(gpu->handle, cache, 1, &info, NULL, pipeline);
}

static bool link_pipeline(const gpu_device *gpu, const pipeline_desc *desc, VkPipelineCache cache,
                          VkPipelineCreateFlags flags, gpu_pipeline *pipeline, floret_error *err)
{
    VkSpecializationMapEntry entries[GPU_CONSTANTS];
    for (uint32_t i = 0; i < GPU_CONSTANTS; i++)
        entries[i] = (VkSpecializationMapEntry){i, i * 4, 4};
    VkSpecializationInfo constants = {GPU_CONSTANTS, entries, sizeof desc->constants,
                                      desc->constants};
    VkPipelineShaderStageCreateInfo stages[2] = {0};
    VkShaderStageFlagBits kind =
        pipeline->draws ? VK_SHADER_STAGE_FRAGMENT_BIT : VK_SHADER_STAGE_COMPUTE_BIT;
    bool ok = create_stage(gpu, &desc->source, kind, &stages[0], err);
    stages[0].pSpecializationInfo = &constants;
    if (ok && pipeline->draws) {
        ok = create_stage(gpu,
                          &(shader_source){.entry = desc->is_overlay ? "passes/present_overlay.vert"
                                                                     : "passes/cover.vert"},
                          VK_SHADER_STAGE_VERTEX_BIT, &stages[1], err) &&
             vk_ok(link_graphics(gpu, desc, cache, flags, stages, &pipeline->handle),
                   "create a graphics pipeline", err);
    } else if (ok) {
        VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                            .flags = flags,
                                            .stage = stages[0],
                                            .layout = gpu->pipeline_layout};
        ok = vk_ok(vkCreateComputePipelines(gpu->handle, cache, 1, &info, NULL, &pipeline->handle),
                   "create a compute pipeline", err);
    }
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        vkDestroyShaderModule(gpu->handle, stages[i].module, NULL);
    return ok;
}

/* Vulkan leaves the names to each driver; these are NVIDIA's, Mesa's and AMD's. */
static void note_statistic(gpu_pipeline *pipeline, const VkPipelineExecutableStatisticKHR *entry)
{
    const struct {
        const char *name;
        double *figure;
    } known[] = {
        {"Register Count", &pipeline->registers},
        {"VGPRs", &pipeline->registers},
        {"Number of GPRs", &pipeline->registers},
        {"numUsedVgprs", &pipeline->registers},
        {"Shared Memory Size", &pipeline->shared_bytes},
        {"Workgroup Memory Size", &pipeline->shared_bytes},
        {"LDS size", &pipeline->shared_bytes},
        {"ldsUsageSizeInBytes", &pipeline->shared_bytes},
        {"Local Memory Size", &pipeline->spill_bytes},
        {"Scratch Memory Size", &pipeline->spill_bytes},
        {"Scratch size", &pipeline->spill_bytes},
        {"SLM Size", &pipeline->spill_bytes}, /* NVK's shader local memory */
        {"scratchMemUsageInBytes", &pipeline->spill_bytes},
    };
    if (entry->format != VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR &&
        entry->format != VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR)
        return;
    /* Only the low half: NVIDIA's driver leaves other bits in the high one. */
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (strcmp(entry->name, known[i].name) == 0) *known[i].figure = (uint32_t)entry->value.u64;
}

static void read_statistics(const gpu_device *gpu, gpu_pipeline *pipeline)
{
    PFN_vkGetPipelineExecutablePropertiesKHR list_executables =
        (PFN_vkGetPipelineExecutablePropertiesKHR)vkGetDeviceProcAddr(
            gpu->handle, "vkGetPipelineExecutablePropertiesKHR");
    PFN_vkGetPipelineExecutableStatisticsKHR list_statistics =
        (PFN_vkGetPipelineExecutableStatisticsKHR)vkGetDeviceProcAddr(
            gpu->handle, "vkGetPipelineExecutableStatisticsKHR");
    VkPipelineExecutablePropertiesKHR executables[4];
    uint32_t executable_count = COUNT_OF(executables);
    for (uint32_t i = 0; i < executable_count; i++)
        executables[i] = (VkPipelineExecutablePropertiesKHR){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR};
    VkPipelineInfoKHR whole = {VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, NULL, pipeline->handle};
    if (list_executables(gpu->handle, &whole, &executable_count, executables) < VK_SUCCESS) return;

    for (uint32_t index = 0; index < executable_count; index++) {
        if (!(executables[index].stages & GPU_STAGES)) continue;
        VkPipelineExecutableStatisticKHR entries[32];
        uint32_t count = COUNT_OF(entries);
        for (uint32_t i = 0; i < count; i++)
            entries[i] = (VkPipelineExecutableStatisticKHR){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR};
        VkPipelineExecutableInfoKHR part = {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, NULL,
                                            pipeline->handle, index};
        if (list_statistics(gpu->handle, &part, &count, entries) < VK_SUCCESS) return;
        for (uint32_t i = 0; i < count; i++)
            note_statistic(pipeline, &entries[i]);
    }
}

/* The driver trusts what it is given back, so the key names the very driver that made it. */
static cache_key binary_key(const gpu_device *gpu, const pipeline_desc *desc)
{
    const VkPhysicalDeviceProperties *device = &gpu->adapter->properties;
    cache_key key = pipeline_key(desc);
    uint32_t ids[] = {device->vendorID, device->deviceID, device->driverVersion};
    cache_key_add(&key, ids, sizeof ids);
    cache_key_add(&key, device->pipelineCacheUUID, VK_UUID_SIZE);
    return key;
}

static void store_binary(const gpu_device *gpu, VkPipelineCache cache, cache_key key)
{
    size_t length = 0;
    vkGetPipelineCacheData(gpu->handle, cache, &length, NULL);
    if (length <= sizeof(VkPipelineCacheHeaderVersionOne)) return;
    void *binary = malloc(length);
    if (binary && vkGetPipelineCacheData(gpu->handle, cache, &length, binary) == VK_SUCCESS)
        cache_store(key, binary, length);
    free(binary);
}

bool gpu_pipeline_create(const gpu_device *gpu, const pipeline_desc *desc, gpu_pipeline *pipeline,
                         floret_error *err)
{
    *pipeline = (gpu_pipeline){.draws = ends_with_ignoring_case(desc->source.entry, ".frag"),
                               .registers = NAN,
                               .shared_bytes = NAN,
                               .spill_bytes = NAN};
    cache_key key = binary_key(gpu, desc);
    text binary = {0};
    bool cached = cache_load(key, &binary);
    VkPipelineCacheCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                      .initialDataSize = binary.length,
                                      .pInitialData = binary.data};
    VkPipelineCache cache = VK_NULL_HANDLE;
    bool statistics = desc->with_statistics && gpu->adapter->has_pipeline_statistics;
    VkPipelineCreateFlags flags = statistics ? VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR : 0;
    bool ok = vk_ok(vkCreatePipelineCache(gpu->handle, &info, NULL, &cache),
                    "create a pipeline cache", err) &&
              link_pipeline(gpu, desc, cache, flags, pipeline, err);
    if (ok && !cached) store_binary(gpu, cache, key);
    if (ok && statistics) read_statistics(gpu, pipeline);
    vkDestroyPipelineCache(gpu->handle, cache, NULL);
    text_free(&binary);
    return ok;
}

void gpu_pipeline_destroy(const gpu_device *gpu, gpu_pipeline *pipeline)
{
    if (pipeline->handle) vkDestroyPipeline(gpu->handle, pipeline->handle, NULL);
    pipeline->handle = VK_NULL_HANDLE;
}
