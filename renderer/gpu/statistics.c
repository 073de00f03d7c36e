/* What the driver's compiler made of a pipeline, through VK_KHR_pipeline_executable_properties. A
 * pipeline has one or more executables, about one per stage, and each has a list of named figures.
 */
#include "gpu/internal.h"

/* Vulkan leaves the names to each driver; these are NVIDIA's, Mesa's and AMD's. */
static void note_statistic(gpu_statistics *statistics,
                           const VkPipelineExecutableStatisticKHR *entry)
{
    const struct {
        const char *name;
        double *figure;
    } known[] = {
        {"Register Count", &statistics->registers},
        {"VGPRs", &statistics->registers},
        {"Number of GPRs", &statistics->registers},
        {"numUsedVgprs", &statistics->registers},
        {"Shared Memory Size", &statistics->shared_bytes},
        {"Workgroup Memory Size", &statistics->shared_bytes},
        {"LDS size", &statistics->shared_bytes},
        {"ldsUsageSizeInBytes", &statistics->shared_bytes},
        {"Local Memory Size", &statistics->spill_bytes},
        {"Scratch Memory Size", &statistics->spill_bytes},
        {"Scratch size", &statistics->spill_bytes},
        {"SLM Size", &statistics->spill_bytes}, /* NVK's shader local memory */
        {"scratchMemUsageInBytes", &statistics->spill_bytes},
    };
    if (entry->format != VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR &&
        entry->format != VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR)
        return;
    /* Only the low half: NVIDIA's driver leaves other bits in the high one. */
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (strcmp(entry->name, known[i].name) == 0) *known[i].figure = (uint32_t)entry->value.u64;
}

void gpu_read_statistics(gpu_pipeline *pipeline)
{
    const gpu_device *gpu = pipeline->gpu;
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
    VkPipelineInfoKHR whole = {.sType = VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR,
                               .pipeline = pipeline->handle};
    if (list_executables(gpu->handle, &whole, &executable_count, executables) < VK_SUCCESS) return;

    for (uint32_t index = 0; index < executable_count; index++) {
        if (!(executables[index].stages & pipeline->stage)) continue;
        VkPipelineExecutableStatisticKHR entries[32];
        uint32_t count = COUNT_OF(entries);
        for (uint32_t i = 0; i < count; i++)
            entries[i] = (VkPipelineExecutableStatisticKHR){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR};
        VkPipelineExecutableInfoKHR part = {.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR,
                                            .pipeline = pipeline->handle,
                                            .executableIndex = index};
        if (list_statistics(gpu->handle, &part, &count, entries) < VK_SUCCESS) return;
        for (uint32_t i = 0; i < count; i++)
            note_statistic(&pipeline->statistics, &entries[i]);
    }
}
