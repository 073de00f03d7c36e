/* Refusing values that are each within their limits, but cannot be rendered together. */
#include "scene/camera.h"

static bool check_lists(const floret_scene *scene, floret_error *err)
{
    if (scene_item_count(scene, FLORET_LIST_OBJECTS) > 0) {
        int combine = scene_item_key(scene, FLORET_LIST_OBJECTS, 0) + OBJECT_COMBINE;
        if (scene->values[combine].numbers[0] != FL_UNION)
            return REFUSE(err, "%s: the first object has nothing before it, so expected union",
                          scene_key_at(scene, combine)->name);
    }
    for (size_t i = 0; i < scene_item_count(scene, FLORET_LIST_LIGHTS); i++) {
        int first = scene_item_key(scene, FLORET_LIST_LIGHTS, i);
        const key_value *light = scene->values + first;
        double3 aim = double3_subtract(double3_from(light[LIGHT_TARGET].numbers),
                                       double3_from(light[LIGHT_POSITION].numbers));
        if (light[LIGHT_TYPE].numbers[0] != FL_POINT_LIGHT && double3_length(aim) < TINY_VALUE)
            return REFUSE(err, "%s is the light's own position, so it has no direction; move one",
                          scene_key_at(scene, first + LIGHT_TARGET)->name);
    }
    return true;
}

bool floret_scene_check(const floret_scene *scene, floret_error *err)
{
    static const key_id directions[] = {KEY_CAMERA_UP, KEY_SUN_DIRECTION, KEY_SKY_UP};
    for (size_t i = 0; i < COUNT_OF(directions); i++)
        if (double3_length(scene_vector(scene, directions[i])) < TINY_VALUE)
            return REFUSE(err, "%s: found 0,0,0, expected a direction",
                          scene_keys[directions[i]].name);
    if (scene->formula->parameter_count > FORMULA_MAX_PARAMETERS)
        return REFUSE(
            err,
            "the sequence has %zu parameters, and a scene's own formula may have %d; list "
            "it under \"objects\", where it may have %d",
            scene->formula->parameter_count, FORMULA_MAX_PARAMETERS, SEQUENCE_MAX_PARAMETERS);
    return check_lists(scene, err) && camera_check(scene, err);
}
