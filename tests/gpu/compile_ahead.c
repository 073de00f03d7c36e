/* With cores to spare, the renderer compiles a frame's pipelines while it still surveys the
 * formula. The two functions below take the place of the system's, to choose the number of cores
 * and to count the pipelines. */
#define _GNU_SOURCE /* NOLINT: the C library's own switch */
#include "gpu.h"

#include <dlfcn.h>
#include <sched.h>
#include <stdatomic.h>
#include <vulkan/vulkan.h>

/* Choosing settings always compiles these two passes: one evaluates, and one surveys. */
enum { FIELD_PIPELINES = 2 };

static size_t cores = 1;
static atomic_int pipelines;

__attribute__((visibility("default"))) int sched_getaffinity(pid_t pid, size_t size, cpu_set_t *set)
{
    (void)pid;
    CPU_ZERO_S(size, set);
    for (size_t i = 0; i < cores; i++)
        CPU_SET_S(i, size, set);
    return 0;
}

__attribute__((visibility("default"))) VkResult
vkCreateComputePipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                         const VkComputePipelineCreateInfo *infos,
                         const VkAllocationCallbacks *allocator, VkPipeline *made)
{
    pipelines++;
    void *loader = dlopen("libvulkan.so.1", RTLD_NOW);
    VkResult result = ((PFN_vkCreateComputePipelines)dlsym(loader, __func__))(
        device, cache, count, infos, allocator, made);
    dlclose(loader);
    return result;
}

/* Returns the number of pipelines that are made while the settings are chosen. */
static int choose(const floret_scene *scene, floret_settings *settings)
{
    pipelines = 0;
    OK(floret_renderer_choose(renderer, scene, settings, &err));
    return pipelines;
}

TEST(with_cores_to_spare_a_frame_is_compiled_whatever_the_survey_finds)
{
    floret_scene *scene = scene_of_glsl("float de(vec3 p) { return abs(length(p) - 1.0); }",
                                        DARKNESS "camera.eye=3,0,0");
    cores = 16;
    uint32_t seen = 0;
    /* Steps of three times the estimate pass through the shell, so the second survey allows other
     * shortcuts. The first round has already compiled the frame for those. */
    for (int step_scale = 1; step_scale <= 3; step_scale += 2) {
        set_keys(scene, "trace.step_scale=%d", step_scale);
        floret_settings settings = settings_of("size=32x24");
        assert_int_equal(choose(scene, &settings) > FIELD_PIPELINES, step_scale == 1);
        assert_int_not_equal(settings.shortcuts, seen);
        seen = settings.shortcuts;
        pipelines = 0;
        render(scene, settings, LAYER(PICTURE));
        assert_int_equal(pipelines, 0);
    }
}

TEST(nothing_is_compiled_on_a_guess_without_spare_cores_or_without_a_size)
{

    floret_settings settings = settings_of("size=32x24");
    cores = 2;
    assert_int_equal(choose(scene_of_glsl("float de(vec3 p) { return p.z; }", ""), &settings),
                     FIELD_PIPELINES);
    cores = 16;
    settings = FLORET_SETTINGS(.width = 0);
    assert_int_equal(choose(scene_of_glsl("float de(vec3 p) { return p.x; }", ""), &settings),
                     FIELD_PIPELINES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_cores_to_spare_a_frame_is_compiled_whatever_the_survey_finds),
        cmocka_unit_test(nothing_is_compiled_on_a_guess_without_spare_cores_or_without_a_size),
    };
    return RUN_GPU_TESTS(tests);
}
