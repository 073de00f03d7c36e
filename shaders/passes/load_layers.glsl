// Finding and reading a pixel of a layer of floats.
#ifndef FL_PASSES_LOAD_LAYERS_GLSL
#define FL_PASSES_LOAD_LAYERS_GLSL

#include "core/interface/layers.glsl"
#include "passes/resources/layers.glsl"
#include "passes/resources/tile.glsl"
#include "passes/resources/uniforms.glsl"

// The pixel's first word, in a layer with that many channels.
int fl_layer_word(int layer, ivec2 pixel, int channels)
{
    return fl_layer_start(layer) + channels * fl_band_index(pixel);
}

float fl_load_layer(int layer, ivec2 pixel, int channel, int channels)
{
    return uintBitsToFloat(fl_layers[fl_layer_word(layer, pixel, channels) + channel]);
}

#endif
