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

/* Returns the number of the last frame of the scene's film, which is negative for a still. */
double last_frame_of(const floret_scene *scene);

/* Returns a setting as the command line takes it. Without workgroups, as on a fragment path, the
 * layout and the order are "none". */
value_text setting_of(const floret_settings *settings, const char *name);

/* Returns the name of the tracing path that the settings ask for, which may be "auto". For a
 * schedule of the user's own, it is the file's name without its folders. */
const char *path_name(const floret_settings *settings);

/* Like path_name, but for the path that really ran, which is never "auto". */
const char *path_run_name(const floret_result *result);

/* Returns the file name of the user's marching loop without its folders, or "default". */
const char *march_name(const floret_settings *settings);

/* Returns the pass of that name, or one whose figures are all NaN if no such pass ran. */
floret_pass pass_named(const floret_result *result, const char *name);

/* Whether this kind of work is the wait at barriers, during which lanes issue no instructions. */
bool is_waiting(const floret_work *work);

/* Returns the sum of every kind of work except the wait at barriers, in a render that counted. */
floret_work issued_work(const floret_result *counted);

/* Returns the first channel of a pixel in an image of floats. */
const float *float_pixel(const floret_image *image, uint32_t x, uint32_t y);

/* Whether the device runs Vulkan on the CPU. */
bool is_software_device(const floret_device *device);

/* Returns the distance evaluations of every kind per pixel, in a render that counted them. */
double total_evaluations(const floret_result *counted);

#endif
