/* The life of a submission: recording a command buffer, handing it to the queue, waiting on its
 * fence, and reading its timestamps. */
#include "gpu/internal.h"
#include "platform/os.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

/* A command buffer takes its memory from a pool. Each has a pool of its own here, so resetting the
 * pool recycles just that buffer. */
static bool create_command_buffer(gpu_commands *commands, floret_error *err)
{
    VkDevice device = commands->gpu->handle;
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .queueFamilyIndex = commands->gpu->adapter->queue_family};
    VkResult result = vkCreateCommandPool(device, &pool, NULL, &commands->pool);
    if (!vk_ok(result, "create a command pool", err)) return false;
    VkCommandBufferAllocateInfo buffer = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                          .commandPool = commands->pool,
                                          .level = VK_COMMAND_BUFFER_LEVEL_PRIMARY,
                                          .commandBufferCount = 1};
    result = vkAllocateCommandBuffers(device, &buffer, &commands->handle);
    return vk_ok(result, "allocate a command buffer", err);
}

gpu_commands *gpu_commands_create(gpu_device *gpu, const char *name, floret_error *err)
{
    gpu_commands *commands = allocate(1, sizeof *commands, err);
    if (!commands) return NULL;
    commands->gpu = gpu;
    if (!create_command_buffer(commands, err)) goto fail;
    gpu_name_object(gpu, VK_OBJECT_TYPE_COMMAND_BUFFER, (uint64_t)(uintptr_t)commands->handle,
                    name);

    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    if (!vk_ok(vkCreateFence(gpu->handle, &fence, NULL, &commands->fence), "create a fence", err))
        goto fail;
    if (gpu->adapter->info.device.has_timestamps) {
        VkQueryPoolCreateInfo queries = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                         .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                         .queryCount = GPU_MAX_TIMESTAMPS};
        VkResult result = vkCreateQueryPool(gpu->handle, &queries, NULL, &commands->timestamps);
        if (!vk_ok(result, "create a query pool", err)) goto fail;
    }
    return commands;
fail:
    gpu_commands_destroy(&commands);
    return NULL;
}

void gpu_commands_destroy(gpu_commands **commands)
{
    gpu_commands *c = *commands;
    if (!c) return;
    gpu_commands_wait(c, NULL, NULL);
    VkDevice device = c->gpu->handle;
    vkDestroyCommandPool(device, c->pool, NULL); /* which frees the command buffer */
    vkDestroyFence(device, c->fence, NULL);
    vkDestroyQueryPool(device, c->timestamps, NULL);
    vkDestroySemaphore(device, c->image_acquired, NULL);
    for (size_t i = 0; i < MAX_DESCRIPTOR_POOLS; i++)
        vkDestroyDescriptorPool(device, c->descriptor_pools[i], NULL);
    free(c);
    *commands = NULL;
}

bool gpu_commands_begin(gpu_commands *commands, floret_error *err)
{
    assert(!commands->in_flight);
    gpu_device *gpu = commands->gpu;
    if (!vk_ok(vkResetCommandPool(gpu->handle, commands->pool, 0), "reset a command pool", err))
        return false;
    for (size_t i = 0; i < MAX_DESCRIPTOR_POOLS && commands->descriptor_pools[i]; i++)
        vkResetDescriptorPool(gpu->handle, commands->descriptor_pools[i], 0);
    commands->descriptor_sets = 0;
    commands->timestamp_count = 0;
    commands->failure.status = FLORET_OK;

    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    if (!vk_ok(vkBeginCommandBuffer(commands->handle, &begin), "record commands", err))
        return false;
    /* If the last recording was never submitted, the buffers' and images' histories include
     * barriers that the GPU did not see. One barrier for everything makes up for them. */
    if (gpu->has_unsubmitted_commands) barrier_for_all(commands);
    gpu->has_unsubmitted_commands = true;
    return true;
}

bool gpu_commands_check(gpu_commands *commands, VkResult result, const char *action)
{
    if (commands->failure.status != FLORET_OK) return false;
    return vk_ok(result, action, &commands->failure);
}

bool gpu_commands_submit_between(gpu_commands *commands, VkSemaphore wait, VkSemaphore signal,
                                 floret_error *err)
{
    gpu_device *gpu = commands->gpu;
    if (!gpu_commands_check(commands, vkEndCommandBuffer(commands->handle), "record commands")) {
        if (err) *err = commands->failure;
        return false;
    }
    if (!vk_ok(vkResetFences(gpu->handle, 1, &commands->fence), "reset a fence", err)) return false;
    /* A semaphore orders work on the GPU, whereas a fence tells the host. Only the writes to the
     * swapchain's image have to wait, so the stages before that may start at once. */
    VkPipelineStageFlags waiting_stage = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .waitSemaphoreCount = wait != VK_NULL_HANDLE,
                         .pWaitSemaphores = &wait,
                         .pWaitDstStageMask = &waiting_stage,
                         .commandBufferCount = 1,
                         .pCommandBuffers = &commands->handle,
                         .signalSemaphoreCount = signal != VK_NULL_HANDLE,
                         .pSignalSemaphores = &signal};
    commands->submitted_at_ms = os_now_ms();
    if (!vk_ok(vkQueueSubmit(gpu->queue, 1, &info, commands->fence), "submit work", err))
        return false;
    commands->in_flight = true;
    gpu->has_unsubmitted_commands = false;
    return true;
}

bool gpu_commands_submit(gpu_commands *commands, floret_error *err)
{
    return gpu_commands_submit_between(commands, VK_NULL_HANDLE, VK_NULL_HANDLE, err);
}

void gpu_mark_capture(gpu_commands *commands, bool is_start)
{
    /* RenderDoc looks for labels with these names. */
    VkDebugUtilsLabelEXT label = {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
                                  .pLabelName = is_start ? "capture-marker,begin_capture"
                                                         : "capture-marker,end_capture"};
    if (commands->gpu->insert_label) commands->gpu->insert_label(commands->handle, &label);
}

void gpu_timestamp(gpu_commands *commands, uint32_t timer)
{
    assert(timer < GPU_MAX_TIMERS);
    if (!commands->timestamps || commands->timestamp_count == GPU_MAX_TIMESTAMPS) return;
    /* A query must be reset before each use. */
    if (commands->timestamp_count == 0)
        vkCmdResetQueryPool(commands->handle, commands->timestamps, 0, GPU_MAX_TIMESTAMPS);
    commands->timers[commands->timestamp_count] = timer;
    vkCmdWriteTimestamp(commands->handle, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                        commands->timestamps, commands->timestamp_count++);
}

/* A timestamp counts ticks of timestampPeriod nanoseconds, and wraps round at its valid bits. */
static double elapsed_ms(const gpu_adapter *adapter, uint64_t earlier, uint64_t later)
{
    uint64_t valid_bits = UINT64_MAX >> (64 - adapter->timestamp_bits);
    uint64_t ticks = (later - earlier) & valid_bits;
    return (double)ticks * adapter->properties.limits.timestampPeriod * 1e-6;
}

static bool read_timestamps(const gpu_commands *commands, gpu_times *times, floret_error *err)
{
    gpu_device *gpu = commands->gpu;
    uint64_t ticks[GPU_MAX_TIMESTAMPS];
    uint32_t count = commands->timestamp_count;
    VkResult result =
        vkGetQueryPoolResults(gpu->handle, commands->timestamps, 0, count, sizeof ticks, ticks,
                              sizeof *ticks, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
    if (!vk_ok(result, "read timestamps", err)) return false;
    times->total_ms = elapsed_ms(gpu->adapter, ticks[0], ticks[count - 1]);
    times->idle_ms = elapsed_ms(gpu->adapter, gpu->last_timestamp, ticks[0]);
    gpu->last_timestamp = ticks[count - 1];
    memset(times->timer_ms, 0, sizeof times->timer_ms);
    for (uint32_t i = 1; i < count; i++)
        times->timer_ms[commands->timers[i]] += elapsed_ms(gpu->adapter, ticks[i - 1], ticks[i]);
    return true;
}

bool gpu_commands_in_flight(const gpu_commands *commands)
{
    return commands->in_flight;
}

static VkResult wait_for_fence(const gpu_commands *commands, uint64_t timeout_ns)
{
    return vkWaitForFences(commands->gpu->handle, 1, &commands->fence, VK_TRUE, timeout_ns);
}

bool gpu_commands_poll(const gpu_commands *commands, double timeout_ms)
{
    if (!commands->in_flight) return true;
    return wait_for_fence(commands, (uint64_t)(timeout_ms * 1e6)) != VK_TIMEOUT;
}

bool gpu_commands_wait(gpu_commands *commands, gpu_times *times, floret_error *err)
{
    if (times) {
        times->total_ms = times->idle_ms = times->host_ms = NAN;
        for (size_t i = 0; i < GPU_MAX_TIMERS; i++)
            times->timer_ms[i] = NAN;
    }
    if (!commands->in_flight) return true;
    commands->in_flight = false;
    if (!vk_ok(wait_for_fence(commands, UINT64_MAX), "finish rendering", err)) return false;
    if (!times) return true;
    times->host_ms = os_now_ms() - commands->submitted_at_ms;
    return commands->timestamp_count == 0 || read_timestamps(commands, times, err);
}

bool gpu_commands_run(gpu_commands *commands, double *ms, floret_error *err)
{
    gpu_times times;
    if (!gpu_commands_submit(commands, err)) return false;
    if (!gpu_commands_wait(commands, &times, err)) return false;
    if (ms) *ms = fmax(isnan(times.total_ms) ? times.host_ms : times.total_ms, 1e-6);
    return true;
}
