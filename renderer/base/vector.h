/* Vectors of three doubles. The host places the camera in doubles, so that deep zooms keep their
 * precision. */
#ifndef FLORET_BASE_VECTOR_H
#define FLORET_BASE_VECTOR_H

#include <math.h>

typedef struct double3 {
    double x, y, z;
} double3;

static inline double3 double3_from(const double *numbers)
{
    return (double3){numbers[0], numbers[1], numbers[2]};
}

static inline double3 double3_from_floats(const float *numbers)
{
    return (double3){numbers[0], numbers[1], numbers[2]};
}

static inline void double3_store(double *numbers, double3 a)
{
    numbers[0] = a.x;
    numbers[1] = a.y;
    numbers[2] = a.z;
}

static inline void double3_store_floats(float *numbers, double3 a)
{
    numbers[0] = (float)a.x;
    numbers[1] = (float)a.y;
    numbers[2] = (float)a.z;
}

static inline double3 double3_add(double3 a, double3 b)
{
    return (double3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline double3 double3_subtract(double3 a, double3 b)
{
    return (double3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline double3 double3_scale(double3 a, double factor)
{
    return (double3){a.x * factor, a.y * factor, a.z * factor};
}

static inline double3 double3_mix(double3 a, double3 b, double fraction)
{
    return double3_add(a, double3_scale(double3_subtract(b, a), fraction));
}

/* These two compare, rather than call fmin and fmax, because they run for each vertex of a mesh and
 * those calls are not inlined. */
static inline double3 double3_min(double3 a, double3 b)
{
    return (double3){b.x < a.x ? b.x : a.x, b.y < a.y ? b.y : a.y, b.z < a.z ? b.z : a.z};
}

static inline double3 double3_max(double3 a, double3 b)
{
    return (double3){b.x > a.x ? b.x : a.x, b.y > a.y ? b.y : a.y, b.z > a.z ? b.z : a.z};
}

static inline double double3_max_component(double3 a)
{
    return fmax(a.x, fmax(a.y, a.z));
}

static inline double double3_dot(double3 a, double3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double3 double3_cross(double3 a, double3 b)
{
    return (double3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double double3_length(double3 a)
{
    return sqrt(double3_dot(a, a));
}

static inline double3 double3_unit(double3 a)
{
    return double3_scale(a, 1 / double3_length(a));
}

/* Returns the unit vector that is perpendicular to the unit `axis` and nearest to `hint`. If `hint`
 * is parallel to the axis, any perpendicular is returned. */
static inline double3 double3_across(double3 axis, double3 hint)
{
    double3 side = double3_cross(axis, hint);
    if (double3_length(side) <= 1e-9 * double3_length(hint))
        side = double3_cross(axis, fabs(axis.y) < 0.9 ? (double3){0, 1, 0} : (double3){0, 0, 1});
    return double3_unit(double3_cross(side, axis));
}

/* Rotates `v` about a unit axis by the right-hand rule, with Rodrigues' formula. */
static inline double3 double3_turn(double3 v, double3 axis, double radians)
{
    double3 along = double3_scale(axis, double3_dot(axis, v) * (1 - cos(radians)));
    return double3_add(double3_add(double3_scale(v, cos(radians)), along),
                       double3_scale(double3_cross(axis, v), sin(radians)));
}

#endif
