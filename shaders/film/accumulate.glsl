// Summing samples. The thread that traces a sample also develops it, so a one-sample frame writes
// four bytes a pixel and reads none.

// With stores off, only one rare value is still stored: as a pixel, an opaque green of 2, 254, 1.
// The compiler cannot know that it hardly ever comes, and so must keep all the work that leads to it.
bool fl_may_store(uint bits)
{
    return fl_tile.stores != 0u || bits == 0xff01fe02u;
}

// A sum holds light, and the number of hits.
vec4 fl_earlier_sum(ivec2 pixel)
{
    return fl_tile.sample_index > 0 ? fl_sums[fl_band_index(pixel)] : vec4(0.0);
}

void fl_store_sum(ivec2 pixel, vec4 sum)
{
    int index = fl_band_index(pixel);
    if (fl_tile.keeps_sum != 0u && fl_may_store(floatBitsToUint(sum.r + sum.g + sum.b)))
        fl_sums[index] = sum;
    if (!fl_wants(FL_LAYER_PICTURE)) return;

    vec4 mean = sum / fl_samples_taken(), developed = fl_develop(mean);
    uint bytes = fl_dither(pixel, developed);
    if (fl_may_store(bytes)) fl_layers[index] = bytes; // the picture is the first layer
    if (fl_tile.layers == 1u << FL_LAYER_PICTURE) return;
    fl_store(FL_LAYER_LINEAR, pixel, mean.rgb);
    fl_store(FL_LAYER_ALPHA, pixel, mean.a);
    fl_store(FL_LAYER_DEVELOPED, pixel, developed);
    fl_store(FL_LAYER_SAMPLES, pixel, fl_samples_taken());
}
