/* Where a sample falls in its pixel, on the lens, and in the shutter's time. */
#ifndef FLORET_PASSES_SAMPLING_H
#define FLORET_PASSES_SAMPLING_H

#include <stdint.h>

/* Stores the offset from the pixel's centre, from -1 to 1 pixels. It is zero for sample 0. All
 * pixels share it, so the rays of a block stay a regular grid and one narrow cone covers them. */
void sample_jitter(uint32_t sample, float offset[2]);

/* Stores the offset for the one sample of a frame of a moving live view, from -0.5 to 0.5 pixels.
 * Successive frames cover the pixel evenly. */
void moving_jitter(uint32_t frame, float offset[2]);

/* Stores a point of the unit disc, which all pixels share too. It is the centre for sample 0. */
void sample_lens(uint32_t sample, float place[2]);

/* Returns when the sample is taken, from -0.5 to 0.5 of the shutter's time. It is zero for sample
 * 0. */
double sample_shutter_offset(uint32_t sample);

#endif
