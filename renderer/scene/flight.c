/* The camera between its keyframes. It turns by quaternions, its distance from the target changes
 * by a steady factor, and it moves in proportion to that distance. So a dive keeps its apparent
 * speed however deep it goes. */
#include "scene/curve.h"
#include "scene/scene.h"

typedef struct quaternion {
    double w;
    double3 v;
} quaternion;

typedef struct pose {
    double3 eye, target, up; /* as keyed */
    double3 axes[3];         /* forward, up and right */
    double distance;
} pose;

typedef struct leg {
    pose ends[2];
    double seconds;
    double zoom;  /* the logarithm of the change of distance */
    double3 turn; /* along its axis, in radians */
} leg;

static double3 keyed_vector(const floret_scene *scene, key_id key, double time)
{
    double numbers[4];
    curve_value(scene, (int)key, time, numbers);
    return double3_from(numbers);
}

static pose pose_at(const floret_scene *scene, double time)
{
    pose p = {.eye = keyed_vector(scene, KEY_CAMERA_EYE, time),
              .target = keyed_vector(scene, KEY_CAMERA_TARGET, time),
              .up = keyed_vector(scene, KEY_CAMERA_UP, time)};
    double3 sight = double3_subtract(p.target, p.eye);
    p.distance = double3_length(sight);
    p.axes[0] = double3_unit(sight);
    p.axes[1] = double3_across(p.axes[0], p.up);
    p.axes[2] = double3_cross(p.axes[0], p.axes[1]);
    return p;
}

static quaternion multiply(quaternion a, quaternion b)
{
    double3 mixed = double3_add(double3_scale(b.v, a.w), double3_scale(a.v, b.w));
    return (quaternion){a.w * b.w - double3_dot(a.v, b.v),
                        double3_add(mixed, double3_cross(a.v, b.v))};
}

/* The shortest turn that takes one unit vector to another; half a turn is about `axis`. */
static quaternion turn_between(double3 from, double3 to, double3 axis)
{
    quaternion q = {1 + double3_dot(from, to), double3_cross(from, to)};
    return q.w < 1e-12 ? (quaternion){0, axis} : q;
}

static double3 turn_vector(quaternion q)
{
    double sine = double3_length(q.v);
    return sine > 0 ? double3_scale(q.v, copysign(2, q.w) * atan2(sine, fabs(q.w)) / sine) : q.v;
}

static double3 turned(double3 v, double3 turn)
{
    double angle = double3_length(turn);
    return angle > 0 ? double3_turn(v, double3_scale(turn, 1 / angle), angle) : v;
}

static leg leg_from(const floret_scene *scene, const track_point *point)
{
    leg l = {.ends = {pose_at(scene, point[0].time), pose_at(scene, point[1].time)},
             .seconds = stretch_seconds(point)};
    const double3 *from = l.ends[0].axes, *to = l.ends[1].axes;
    l.zoom = log(l.ends[1].distance / l.ends[0].distance);
    quaternion aim = turn_between(from[0], to[0], from[1]);
    quaternion roll = turn_between(turned(from[1], turn_vector(aim)), to[1], to[0]);
    l.turn = turn_vector(multiply(roll, aim));
    return l;
}

/* Of the eye and the target, the one that moves less steers, and the other swings about it. */
static double3 pivot_travel(const leg *l, bool by_eye)
{
    return by_eye ? double3_subtract(l->ends[1].eye, l->ends[0].eye)
                  : double3_subtract(l->ends[1].target, l->ends[0].target);
}

static double zoom_rate(const leg *l)
{
    return l->zoom / l->seconds;
}

/* In a dive the pivot keeps step with the zoom, even as that eases; otherwise with the clock. */
static bool is_dive(const leg *l)
{
    return fabs(l->zoom) > 0.5;
}

/* The pivot's velocity where the zoom has this rate, in distances to the target a second. */
static double3 apparent_velocity(const leg *l, bool by_eye, double rate)
{
    double mean_distance = l->ends[0].distance * (l->zoom != 0 ? expm1(l->zoom) / l->zoom : 1);
    double pace = is_dive(l) ? rate / zoom_rate(l) : 1;
    return double3_scale(pivot_travel(l, by_eye), pace / (mean_distance * l->seconds));
}

/* At a key, two legs each go halfway to meet the other's velocity. */
static double3 swerve_towards(const leg *own, const leg *other, bool by_eye)
{
    double rate = gentle_slope(zoom_rate(own), zoom_rate(other));
    return double3_scale(double3_subtract(apparent_velocity(other, by_eye, rate),
                                          apparent_velocity(own, by_eye, rate)),
                         own->seconds / 2);
}

static double3 spin_towards(const leg *own, const leg *other)
{
    return double3_scale(
        double3_subtract(double3_scale(other->turn, own->seconds / other->seconds), own->turn),
        0.5);
}

/* The change in a turn's vector that adds `spin` to what it turns. */
static double3 spin_after_turn(double3 spin, double3 turn)
{
    double angle = fmax(double3_length(turn), 1e-4);
    double3 across = double3_cross(turn, spin);
    return double3_add(double3_subtract(spin, double3_scale(across, 0.5)),
                       double3_scale(double3_cross(turn, across),
                                     (1 - angle / 2 / tan(angle / 2)) / (angle * angle)));
}

static double3 bulge(double along, double3 at_start, double3 at_end)
{
    return double3_add(double3_scale(at_start, hermite_bulge(along, 1, 0)),
                       double3_scale(at_end, hermite_bulge(along, 0, 1)));
}

/* Measured from the nearer end, where every digit counts. `zoom` is how much of it is done. */
static double3 pivot_at(const leg *l, bool by_eye, double along, double zoom)
{
    bool from_end = l->zoom < 0;
    const pose *near = &l->ends[from_end];
    if (!is_dive(l)) zoom = l->zoom * along;
    double share =
        from_end ? -expm1(zoom - l->zoom) / expm1(-l->zoom) : expm1(zoom) / expm1(l->zoom);
    return double3_add(by_eye ? near->eye : near->target,
                       double3_scale(pivot_travel(l, by_eye), l->zoom != 0 ? share : along));
}

void flight_seek(floret_scene *scene, double time)
{
    track_place at =
        track_find(&scene->animation->camera, time, scene_number(scene, KEY_LOOP) != 0);
    pose now = pose_at(scene, at.point->time);
    if (at.along > 0) {
        leg own = leg_from(scene, at.point);
        leg before = at.before ? leg_from(scene, at.before) : own;
        leg after = at.after ? leg_from(scene, at.after) : own;
        if (!isfinite(before.zoom + own.zoom + after.zoom)) return; /* the check will refuse it */
        double rate = zoom_rate(&own);
        double zoom =
            own.zoom * at.along +
            own.seconds * hermite_bulge(at.along, gentle_slope(zoom_rate(&before), rate) - rate,
                                        gentle_slope(rate, zoom_rate(&after)) - rate);
        double distance = now.distance * exp(zoom);
        double3 turn = double3_add(double3_scale(own.turn, at.along),
                                   bulge(at.along, spin_towards(&own, &before),
                                         spin_after_turn(spin_towards(&own, &after), own.turn)));
        bool by_eye =
            double3_length(pivot_travel(&own, true)) < double3_length(pivot_travel(&own, false));
        double3 swerve = bulge(at.along, swerve_towards(&own, &before, by_eye),
                               swerve_towards(&own, &after, by_eye));
        double3 pivot =
            double3_add(pivot_at(&own, by_eye, at.along, zoom), double3_scale(swerve, distance));
        double3 forward = turned(now.axes[0], turn), sight = double3_scale(forward, distance);
        now.eye = by_eye ? pivot : double3_subtract(pivot, sight);
        now.target = by_eye ? double3_add(pivot, sight) : pivot;
        /* Between two equal ups the horizon stays level. */
        if (double3_length(double3_subtract(now.up, own.ends[1].up)) > 0 ||
            double3_length(double3_cross(forward, double3_unit(now.up))) < 1e-6)
            now.up = turned(now.axes[1], turn);
    }
    /* What is not keyed stays as it is, so that no seek depends on an earlier one. */
    const double3 values[] = {now.eye, now.target, now.up};
    for (key_id key = KEY_CAMERA_EYE; key <= KEY_CAMERA_UP; key++)
        if (animation_track(scene->animation, (int)key)) scene_put_vector(scene, key, values[key]);
}
