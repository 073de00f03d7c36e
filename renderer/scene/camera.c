#include "scene/camera.h"

#include "base/error.h"

static double3 line_of_sight(const floret_scene *scene)
{
    return double3_subtract(scene_vector(scene, KEY_CAMERA_TARGET),
                            scene_vector(scene, KEY_CAMERA_EYE));
}

static double3 rightwards(const floret_scene *scene)
{
    return double3_cross(double3_unit(line_of_sight(scene)),
                         double3_unit(scene_vector(scene, KEY_CAMERA_UP)));
}

bool camera_check(const floret_scene *scene, floret_error *err)
{
    if (double3_length(line_of_sight(scene)) < TINY_VALUE)
        return REFUSE(err, "camera.eye and camera.target are the same point; move one of them");
    if (double3_length(rightwards(scene)) < 1e-9)
        return REFUSE(err, "camera.up is parallel to the line from camera.eye to camera.target; "
                           "choose an up across it, such as 0,1,0 when looking along z");
    return true;
}

camera camera_of(const floret_scene *scene)
{
    camera c = {
        .eye = scene_vector(scene, KEY_CAMERA_EYE),
        .forward = double3_unit(line_of_sight(scene)),
        .right = double3_unit(rightwards(scene)),
        .target_distance = double3_length(line_of_sight(scene)),
        .tan_half_fov = tan(scene_number(scene, KEY_CAMERA_FOV) * PI / 360),
    };
    c.right = double3_turn(c.right, c.forward, scene_number(scene, KEY_CAMERA_ROLL) * PI / 180);
    c.up = double3_cross(c.right, c.forward);
    return c;
}
