#include "queries.h"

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
    bool of_group = strcmp(name, "layout") == 0 || strcmp(name, "order") == 0;
    if (!of_group || settings->layout.width) floret_settings_get(settings, name, value.text, NULL);
    return value;
}

bool is_software_device(const floret_device *device)
{
    return strcmp(device->kind, "software") == 0;
}

double total_evaluations(const floret_result *counted)
{
    return counted->cone_evaluations + counted->primary_evaluations + counted->lighting_evaluations;
}
