// Summing samples. The thread that traces a sample also develops it, so a one-sample frame writes
// four bytes a pixel and reads none.

// With stores off, a store waits for a value that never comes. The compiler cannot know that, and
// so must keep all the work that leads to it.
bool fl_may_store(uint bits)
{
    return fl_tile.stores != 0u || bits == uint(fl_frame.two);
}

// `sampled` holds light, and one for a hit.
void fl_add_sample(ivec2 pixel, vec4 sampled)
{
    // One NaN or infinity would never average out.
    if (!(sampled.r + sampled.g + sampled.b < 1e30)) sampled.rgb = vec3(0.0);
    int index = fl_band_index(pixel);
    vec4 sum = sampled;
    if (fl_tile.sample_index > 0) sum += fl_sums[index];
    if (fl_tile.keeps_sum != 0u && fl_may_store(floatBitsToUint(sum.r + sum.g + sum.b)))
        fl_sums[index] = sum;
    if (!fl_wants(FL_LAYER_PICTURE)) return;

    vec4 mean = sum / float(fl_tile.sample_index + 1);
    uint developed = fl_develop(mean.rgb);
    if (fl_may_store(developed)) fl_layers[index] = developed; // the picture is the first layer
    fl_store(FL_LAYER_LINEAR, pixel, mean.rgb);
    fl_store(FL_LAYER_ALPHA, pixel, mean.a);
}
