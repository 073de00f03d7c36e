/* Where in its pixel a sample falls. */
#ifndef FLORET_FILM_SAMPLING_H
#define FLORET_FILM_SAMPLING_H

#include <stdint.h>

/* The offset from the pixel's centre, from -1 to 1 pixels; zero for sample 0. All pixels share it,
 * so the rays of a block keep their formation and one narrow cone covers them. */
void sample_jitter(uint32_t sample, float offset[2]);

#endif
