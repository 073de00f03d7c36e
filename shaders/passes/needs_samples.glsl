// Whether a pixel is still being sampled. With film.noise, noise_test.comp marks that in the layer
// of sample counts.
#ifndef FL_PASSES_NEEDS_SAMPLES_GLSL
#define FL_PASSES_NEEDS_SAMPLES_GLSL

#if FL_STOPS_AT_NOISE
#include "passes/load_layers.glsl"

// The pixel must be in the tile.
bool fl_needs_samples(ivec2 pixel)
{
    return fl_tile.first_sample < FL_FIRST_NOISE_TEST ||
           fl_load_layer(FL_LAYER_SAMPLES, pixel, 0, 1) > float(fl_tile.first_sample);
}
#else
bool fl_needs_samples(ivec2 pixel) { return true; }
#endif

#endif
