/* What the driver's compiler made of a pipeline, through VK_KHR_pipeline_executable_properties. A
 * pipeline has one or more executables, about one per stage, and each has a list of named figures,
 * and perhaps of texts such as its assembly. */
#include "gpu/internal.h"

#include <stdlib.h>

/* Vulkan leaves the names to each driver; these are NVIDIA's, Mesa's and AMD's. */
static void read_statistic(gpu_statistics *statistics,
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
    /* Only the low 32 bits are taken, because NVIDIA's driver leaves unrelated bits in the
     * others. */
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (strcmp(entry->name, known[i].name) == 0) *known[i].figure = (uint32_t)entry->value.u64;
}

enum { MAX_EXECUTABLES = 4 };

/* Finds the executables of the stage that has the bindings, and returns how many there are. */
static uint32_t find_executables(const gpu_pipeline *pipeline,
                                 VkPipelineExecutableInfoKHR found[MAX_EXECUTABLES])
{
    VkDevice device = pipeline->gpu->handle;
    PFN_vkGetPipelineExecutablePropertiesKHR list =
        (PFN_vkGetPipelineExecutablePropertiesKHR)vkGetDeviceProcAddr(
            device, "vkGetPipelineExecutablePropertiesKHR");
    VkPipelineExecutablePropertiesKHR all[MAX_EXECUTABLES];
    uint32_t count = MAX_EXECUTABLES, found_count = 0;
    for (uint32_t i = 0; i < count; i++)
        all[i] = (VkPipelineExecutablePropertiesKHR){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR};
    VkPipelineInfoKHR whole = {.sType = VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR,
                               .pipeline = pipeline->handle};
    if (list(device, &whole, &count, all) < VK_SUCCESS) return 0;
    for (uint32_t i = 0; i < count; i++)
        if (all[i].stages & pipeline->stage)
            found[found_count++] = (VkPipelineExecutableInfoKHR){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR,
                .pipeline = pipeline->handle,
                .executableIndex = i};
    return found_count;
}

void gpu_read_statistics(gpu_pipeline *pipeline)
{
    VkDevice device = pipeline->gpu->handle;
    PFN_vkGetPipelineExecutableStatisticsKHR list =
        (PFN_vkGetPipelineExecutableStatisticsKHR)vkGetDeviceProcAddr(
            device, "vkGetPipelineExecutableStatisticsKHR");
    VkPipelineExecutableInfoKHR executables[MAX_EXECUTABLES];
    uint32_t executable_count = find_executables(pipeline, executables);
    for (uint32_t index = 0; index < executable_count; index++) {
        VkPipelineExecutableStatisticKHR entries[32];
        uint32_t count = COUNT_OF(entries);
        for (uint32_t i = 0; i < count; i++)
            entries[i] = (VkPipelineExecutableStatisticKHR){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR};
        if (list(device, &executables[index], &count, entries) < VK_SUCCESS) return;
        for (uint32_t i = 0; i < count; i++)
            read_statistic(&pipeline->statistics, &entries[i]);
    }
}

static void append_representations(VkDevice device, const VkPipelineExecutableInfoKHR *executable,
                                   text *out)
{
    PFN_vkGetPipelineExecutableInternalRepresentationsKHR list =
        (PFN_vkGetPipelineExecutableInternalRepresentationsKHR)vkGetDeviceProcAddr(
            device, "vkGetPipelineExecutableInternalRepresentationsKHR");
    VkPipelineExecutableInternalRepresentationKHR parts[16];
    uint32_t count = COUNT_OF(parts);
    for (uint32_t i = 0; i < count; i++)
        parts[i] = (VkPipelineExecutableInternalRepresentationKHR){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INTERNAL_REPRESENTATION_KHR};
    /* The first call gives each part's size, and the second fills it. */
    if (list(device, executable, &count, parts) < VK_SUCCESS) return;
    for (uint32_t i = 0; i < count; i++) {
        parts[i].pData = calloc(1, parts[i].dataSize + 1);
        if (!parts[i].pData) out->failed = true;
    }
    bool is_filled = !out->failed && list(device, executable, &count, parts) >= VK_SUCCESS;
    for (uint32_t i = 0; i < COUNT_OF(parts); i++) {
        const char *data = parts[i].pData;
        if (is_filled && data && data[0] && parts[i].isText)
            text_printf(out, "==== %s: %s\n\n%s\n", parts[i].name, parts[i].description, data);
        free(parts[i].pData);
    }
}

void gpu_pipeline_assembly(const gpu_pipeline *pipeline, text *out)
{
    if (!pipeline->gpu->adapter->has_pipeline_statistics) return;
    VkPipelineExecutableInfoKHR executables[MAX_EXECUTABLES];
    uint32_t count = find_executables(pipeline, executables);
    for (uint32_t i = 0; i < count; i++)
        append_representations(pipeline->gpu->handle, &executables[i], out);
}
