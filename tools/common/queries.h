/* Short ways to read the library's objects. Each key or name must be one that always exists. */
#ifndef FLORET_COMMON_QUERIES_H
#define FLORET_COMMON_QUERIES_H

#include <floret.h>

/* Returns the first component of a key's value. */
double scene_number(const floret_scene *scene, const char *key);

/* Returns the value of a key of FLORET_TYPE_BOOL. */
bool scene_flag(const floret_scene *scene, const char *key);

typedef struct value_text {
    char text[FLORET_VALUE_TEXT_SIZE];
} value_text;

/* Returns a key's value as --set takes it. For a choice, that is the choice's name. */
value_text scene_value(const floret_scene *scene, const char *key);

/* Returns a setting as the command line takes it. Without workgroups, as on a fragment path, the
 * layout and the order are "none". */
value_text setting_of(const floret_settings *settings, const char *name);

/* Whether the device runs Vulkan on the CPU. */
bool is_software_device(const floret_device *device);

/* Returns the distance evaluations of every kind per pixel, in a render that counted them. */
double total_evaluations(const floret_result *counted);

#endif
