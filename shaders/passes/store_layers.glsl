// Writing a pixel of a layer of floats. Each store does nothing if its layer is not wanted.
#ifndef FL_PASSES_STORE_LAYERS_GLSL
#define FL_PASSES_STORE_LAYERS_GLSL

#include "core/common.glsl"
#include "passes/load_layers.glsl"

// Whether this dispatch is to write the layer.
bool fl_wants_layer(int layer)
{
    return (fl_tile.layer_mask & (1u << layer)) != 0u;
}

void fl_store_layer(int layer, ivec2 pixel, float value)
{
    if (fl_wants_layer(layer)) fl_layers[fl_layer_word(layer, pixel, 1)] = floatBitsToUint(value);
}

void fl_store_layer(int layer, ivec2 pixel, vec3 value)
{
    if (!fl_wants_layer(layer)) return;
    [[unroll]] for (int i = 0; i < 3; i++)
        fl_layers[fl_layer_word(layer, pixel, 3) + i] = floatBitsToUint(value[i]);
}

void fl_store_layer(int layer, ivec2 pixel, vec4 value)
{
    if (!fl_wants_layer(layer)) return;
    [[unroll]] for (int i = 0; i < 4; i++)
        fl_layers[fl_layer_word(layer, pixel, 4) + i] = floatBitsToUint(value[i]);
}

// Keeps a running mean over the samples in one channel. `sum` is that of this dispatch's samples.
void fl_update_layer_mean(int layer, ivec2 pixel, int channel, int channels, float sum)
{
    if (!fl_wants_layer(layer)) return;
    if (fl_tile.first_sample > 0)
        sum += fl_load_layer(layer, pixel, channel, channels) * float(fl_tile.first_sample);
    float mean = sum / fl_samples_taken();
    fl_layers[fl_layer_word(layer, pixel, channels) + channel] = floatBitsToUint(mean);
}

#endif
