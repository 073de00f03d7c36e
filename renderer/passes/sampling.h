/* Where in its pixel a sample falls. */
#ifndef FLORET_PASSES_SAMPLING_H
#define FLORET_PASSES_SAMPLING_H

#include <stdint.h>

/* The offset from the pixel's centre, from -1 to 1 pixels; zero for sample 0. All pixels share it,
 * so the rays of a block keep their formation and one narrow cone covers them. */
void sample_jitter(uint32_t sample, float offset[2]);

/* The same for the one sample of a moving live view's frame. These cover the pixel evenly. */
void moving_jitter(uint32_t frame, float offset[2]);

/* A point of the unit disc, likewise shared; the centre for sample 0. */
void sample_lens(uint32_t sample, float place[2]);

/* When in the shutter's time the sample is taken, from -0.5 to 0.5; zero for sample 0. */
double sample_shutter_offset(uint32_t sample);

#endif
