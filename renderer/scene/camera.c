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

double3 camera_turntable(const floret_scene *scene, double3 v)
{
    double period = scene_number(scene, KEY_TURNTABLE);
    if (period == 0) return v;
    return double3_turn(v, double3_unit(scene_vector(scene, KEY_CAMERA_UP)),
                        2 * PI * fmod(scene_number(scene, KEY_TIME) / period, 1));
}

double3 camera_turntable_point(const floret_scene *scene, double3 point)
{
    double3 offset = double3_subtract(point, scene_vector(scene, KEY_CAMERA_TARGET));
    return double3_add(point, double3_subtract(camera_turntable(scene, offset), offset));
}

camera camera_of(const floret_scene *scene)
{
    camera c = {
        .eye = camera_turntable_point(scene, scene_vector(scene, KEY_CAMERA_EYE)),
        .forward = camera_turntable(scene, double3_unit(line_of_sight(scene))),
        .right = camera_turntable(scene, double3_unit(rightwards(scene))),
        .target_distance = double3_length(line_of_sight(scene)),
        .tan_half_fov = tan(scene_number(scene, KEY_CAMERA_FOV) * PI / 360),
    };
    c.right = double3_turn(c.right, c.forward, scene_number(scene, KEY_CAMERA_ROLL) * PI / 180);
    c.up = double3_cross(c.right, c.forward);
    if (scene_number(scene, KEY_MIRROR) != 0) c.right = double3_scale(c.right, -1);
    return c;
}

camera_image camera_image_of(const floret_scene *scene, floret_extent size)
{
    double stereo = scene_number(scene, KEY_STEREO),
           projection = scene_number(scene, KEY_PROJECTION);
    camera_image image = {.view_width = size.width / (stereo == STEREO_SIDE_BY_SIDE ? 2.0 : 1.0),
                          .view_height = size.height / (stereo == STEREO_OVER_UNDER ? 2.0 : 1.0)};
    image.pixel_height =
        2 * tan(scene_number(scene, KEY_CAMERA_FOV) * PI / 360) / image.view_height;
    if (projection == FL_FISHEYE)
        image.pixel_height = scene_number(scene, KEY_FISHEYE_ANGLE) * PI / 180 /
                             fmin(image.view_width, image.view_height);
    image.pixel_width = image.pixel_height;
    if (projection == FL_EQUIRECTANGULAR) {
        image.pixel_width = 2 * PI / image.view_width;
        image.pixel_height = PI / image.view_height;
    }
    return image;
}

void camera_ray(const floret_scene *scene, floret_extent size, double x, double y, double3 *start,
                double3 *direction)
{
    camera view = camera_of(scene);
    camera_image image = camera_image_of(scene, size);
    double right = (fmod(x, image.view_width) - image.view_width / 2) * image.pixel_width;
    double up = (image.view_height / 2 - fmod(y, image.view_height)) * image.pixel_height;
    double3 sideways = double3_add(double3_scale(view.right, right), double3_scale(view.up, up));
    double projection = scene_number(scene, KEY_PROJECTION), angle = double3_length(sideways);
    double3 level =
        double3_add(double3_scale(view.forward, cos(right)), double3_scale(view.right, sin(right)));
    *start = view.eye;
    *direction = view.forward;
    if (projection == FL_PERSPECTIVE)
        *direction = double3_unit(double3_add(view.forward, sideways));
    if (projection == FL_ORTHOGRAPHIC)
        *start = double3_add(view.eye, double3_scale(sideways, view.target_distance));
    if (projection == FL_EQUIRECTANGULAR)
        *direction = double3_add(double3_scale(level, cos(up)), double3_scale(view.up, sin(up)));
    if (projection == FL_FISHEYE && angle > 0)
        *direction =
            double3_turn(view.forward, double3_unit(double3_cross(view.forward, sideways)), angle);
}

bool floret_scene_camera(const floret_scene *scene, floret_camera *result, floret_error *err)
{
    if (!floret_scene_check(scene, err)) return false;
    camera c = camera_of(scene);
    *result = (floret_camera){.eye = {c.eye.x, c.eye.y, c.eye.z},
                              .forward = {c.forward.x, c.forward.y, c.forward.z},
                              .right = {c.right.x, c.right.y, c.right.z},
                              .up = {c.up.x, c.up.y, c.up.z},
                              .target_distance = c.target_distance,
                              .tan_half_fov = c.tan_half_fov};
    return true;
}
