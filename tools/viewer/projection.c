#include "projection.h"

#include "queries.h"

#include <string.h>

bool projection_of(const floret_scene *scene, gui_box picture, projection *p)
{
    if (!camera_view_of(scene, &p->camera)) return false;
    p->picture = picture;
    p->is_perspective = strcmp(scene_value(scene, "camera.projection").text, "perspective") == 0 &&
                        strcmp(scene_value(scene, "camera.stereo").text, "off") == 0;
    return true;
}

static double pixels_per_unit(const projection *p)
{
    return p->picture.height / (2 * p->camera.tan_half_fov);
}

bool project(const projection *p, double3 offset, gui_point *place)
{
    /* Points further to the side would project too far out to be drawn with floats. */
    const double min_cosine = 0.01;
    double ahead = double3_dot(offset, p->camera.forward), scale = pixels_per_unit(p) / ahead;
    if (!p->is_perspective || !(ahead > min_cosine * double3_length(offset))) return false;
    place->x =
        p->picture.x + p->picture.width / 2 + (float)(double3_dot(offset, p->camera.right) * scale);
    place->y =
        p->picture.y + p->picture.height / 2 - (float)(double3_dot(offset, p->camera.up) * scale);
    return true;
}

double3 unproject(const projection *p, gui_point place)
{
    if (!p->is_perspective) return p->camera.forward;
    double right = (place.x - p->picture.x - p->picture.width / 2) / pixels_per_unit(p);
    double up = (p->picture.y + p->picture.height / 2 - place.y) / pixels_per_unit(p);
    return double3_add(p->camera.forward, double3_add(double3_scale(p->camera.right, right),
                                                      double3_scale(p->camera.up, up)));
}

double3 unproject_at_depth_of(const projection *p, gui_point place, double3 point)
{
    double depth = double3_dot(double3_subtract(point, p->camera.eye), p->camera.forward);
    return double3_add(p->camera.eye, double3_scale(unproject(p, place), depth));
}
