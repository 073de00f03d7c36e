#include "passes/sampling.h"

#include "base/common.h"

#include <math.h>

/* Returns one coordinate of a point of Roberts's R2 sequence, from -1 to 1. Every prefix of the
 * sequence is well spread. */
static double r2_offset(uint32_t number, int axis)
{
    static const double plastic = 1.32471795724474602596;
    const double strides[2] = {1 / plastic, 1 / (plastic * plastic)};
    return 2 * fmod(0.5 + number * strides[axis], 1) - 1;
}

/* Uniform offsets are warped to the density of a tent filter. Importance sampling the filter gives
 * all samples the same weight. */
void sample_jitter(uint32_t sample, float offset[2])
{
    for (int axis = 0; axis < 2; axis++) {
        double uniform = r2_offset(sample, axis);
        offset[axis] = (float)copysign(1 - sqrt(1 - fabs(uniform)), uniform);
    }
}

void moving_jitter(uint32_t frame, float offset[2])
{
    for (int axis = 0; axis < 2; axis++)
        offset[axis] = (float)(r2_offset(frame, axis) / 2);
}

/* The angle advances by the golden angle, and the squared radius follows van der Corput's
 * sequence. */
void sample_lens(uint32_t sample, float place[2])
{
    double angle = sample * PI * (3 - sqrt(5)), area = 0, digit = 0.5;
    for (; sample; sample >>= 1) {
        area += digit * (sample & 1);
        digit /= 2;
    }
    place[0] = (float)(sqrt(area) * cos(angle));
    place[1] = (float)(sqrt(area) * sin(angle));
}

double sample_shutter_offset(uint32_t sample)
{
    return fmod(0.5 + sample * sqrt(2), 1) - 0.5;
}
