// Writing the layers that a render brings back.

bool fl_wants(int layer)
{
    return (fl_tile.layers & 1u << layer) != 0u;
}

int fl_layer_word(int layer, ivec2 pixel, int channels)
{
    return fl_frame.layer_starts[layer / 4][layer % 4] + channels * fl_band_index(pixel);
}

void fl_store(int layer, ivec2 pixel, float value)
{
    if (fl_wants(layer)) fl_layers[fl_layer_word(layer, pixel, 1)] = floatBitsToUint(value);
}

void fl_store(int layer, ivec2 pixel, vec3 value)
{
    if (!fl_wants(layer)) return;
    [[unroll]] for (int i = 0; i < 3; i++)
        fl_layers[fl_layer_word(layer, pixel, 3) + i] = floatBitsToUint(value[i]);
}

void fl_store(int layer, ivec2 pixel, vec4 value)
{
    if (!fl_wants(layer)) return;
    [[unroll]] for (int i = 0; i < 4; i++)
        fl_layers[fl_layer_word(layer, pixel, 4) + i] = floatBitsToUint(value[i]);
}

float fl_load(int layer, ivec2 pixel, int channel, int channels)
{
    return uintBitsToFloat(fl_layers[fl_layer_word(layer, pixel, channels) + channel]);
}

// The pixel's samples once this dispatch is done.
float fl_samples_taken()
{
    return float(fl_tile.sample_index + (1 << fl_tile.lane_bits));
}

// Keeps a running mean over the samples. `sum` is that of this dispatch's.
void fl_store_mean(int layer, ivec2 pixel, int channel, int channels, float sum)
{
    if (!fl_wants(layer)) return;
    if (fl_tile.sample_index > 0)
        sum += fl_load(layer, pixel, channel, channels) * float(fl_tile.sample_index);
    fl_layers[fl_layer_word(layer, pixel, channels) + channel] =
        floatBitsToUint(sum / fl_samples_taken());
}
