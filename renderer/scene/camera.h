/* The camera's position and orthonormal basis, in doubles. */
#ifndef FLORET_SCENE_CAMERA_H
#define FLORET_SCENE_CAMERA_H

#include "scene/scene.h"

typedef struct camera {
    double3 eye;                /* world space */
    double3 forward, right, up; /* unit length, world space */
    double target_distance;     /* from the eye, in the scene's units */
    double tan_half_fov;
} camera;

/* Refuses a camera that has no basis, because its eye is at its target or it looks along its up. */
bool camera_check(const floret_scene *scene, floret_error *err);

/* Returns the camera with its roll and the turntable applied. The scene must have passed
 * camera_check. */
camera camera_of(const floret_scene *scene);

/* How the camera's view is laid out in an image. */
typedef struct camera_image {
    double view_width, view_height; /* in pixels, of one eye's view; without stereo, the image's */
    double pixel_width, pixel_height; /* at distance one; in a panorama or a fisheye, in radians */
} camera_image;

/* Returns the layout for an image of this size, in pixels. */
camera_image camera_image_of(const floret_scene *scene, floret_extent size);

/* Stores the ray through a place in the image, in pixels from its top left corner, as
 * shaders/trace/camera.glsl makes it. In stereo it starts midway between the eyes. */
void camera_ray(const floret_scene *scene, floret_extent size, double x, double y, double3 *start,
                double3 *direction);

/* Turns a direction, or an offset from the target, as far as the turntable has gone. */
double3 camera_turntable(const floret_scene *scene, double3 v);

/* Turns a point in world space likewise, about the target. */
double3 camera_turntable_point(const floret_scene *scene, double3 point);

#endif
