#include "navigate.h"

#include "arrays.h"
#include "queries.h"
#include "vectors.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const char *const camera_keys[] = {"camera.eye", "camera.target", "camera.up",
                                          "camera.roll"};

/* Backing away starts to speed up after this long without gaining clearance. */
static const double backing_delay_seconds = 0.7;

/* Gets the camera in order to move it. The view includes the turntable's rotation, which the
 * camera's keys do not. So the time is set back to zero, or the rotation would be applied again to
 * what set_view stores. */
static bool get_view(floret_scene *scene, camera_view *v)
{
    if (!camera_view_of(scene, v)) return false;
    if (scene_number(scene, "animation.turntable") > 0) floret_scene_set(scene, "time", "0", NULL);
    return true;
}

static bool set_view(floret_scene *scene, camera_view v)
{
    /* The up vector is replaced only if the view has come to run along it. */
    double3 up = double3_unit(get_vector(scene, "camera.up"));
    if (!(double3_length(double3_cross(v.forward, up)) > 1e-4))
        set_vector(scene, "camera.up", v.up);
    /* If the target were any nearer, rounding its coordinates would shake the view. */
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

/* Shortens a step so that it cannot reach the surface. The estimate is a few frames old, so the
 * step must end well inside the empty sphere around the place where it was taken. */
static double3 clamp_to_clearance(double3 eye, double3 step, const floret_live_status *status,
                                  double clearance)
{
    const double usable_share = 0.7;
    double spent = double3_length(double3_subtract(eye, double3_from(status->eye)));
    double allowed = fmax(usable_share * clearance - spent, 0), length = double3_length(step);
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

/* Returns the length that takes the clearance's place in the speed while backing away. It grows
 * exponentially for as long as the clearance does not double, so the camera leaves any solid or
 * crack. */
static double backing_speed(navigator *nav, double clearance, double distance, double seconds)
{
    if (nav->backing_time == 0 || clearance > 2 * nav->backing_clearance) {
        nav->backing_time = 0;
        nav->backing_clearance = fmax(clearance, fmin(nav->last_clearance, distance));
    }
    nav->backing_time += seconds;
    const double doublings_per_second = 3;
    double start = fmax(nav->backing_clearance, 0.01 * distance);
    double seconds_stuck = fmax(nav->backing_time - backing_delay_seconds, 0);
    return fmax(clearance, start * exp2(doublings_per_second * seconds_stuck));
}

/* Returns this frame's step for the wheel. The clicks are spent over several frames, so that the
 * camera glides. Each click covers about 18% of the way to the approached point. */
static double3 approach_step(navigator *nav, camera_view v, double seconds)
{
    const double decay_per_second = 12, decay_per_click = 0.2, negligible_clicks = 0.02;
    double clicks = nav->approach;
    if (fabs(clicks) >= negligible_clicks) clicks *= fmin(decay_per_second * seconds, 1);
    nav->approach -= clicks;
    return double3_scale(double3_subtract(double3_from(nav->approached), v.eye),
                         -expm1(-decay_per_click * clicks));
}

/* Returns whether the camera turned. */
static bool roll_and_look(floret_scene *scene, controls c, double seconds)
{
    const double roll_degrees_per_second = 50, fields_of_view_per_second = 1.2;
    bool has_turned = c.roll != 0;
    if (c.roll != 0) {
        double roll =
            scene_number(scene, "camera.roll") + c.roll * roll_degrees_per_second * seconds;
        floret_scene_set_numbers(scene, "camera.roll", &roll, 1, NULL);
    }
    if (c.look[0] != 0 || c.look[1] != 0) {
        double radians =
            fields_of_view_per_second * scene_number(scene, "camera.fov") * M_PI / 180 * seconds;
        has_turned |= turn_camera(scene, c.look[0] * radians, c.look[1] * radians, false);
    }
    return has_turned;
}

/* Flying outwards gains clearance and so speed, and one slip would lose the object. So beyond the
 * distance of the scene's own camera, the speed outwards stops growing. */
static double limit_outward_speed(const navigator *nav, double3 eye, double3 direction,
                                  double speed)
{
    double3 centre = get_vector(nav->home, "camera.target");
    double3 outwards = double3_subtract(eye, centre);
    double home_radius =
        double3_length(double3_subtract(get_vector(nav->home, "camera.eye"), centre));
    bool is_leaving =
        double3_dot(direction, outwards) > 0 && double3_length(outwards) > home_radius;
    return is_leaving ? fmin(speed, fmax(home_radius, 1)) : speed;
}

/* Returns the distance to the target after `step`. It eases towards the depth of the surface ahead,
 * so that focus, fog and shadows keep their look at any scale. */
static double follow_surface(camera_view v, double3 step, const floret_live_status *status,
                             double clearance, double seconds)
{
    const double easing_per_second = 3;
    bool sees_surface = isfinite(status->centre_depth) && status->centre_depth > 0;
    double ahead = sees_surface ? status->centre_depth
                                : fmax(v.distance - double3_dot(step, v.forward), 2 * clearance);
    return v.distance * pow(fmax(ahead / v.distance, 1e-6), fmin(easing_per_second * seconds, 1));
}

bool fly(navigator *nav, floret_scene *scene, const floret_live_status *status, controls c,
         double seconds)
{
    const double clearances_per_second = 1.6;
    bool is_backing = c.move[2] < 0 || nav->approach < 0;
    if (!is_backing) nav->backing_time = 0;
    bool has_turned = roll_and_look(scene, c, seconds);
    camera_view v;
    bool wants_to_move = c.move[0] != 0 || c.move[1] != 0 || c.move[2] != 0 || nav->approach != 0;
    if (!wants_to_move || !get_view(scene, &v)) return has_turned;

    double3 centre = get_vector(nav->home, "camera.target");
    double radius = double3_length(double3_subtract(v.eye, centre));
    /* A formula that overshoots has a step scale below one, and far away it may give any value. */
    double clearance = status->clearance * fmin(scene_number(scene, "trace.step_scale"), 1);
    clearance = clearance > 0 ? fmin(clearance, radius + v.distance) : 0;
    if (clearance > 0) nav->last_clearance = clearance;

    double3 direction =
        double3_add(double3_add(double3_scale(v.right, c.move[0]), double3_scale(v.up, c.move[1])),
                    double3_scale(v.forward, c.move[2]));
    double speed = is_backing ? backing_speed(nav, clearance, v.distance, seconds) : clearance;
    speed = limit_outward_speed(nav, v.eye, direction, speed);
    double3 step =
        double3_add(double3_scale(direction, speed * clearances_per_second * c.boost * seconds),
                    approach_step(nav, v, seconds));
    /* A camera that is stuck, or inside the solid, may back out through the surface. */
    if (!is_backing)
        step = clamp_to_clearance(v.eye, step, status, trusted_clearance(clearance, v.eye, status));
    else if (nav->backing_time < backing_delay_seconds && clearance > 0)
        step = clamp_to_clearance(v.eye, step, status, clearance);

    /* Any further out, and the object would pass beyond the far limit. */
    double max_radius = 0.5 * scene_number(scene, "trace.far");
    double3 eye = double3_add(v.eye, step);
    if (double3_length(double3_subtract(eye, centre)) > fmax(radius, max_radius)) return true;
    v.distance = follow_surface(v, step, status, clearance, seconds);
    v.eye = eye;
    return set_view(scene, v);
}

void start_approach(navigator *nav, const floret_scene *scene, const double point[3], double clicks)
{
    double3 target = isfinite(point[0]) ? double3_from(point) : get_vector(scene, "camera.target");
    double3_store(nav->approached, target);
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
    const double max_elevation = 1.55; /* In radians, just short of the pole. */
    double new_elevation = fmin(fmax(elevation + rise, -max_elevation), max_elevation);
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
