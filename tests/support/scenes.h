/* Short ways to open a scene and to read its keys, through the public interface alone. Each fails
 * the test if the library refuses, unless its name starts with "try". */
#ifndef FLORET_TESTS_SCENES_H
#define FLORET_TESTS_SCENES_H

#include "support.h"

/* Opens a built-in scene or a file. The caller destroys the scene. */
static inline floret_scene *must_load(const char *name)
{
    floret_scene *scene = floret_scene_load(name, &err);
    OK(scene);
    return scene;
}

/* Writes scene.json as write_json does, and opens it. Returns NULL if it is refused. */
static inline floret_scene *try_json(const char *json)
{
    write_json("scene.json", json);
    return floret_scene_load("scene.json", &err);
}

static inline void set_time(floret_scene *scene, double seconds)
{
    OK(floret_scene_set_numbers(scene, "time", &seconds, 1, &err));
}

/* Returns one component of a key's value. */
static inline double key_number(const floret_scene *scene, const char *key, int component)
{
    double numbers[4];
    OK(floret_scene_get_numbers(scene, key, numbers, &err));
    return numbers[component];
}

/* Returns a key's value as text, which lasts until the next call. */
static inline const char *key_text(const floret_scene *scene, const char *key)
{
    static char value[FLORET_VALUE_TEXT_SIZE];
    OK(floret_scene_get(scene, key, value, &err));
    return value;
}

#define CHECK_VALUE(scene, key, expected) assert_string_equal(key_text(scene, key), expected)

/* Checks that the two scenes would be saved as the same text. */
static inline void check_same_scene(const floret_scene *a, const floret_scene *b)
{
    char *first = floret_scene_text(a, NULL, &err);
    OK(first);
    char *second = floret_scene_text(b, NULL, &err);
    OK(second);
    assert_string_equal(first, second);
    free(first);
    free(second);
}

#endif
