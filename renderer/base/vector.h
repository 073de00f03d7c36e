/* Three doubles. */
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

#endif
