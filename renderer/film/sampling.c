#include "film/sampling.h"

#include <math.h>

/* Roberts's R2 sequence, whose every prefix is well spread, warped into a tent filter. Sampling the
 * filter itself leaves all samples the same weight. */
void sample_jitter(uint32_t sample, float offset[2])
{
    static const double plastic = 1.32471795724474602596;
    const double strides[2] = {1 / plastic, 1 / (plastic * plastic)};
    for (int axis = 0; axis < 2; axis++) {
        double even = 2 * fmod(0.5 + sample * strides[axis], 1) - 1;
        offset[axis] = (float)copysign(1 - sqrt(1 - fabs(even)), even);
    }
}
