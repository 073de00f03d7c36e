/* Random changes to a scene's values. They depend only on the scene and the generator's state. */
#ifndef FLORET_CLI_VARIATION_H
#define FLORET_CLI_VARIATION_H

#include <floret.h>

/* The state of a SplitMix64 generator (Steele, Lea and Flood 2014). Any seed will do. */
typedef struct generator {
    uint64_t state;
} generator;

/* Changes a few of the formula's parameters, but none that has keyframes. `strength` is from 0
 * to 1. Returns false if the formula has none to change. */
bool vary_shape(floret_scene *scene, double strength, generator *random);

/* Shifts the hues of the gradients and the materials, and how the gradients lie on the surface. */
void vary_colours(floret_scene *scene, double strength, generator *random);

#endif
