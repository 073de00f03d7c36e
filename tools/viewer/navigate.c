#include "navigate.h"

#include "arrays.h"
#include "queries.h"
#include "vectors.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const char *const camera_keys[] = {"camera.eye", "camera.target", "camera.up",
                                          "camera.roll"};

/* The view includes the turntable's rotation, which the camera's keys do not. So the time is set
 * back to zero, lest the rotation be applied again to what set_view stores. */
static bool get_view(floret_scene *scene, camera_view *v)
{
    if (!camera_view_of(scene, v)) return false;
    if (scene_number(scene, "animation.turntable") > 0) floret_scene_set(scene, "time", "0", NULL);
    return true;
}

static bool set_view(floret_scene *scene, camera_view v)
{
    double3 up = double3_unit(get_vector(scene, "camera.up"));
    if (!(double3_length(double3_cross(v.forward, up)) > 1e-4))
        set_vector(scene, "camera.up", v.up);
    /* Any nearer, and the target's last digits would shake the view. */
    v.distance = fmax(v.distance, 1e-12 * double3_length(v.eye));
    if (!set_vector(scene, "camera.eye", v.eye)) return false;
    return set_vector(scene, "camera.target",
                      double3_add(v.eye, double3_scale(v.forward, v.distance)));
}

void copy_camera(floret_scene *to, const floret_scene *from)
{
    for (size_t i = 0; i < COUNT_OF(camera_keys); i++) {
        value_text wanted = scene_value(from, camera_keys[i]);
        /* Setting a key overrules its keyframes, so one that is right already is left alone. */
        if (strcmp(scene_value(to, camera_keys[i]).text, wanted.text) != 0)
            floret_scene_set(to, camera_keys[i], wanted.text, NULL);
    }
}

/* The estimate is a few frames old, so the step must end well inside the empty sphere around the
 * place where it was taken. */
static double3 clamp_to_clearance(double3 eye, double3 step, const floret_live_status *status,
                                  double clearance)
{
    double spent = double3_length(double3_subtract(eye, double3_from(status->eye)));
    double allowed = fmax(0.7 * clearance - spent, 0), length = double3_length(step);
    return length > allowed ? double3_scale(step, allowed / length) : step;
}

/* Returns the part of the clearance that a step inwards may use. While the program in doubles is
 * still being compiled, a dive can reach depths where an estimate in floats is mostly rounding
 * error. */
static double trusted_clearance(double clearance, double3 eye, const floret_live_status *status)
{
    if (status->decades_left < -1) return 0;
    if (status->precision == FLORET_PRECISION_DOUBLE) return clearance;
    return fmax(clearance - 8 * FLT_EPSILON * double3_length(eye), 0);
}

/* Backing off speeds up for as long as it gains no clearance, and so leaves any solid or crack. */
static double backing_speed(navigator *nav, double clearance, double distance, double seconds)
{
    if (nav->backing_time == 0 || clearance > 2 * nav->backing_clearance) {
        nav->backing_time = 0;
        nav->backing_clearance = fmax(clearance, fmin(nav->last_clearance, distance));
    }
    nav->backing_time += seconds;
    return fmax(clearance, fmax(nav->backing_clearance, 0.01 * distance) *
                               exp2(3 * fmax(nav->backing_time - 0.7, 0)));
}

static double3 approach_step(navigator *nav, camera_view v, double seconds)
{
    double clicks =
        fabs(nav->approach) < 0.02 ? nav->approach : nav->approach * fmin(12 * seconds, 1);
    nav->approach -= clicks;
    return double3_scale(double3_subtract(double3_from(nav->approached), v.eye),
                         -expm1(-0.2 * clicks));
}

bool fly(navigator *nav, floret_scene *scene, const floret_live_status *status, controls c,
         double seconds)
{
    const double clearances_per_second = 1.6, degrees_per_second = 50;
    double clearance = status->clearance * fmin(scene_number(scene, "trace.step_scale"), 1);
    bool is_backing = c.move[2] < 0 || nav->approach < 0;
    if (!is_backing) nav->backing_time = 0;
    double roll = scene_number(scene, "camera.roll") + c.roll * degrees_per_second * seconds;
    if (c.roll != 0) floret_scene_set_numbers(scene, "camera.roll", &roll, 1, NULL);
    bool has_turned = c.roll != 0;
    if (c.look[0] != 0 || c.look[1] != 0) {
        double radians = 1.2 * scene_number(scene, "camera.fov") * M_PI / 180 * seconds;
        has_turned |= turn_camera(scene, c.look[0] * radians, c.look[1] * radians, false);
    }
    camera_view v;
    bool wants_to_move = c.move[0] != 0 || c.move[1] != 0 || c.move[2] != 0 || nav->approach != 0;
    if (!wants_to_move || !get_view(scene, &v)) return has_turned;
    /* Beyond this, the fractal would be lost from sight. */
    double3 middle = get_vector(nav->home, "camera.target");
    double radius = double3_length(double3_subtract(v.eye, middle)),
           max_radius = 0.5 * scene_number(scene, "trace.far");
    clearance = clearance > 0 ? fmin(clearance, radius + v.distance) : 0;
    if (clearance > 0) nav->last_clearance = clearance;
    double speed = is_backing ? backing_speed(nav, clearance, v.distance, seconds) : clearance;
    double3 direction =
        double3_add(double3_add(double3_scale(v.right, c.move[0]), double3_scale(v.up, c.move[1])),
                    double3_scale(v.forward, c.move[2]));
    /* Out in the open, more clearance would mean more speed, and one slip would lose the fractal.
     */
    double home = double3_length(double3_subtract(get_vector(nav->home, "camera.eye"), middle));
    if (double3_dot(direction, double3_subtract(v.eye, middle)) > 0 && radius > home)
        speed = fmin(speed, fmax(home, 1));
    double3 step =
        double3_add(double3_scale(direction, speed * clearances_per_second * c.boost * seconds),
                    approach_step(nav, v, seconds));
    if (!is_backing || (nav->backing_time < 0.7 && clearance > 0))
        step = clamp_to_clearance(v.eye, step, status,
                                  is_backing ? clearance
                                             : trusted_clearance(clearance, v.eye, status));
    double3 eye = double3_add(v.eye, step);
    if (double3_length(double3_subtract(eye, middle)) > fmax(radius, max_radius)) return true;
    /* The target follows the surface ahead, and with it focus, fog and shadows keep their look. */
    double ahead = isfinite(status->centre_depth) && status->centre_depth > 0
                       ? status->centre_depth
                       : fmax(v.distance - double3_dot(step, v.forward), 2 * clearance);
    v.distance *= pow(fmax(ahead / v.distance, 1e-6), fmin(3 * seconds, 1));
    v.eye = eye;
    return set_view(scene, v);
}

void start_approach(navigator *nav, const floret_scene *scene, const double point[3], double clicks)
{
    double3 target = isfinite(point[0]) ? double3_from(point) : get_vector(scene, "camera.target");
    memcpy(nav->approached, &target, sizeof nav->approached);
    nav->approach += clicks;
}

bool turn_camera(floret_scene *scene, double yaw, double pitch, bool about_target)
{
    camera_view v;
    if (!get_view(scene, &v)) return false;
    double3 up = double3_unit(get_vector(scene, "camera.up")),
            right = double3_unit(double3_cross(v.forward, up));
    double3 target = double3_add(v.eye, double3_scale(v.forward, v.distance));
    /* The mouse moves in the picture, which may be rolled or mirrored. */
    double3 move = double3_add(double3_scale(v.right, yaw), double3_scale(v.up, pitch));
    double rise = double3_dot(move, double3_cross(right, v.forward));
    double elevation = asin(fmin(fmax(double3_dot(v.forward, up), -1), 1));
    double new_elevation = fmin(fmax(elevation + rise, -1.55), 1.55);
    v.forward = double3_turn(double3_turn(v.forward, right, new_elevation - elevation), up,
                             -double3_dot(move, right));
    if (about_target) v.eye = double3_subtract(target, double3_scale(v.forward, v.distance));
    return set_view(scene, v);
}

bool pan_camera(floret_scene *scene, const floret_live_status *status, double right, double up)
{
    camera_view v;
    if (!get_view(scene, &v)) return false;
    double3 step =
        double3_scale(double3_add(double3_scale(v.right, right), double3_scale(v.up, up)),
                      2 * v.tan_half_fov * v.distance);
    v.eye = double3_add(v.eye, status->clearance > 0
                                   ? clamp_to_clearance(v.eye, step, status, status->clearance)
                                   : step);
    return set_view(scene, v);
}

bool centre_on(floret_scene *scene, const double point[3])
{
    camera_view v;
    if (!isfinite(point[0]) || !get_view(scene, &v)) return false;
    double3 sight = double3_subtract(double3_from(point), v.eye);
    v.distance = double3_length(sight);
    v.forward = double3_unit(sight);
    return v.distance > 0 && set_view(scene, v);
}

bool focus_on(floret_scene *scene, const double point[3])
{
    camera_view v;
    if (!isfinite(point[0]) || !get_view(scene, &v)) return false;
    double focus =
        double3_dot(double3_subtract(double3_from(point), v.eye), v.forward) / v.distance;
    return floret_scene_set_numbers(scene, "camera.focus", &focus, 1, NULL);
}
