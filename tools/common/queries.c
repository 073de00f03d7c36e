#include "queries.h"

#include "paths.h"

#include <math.h>
#include <string.h>

double scene_number(const floret_scene *scene, const char *key)
{
    double numbers[4] = {0};
    floret_scene_get_numbers(scene, key, numbers, NULL);
    return numbers[0];
}

bool scene_flag(const floret_scene *scene, const char *key)
{
    return scene_number(scene, key) != 0;
}

value_text scene_value(const floret_scene *scene, const char *key)
{
    value_text value = {""};
    floret_scene_get(scene, key, value.text, NULL);
    return value;
}

value_text setting_of(const floret_settings *settings, const char *name)
{
    value_text value = {"none"};
    bool needs_workgroups = strcmp(name, "layout") == 0 || strcmp(name, "order") == 0;
    if (!needs_workgroups || settings->layout.width)
        floret_settings_get(settings, name, value.text, NULL);
    return value;
}

const char *path_name(const floret_settings *settings)
{
    if (settings->schedule) return base_name(floret_shader_file(settings->schedule, 0));
    return floret_setting_choices("path")[settings->path];
}

const char *path_run_name(const floret_result *result)
{
    const floret_settings *settings = result->settings;
    return settings->schedule ? path_name(settings) : floret_setting_choices("path")[result->path];
}

const char *march_name(const floret_settings *settings)
{
    return settings->march ? base_name(floret_shader_file(settings->march, 0)) : "default";
}

floret_work issued_work(const floret_result *counted)
{
    floret_work sum = {.name = "all"};
    const floret_work *work;
    for (size_t i = 0; (work = floret_result_work(counted, i)); i++) {
        if (is_waiting(work)) continue;
        sum.evaluations += work->evaluations;
        sum.lane_steps += work->lane_steps;
        sum.loop_passes += work->loop_passes;
        sum.loop_lane_steps += work->loop_lane_steps;
    }
    return sum;
}

floret_pass pass_named(const floret_result *result, const char *name)
{
    const floret_pass *pass;
    for (size_t i = 0; (pass = floret_result_pass(result, i)); i++)
        if (strcmp(pass->name, name) == 0) return *pass;
    return (floret_pass){.name = name,
                         .gpu_ms = NAN,
                         .registers = NAN,
                         .shared_bytes = NAN,
                         .spill_bytes = NAN,
                         .occupancy = NAN};
}

bool is_waiting(const floret_work *work)
{
    return strcmp(work->name, "barrier") == 0;
}

const float *float_pixel(const floret_image *image, uint32_t x, uint32_t y)
{
    const char *row = (const char *)image->pixels + y * image->row_bytes;
    return (const float *)row + (size_t)x * image->channels;
}

bool is_software_device(const floret_device *device)
{
    return strcmp(device->kind, "software") == 0;
}

double total_evaluations(const floret_result *counted)
{
    return counted->cone_evaluations + counted->primary_evaluations + counted->lighting_evaluations;
}

double last_frame_of(const floret_scene *scene)
{
    const double tolerance = 1e-6; /* In frames; it absorbs the rounding of the product below. */
    double end = floret_scene_duration(scene) * scene_number(scene, "animation.fps");
    if (!(end > 0)) return -1;
    /* The end of a loop is its start again, and is left out. */
    bool loops =
        scene_flag(scene, "animation.loop") || scene_number(scene, "animation.turntable") > 0;
    return loops ? ceil(end - tolerance) - 1 : floor(end + tolerance);
}
