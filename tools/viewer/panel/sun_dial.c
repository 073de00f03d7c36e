#include "sun_dial.h"

#include "gui_canvas.h"
#include "gui_widgets.h"
#include "projection.h"

#include <math.h>

/* The disc is an azimuthal equidistant map of the sky: the zenith is in the middle, and the
 * distance from there is proportional to the zenith angle. The camera looks towards the top. The
 * rim lies a little below the horizon, at this angle in radians. */
static const double max_zenith_angle = 110 * M_PI / 180;

typedef struct sky_axes {
    double3 right, ahead, up;
} sky_axes;

static sky_axes axes_of(const floret_scene *scene, const projection *view)
{
    sky_axes axes = {.up = double3_unit(get_vector(scene, "sky.up"))};
    double3 right = double3_cross(view->camera.forward, axes.up);
    bool looks_along_up = double3_length(right) < 1e-6;
    axes.right = looks_along_up ? view->camera.right : double3_unit(right);
    axes.ahead = double3_cross(axes.up, axes.right);
    return axes;
}

/* Returns the direction at a point of the disc. `x` is to the right and `y` is ahead, in units of
 * the disc's radius. */
static double3 direction_at(sky_axes axes, double x, double y)
{
    double angle = fmin(hypot(x, y), 1) * max_zenith_angle, azimuth = atan2(y, x);
    double3 level = double3_add(double3_scale(axes.right, cos(azimuth)),
                                double3_scale(axes.ahead, sin(azimuth)));
    return double3_add(double3_scale(level, sin(angle)), double3_scale(axes.up, cos(angle)));
}

static gui_point place_of(sky_axes axes, double3 direction, gui_point centre, float radius)
{
    double x = double3_dot(direction, axes.right), y = double3_dot(direction, axes.ahead);
    double angle = atan2(hypot(x, y), double3_dot(direction, axes.up)), azimuth = atan2(y, x);
    double distance = radius * fmin(angle / max_zenith_angle, 1);
    return (gui_point){centre.x + (float)(distance * cos(azimuth)),
                       centre.y - (float)(distance * sin(azimuth))};
}

static void draw_sky(gui_point centre, float radius, const projection *view)
{
    const uint32_t sky_blue = 0x3c5578ffU;
    float horizon = radius * (float)(M_PI / 2 / max_zenith_angle), line = gui_em() / 15;
    gui_fill_polygon(centre, radius, 0, GUI_FIELD);
    gui_fill_polygon(centre, horizon, 0, sky_blue);
    gui_outline_circle(centre, horizon, GUI_DIM, line);
    /* Two lines bound what the camera sees. */
    float half_angle =
        atanf((float)view->camera.tan_half_fov * view->picture.width / view->picture.height);
    gui_point edge = {horizon * sinf(half_angle), horizon * cosf(half_angle)};
    gui_draw_line(centre, (gui_point){centre.x - edge.x, centre.y - edge.y}, GUI_DIM, line);
    gui_draw_line(centre, (gui_point){centre.x + edge.x, centre.y - edge.y}, GUI_DIM, line);
}

void show_sun_dial(viewer *v)
{
    floret_scene *scene = v->document.scene;
    projection view;
    if (!projection_of(scene, v->layout.picture, &view)) return;
    sky_axes axes = axes_of(scene, &view);
    float em = gui_em(), radius = 3.6F * em;
    gui_box box = gui_reserve(2 * radius + em, 2 * radius + em);
    gui_point centre = {box.x + box.width / 2, box.y + box.height / 2};
    gui_interaction input = gui_area("sun dial", box);
    double3 sun = get_vector(scene, "light.sun_direction");
    if (input.is_held) {
        double3 dragged = direction_at(axes, (input.pointer.x - centre.x) / radius,
                                       (centre.y - input.pointer.y) / radius);
        if (double3_length(double3_subtract(dragged, sun)) > 0 &&
            set_vector(scene, "light.sun_direction", dragged))
            after_edit(v, true, NULL);
    }
    draw_sky(centre, radius, &view);
    gui_fill_polygon(place_of(axes, sun, centre, radius), 0.45F * em, 0, GUI_AMBER);
    gui_same_line();
    gui_hint("Drag the sun. The middle is overhead, the ring is the horizon, and the camera looks "
             "between the two lines.");
}
