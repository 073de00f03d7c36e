/* The camera between its keyframes. It turns by quaternions, its distance from the target changes
 * by a steady factor, and it moves in proportion to that distance, so a zoom keeps its apparent
 * speed however deep it goes. The move from one keyframe to the next is a leg. At a smooth keyframe
 * the velocity is the mean of the two legs', limited so that neither leg overshoots. */
#include "scene/curve.h"
#include "scene/scene.h"

/* An angle below this is a rounding error, and counts as zero. */
static const double rounding_radians = 1e-12;

typedef struct quaternion {
    double w;
    double3 v;
} quaternion;

typedef struct pose {
    double3 eye, target, up; /* as keyed */
    double3 axes[3];         /* forward, up and right */
    double distance;
} pose;

/* The camera's move from one keyframe to the next. */
typedef struct leg {
    pose ends[2];
    double seconds;
    double zoom;  /* the logarithm of the change of distance */
    double3 turn; /* a rotation vector: along the axis, and as long as the angle in radians */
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

/* Returns the shortest rotation that takes one unit vector to another, not normalised. If they are
 * opposite, it is half a turn about `axis`. */
static quaternion rotation_between(double3 from, double3 to, double3 axis)
{
    quaternion q = {1 + double3_dot(from, to), double3_cross(from, to)};
    return q.w < 1e-12 ? (quaternion){0, axis} : q;
}

static double3 rotation_vector(quaternion q)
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
             .seconds = segment_seconds(point)};
    const double3 *from = l.ends[0].axes, *to = l.ends[1].axes;
    l.zoom = log(l.ends[1].distance / l.ends[0].distance);
    quaternion aim = rotation_between(from[0], to[0], from[1]);
    quaternion roll = rotation_between(turned(from[1], rotation_vector(aim)), to[1], to[0]);
    l.turn = rotation_vector(multiply(roll, aim));
    return l;
}

/* The pivot is whichever of the eye and the target moves less; the other swings about it. This
 * returns how far the pivot moves during the leg. */
static double3 pivot_travel(const leg *l, bool by_eye)
{
    return by_eye ? double3_subtract(l->ends[1].eye, l->ends[0].eye)
                  : double3_subtract(l->ends[1].target, l->ends[0].target);
}

static double zoom_rate(const leg *l)
{
    return l->zoom / l->seconds;
}

/* Whether the distance changes by more than about 1.6 times. The pivot then advances with the zoom,
 * even where the zoom eases; otherwise it advances with the time. */
static bool is_deep_zoom(const leg *l)
{
    return fabs(l->zoom) > 0.5;
}

/* The pivot's velocity where the zoom has this rate, in distances to the target per second. */
static double3 apparent_velocity(const leg *l, bool by_eye, double rate)
{
    double mean_distance = l->ends[0].distance * (l->zoom != 0 ? expm1(l->zoom) / l->zoom : 1);
    double pace = is_deep_zoom(l) ? rate / zoom_rate(l) : 1;
    return double3_scale(pivot_travel(l, by_eye), pace / (mean_distance * l->seconds));
}

static double clamp_between(double value, double a, double b)
{
    return fmin(fmax(value, fmin(a, b)), fmax(a, b));
}

/* What to add to the mean of two legs' rates, so that a cubic with that slope at their joint is
 * monotonic on both (Fritsch and Carlson 1980). It is zero where the mean will do. */
static double limit_of_mean(double a, double b)
{
    double mean = (a + b) / 2;
    double max_size = a * b > 0 ? 3 * fmin(fabs(a), fabs(b)) : 0;
    return clamp_between(mean, -max_size, max_size) - mean;
}

/* Returns by how much the pivot's tangent at the joint with `other` exceeds the leg's own chord, in
 * distances to the target. */
static double3 pivot_tangent_excess(const leg *own, const leg *other, bool by_eye)
{
    double rate = monotone_slope(zoom_rate(own), zoom_rate(other));
    double3 ours = apparent_velocity(own, by_eye, rate);
    double3 theirs = apparent_velocity(other, by_eye, rate);
    double3 limit = {.x = limit_of_mean(ours.x, theirs.x),
                     .y = limit_of_mean(ours.y, theirs.y),
                     .z = limit_of_mean(ours.z, theirs.z)};
    double3 to_mean = double3_scale(double3_subtract(theirs, ours), own->seconds / 2);
    return double3_add(to_mean, double3_scale(limit, own->seconds));
}

/* Whether both ends have the same up vector, so that the horizon stays level throughout the leg. */
static bool keeps_up(const leg *l)
{
    return double3_length(double3_subtract(l->ends[0].up, l->ends[1].up)) == 0;
}

/* Returns by how much the rotation's tangent at the joint with `other` exceeds the leg's own turn.
 * The roll, pan and tilt are turns about the axes of the joint's pose `key`, and are limited
 * separately. A level horizon shows no roll, so there the roll is not limited. */
static double3 turn_tangent_excess(const leg *own, const leg *other, const pose *key)
{
    double3 theirs = double3_scale(other->turn, own->seconds / other->seconds);
    double3 spin = double3_scale(double3_subtract(theirs, own->turn), 0.5);
    bool is_level = keeps_up(own) && keeps_up(other);
    for (size_t i = is_level ? 1 : 0; i < COUNT_OF(key->axes); i++) {
        double3 axis = key->axes[i];
        double limit = limit_of_mean(double3_dot(own->turn, axis), double3_dot(theirs, axis));
        if (fabs(limit) > rounding_radians) spin = double3_add(spin, double3_scale(axis, limit));
    }
    return spin;
}

/* Returns the change in the rotation vector `turn` that gives the turned frame the angular velocity
 * `spin`. This is the inverse of the left Jacobian of the exponential map. */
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

/* Returns the pivot's place on the straight line between its keys. `zoom` is the part of the leg's
 * zoom that is done. It is measured from the end where the camera is nearer to its target, because
 * rounding errors show most there. */
static double3 pivot_at(const leg *l, bool by_eye, double along, double zoom)
{
    bool from_end = l->zoom < 0;
    const pose *near = &l->ends[from_end];
    if (!is_deep_zoom(l)) zoom = l->zoom * along;
    double fraction =
        from_end ? -expm1(zoom - l->zoom) / expm1(-l->zoom) : expm1(zoom) / expm1(l->zoom);
    return double3_add(by_eye ? near->eye : near->target,
                       double3_scale(pivot_travel(l, by_eye), l->zoom != 0 ? fraction : along));
}

/* Limited tangents keep a cubic between its ends, but the pivot's curve is a cubic only while the
 * distance is constant. So this clamps the pivot to the box between its keyframes. */
static double3 pivot_between_keys(const leg *l, bool by_eye, double3 pivot)
{
    double3 a = by_eye ? l->ends[0].eye : l->ends[0].target;
    double3 b = by_eye ? l->ends[1].eye : l->ends[1].target;
    return (double3){.x = clamp_between(pivot.x, a.x, b.x),
                     .y = clamp_between(pivot.y, a.y, b.y),
                     .z = clamp_between(pivot.z, a.z, b.z)};
}

static double elevation_of(double3 direction, double3 unit_up)
{
    return atan2(double3_dot(direction, unit_up),
                 double3_length(double3_cross(direction, unit_up)));
}

/* The angle about the unit `up` from one direction to another, from -pi to pi. */
static double pan_between(double3 from, double3 to, double3 up)
{
    double3 a = double3_cross(from, up), b = double3_cross(to, up);
    return atan2(double3_dot(double3_cross(a, b), up), double3_dot(a, b));
}

static double3 turned_back(double3 forward, double3 axis, double excess)
{
    bool overshoots = fabs(excess) > rounding_radians && double3_length(axis) > 0;
    return overshoots ? double3_turn(forward, double3_unit(axis), -excess) : forward;
}

/* Clamps the pan and the tilt of a level camera likewise. They are cubics only in a small turn. */
static double3 forward_between_keys(const leg *l, double3 forward)
{
    double3 up = double3_unit(l->ends[0].up), from = l->ends[0].axes[0], to = l->ends[1].axes[0];
    double tilt = elevation_of(forward, up);
    double first_tilt = elevation_of(from, up), last_tilt = elevation_of(to, up);
    forward = turned_back(forward, double3_cross(forward, up),
                          tilt - clamp_between(tilt, first_tilt, last_tilt));
    /* The pan is measured from the leg's middle, where it cannot wrap round. The leg's own turn
     * tells which way half a circle goes. */
    double half_pan = copysign(pan_between(from, to, up), double3_dot(l->turn, up)) / 2;
    double pan = pan_between(double3_turn(from, up, half_pan), forward, up);
    return turned_back(forward, up, pan - clamp_between(pan, -half_pan, half_pan));
}

/* The leg that the camera is on, and its neighbours. One that does not join smoothly is a copy of
 * `own`, which leaves the tangent at that end as the chord. */
typedef struct legs {
    leg before, own, after;
    bool is_joined; /* at either end */
} legs;

/* Returns the logarithm of the distance to the target, relative to the leg's start. */
static double zoom_along(const legs *l, double along)
{
    double rate = zoom_rate(&l->own);
    double at_start = monotone_slope(zoom_rate(&l->before), rate) - rate;
    double at_end = monotone_slope(rate, zoom_rate(&l->after)) - rate;
    return l->own.zoom * along + l->own.seconds * hermite_bulge(along, at_start, at_end);
}

/* Returns the rotation vector from the leg's start. */
static double3 turn_along(const legs *l, double along)
{
    const leg *own = &l->own;
    double3 at_start = turn_tangent_excess(own, &l->before, &own->ends[0]);
    double3 at_end = spin_after_turn(turn_tangent_excess(own, &l->after, &own->ends[1]), own->turn);
    return double3_add(double3_scale(own->turn, along), bulge(along, at_start, at_end));
}

/* Fills in the eye, the target and up of `now`, which starts as the pose at the leg's start. */
static void move_along(const legs *l, double along, pose *now)
{
    const leg *own = &l->own;
    double zoom = zoom_along(l, along), distance = now->distance * exp(zoom);
    double3 turn = turn_along(l, along);
    bool by_eye =
        double3_length(pivot_travel(own, true)) < double3_length(pivot_travel(own, false));
    double3 off_chord = bulge(along, pivot_tangent_excess(own, &l->before, by_eye),
                              pivot_tangent_excess(own, &l->after, by_eye));
    double3 pivot =
        double3_add(pivot_at(own, by_eye, along, zoom), double3_scale(off_chord, distance));
    double3 forward = turned(now->axes[0], turn);
    if (l->is_joined) {
        pivot = pivot_between_keys(own, by_eye, pivot);
        if (keeps_up(own)) forward = forward_between_keys(own, forward);
    }
    double3 sight = double3_scale(forward, distance);
    now->eye = by_eye ? pivot : double3_subtract(pivot, sight);
    now->target = by_eye ? double3_add(pivot, sight) : pivot;
    bool looks_along_up = double3_length(double3_cross(forward, double3_unit(now->up))) < 1e-6;
    if (!keeps_up(own) || looks_along_up) now->up = turned(now->axes[1], turn);
}

void flight_seek(floret_scene *scene, double time)
{
    track_place at =
        track_find(&scene->animation->camera, time, scene_number(scene, KEY_LOOP) != 0);
    pose now = pose_at(scene, at.point->time);
    /* At a gentle keyframe the camera comes to rest, because its time slows to a stop. At the other
     * end the time keeps its rate, so the legs still join smoothly there. */
    at.along += hermite_bulge(at.along, at.starts_at_rest ? -1 : 0, at.ends_at_rest ? -1 : 0);
    if (at.along > 0) {
        legs l = {.own = leg_from(scene, at.point), .is_joined = at.before || at.after};
        l.before = at.before ? leg_from(scene, at.before) : l.own;
        l.after = at.after ? leg_from(scene, at.after) : l.own;
        /* A keyframe whose eye is at its target has no pose to move from or to. */
        if (!isfinite(l.before.zoom + l.own.zoom + l.after.zoom)) return;
        move_along(&l, at.along, &now);
    }
    /* A key without keyframes stays as it is, so that no seek depends on an earlier one. */
    const double3 values[] = {now.eye, now.target, now.up};
    for (key_id key = KEY_CAMERA_EYE; key <= KEY_CAMERA_UP; key++)
        if (scene_follows_track(scene, (int)key)) scene_put_vector(scene, key, values[key]);
}
