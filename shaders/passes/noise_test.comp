// Adaptive sampling by film.noise. A workgroup measures the noise of one block of the full image,
// and marks its pixels if they need more samples.
#include "film/variance.glsl"
#include "passes/resources/counters.glsl"
#include "passes/resources/exposure.glsl"
#include "passes/resources/sums.glsl"
#include "passes/store_layers.glsl"

layout(local_size_x = FL_NOISE_BLOCK, local_size_y = FL_NOISE_BLOCK) in;

shared float fl_squared_noise[FL_NOISE_BLOCK * FL_NOISE_BLOCK];
shared bool fl_goes_on;

// A pixel's noise is the standard error of its exposed luminance y, times (2/3) / (sqrt(y + 0.02)
// (1 + y)). That factor is about the slope of a tone curve and sRGB together, so the noise is near
// the error that shows in a picture which runs from 0 to 1. The curve does not follow the scene's
// tone map, so every output gets the same samples.
float fl_squared_noise_of(fl_pixel_sums sums)
{
    float gain = fl_exposure();
    float y = gain * fl_luminance(sums.radiance.rgb) / sums.samples;
    float deviation = gain * sqrt(fl_direct_variance(sums) + fl_indirect_variance(sums));
    float noise = (2.0 / 3.0) * deviation * inversesqrt(y + 0.02) / (1.0 + y);
    // Without a background, the coverage is seen too. Its samples are zero or one.
    float coverage = fl_is_transparent() ? sums.radiance.a / sums.samples : 0.0;
    return noise * noise + coverage * (1.0 - coverage) / sums.samples;
}

// If every block stopped at the same noise, samples would go in proportion to the variance, and the
// mean error would be no lower than with an even spread. It is least with samples in proportion to
// the standard deviation (Neyman allocation). So a block must be quieter than the level to stop
// early, while each further sample still helps much.
bool fl_has_converged(float squared_noise, float samples)
{
    const float samples_at_level = 1024.0; // from this many on, the level itself is enough
    float level = fl_film().noise_level;
    return squared_noise <= level * level * min(samples / samples_at_level, 1.0);
}

// Counts a block that has stopped, for the render's report. A pixel of the apron is counted by the
// band that owns it.
void fl_count_finished(ivec2 corner, ivec2 size, bool is_noisy)
{
    ivec2 first = max(corner, fl_tile.own_first_pixel);
    ivec2 owned = max(min(corner + size, fl_tile.own_first_pixel + fl_tile.own_size) - first, 0);
    uint pixels = uint(owned.x * owned.y), samples = pixels * uint(fl_samples_taken());
    FL_ADD_TO_COUNTER(fl_counters.finished_pixels, pixels, 0u);
    FL_ADD_TO_COUNTER(fl_counters.finished_samples, samples, 0u);
    if (is_noisy) FL_ADD_TO_COUNTER(fl_counters.noisy_pixels, pixels, 0u);
}

// Returns whether the block needs more samples. One thread adds up all its pixels, so that they are
// always added in the same order.
bool fl_test_block(ivec2 corner)
{
    ivec2 size = min(fl_tile.first_pixel + fl_tile.size - corner, FL_NOISE_BLOCK);
    float sum = 0.0;
    for (int i = 0; i < fl_squared_noise.length(); i++)
        sum += fl_squared_noise[i];
    float mean = sum / float(size.x * size.y), samples = fl_samples_taken();

    bool goes_on = !fl_has_converged(mean, samples) && samples < float(fl_tile.total_samples);
    if (goes_on)
        atomicMax(fl_counters.last_failed_test, uint(samples));
    else
        fl_count_finished(corner, size, sqrt(mean) > fl_film().noise_level);
    return goes_on;
}

void main()
{
    // The tile starts at a block's corner. A block that stopped earlier has fewer samples.
    ivec2 corner = fl_tile.first_pixel + ivec2(gl_WorkGroupID.xy) * FL_NOISE_BLOCK;
    bool is_active = fl_load_sums(fl_band_index(corner)).samples == fl_samples_taken();
    ivec2 pixel = corner + ivec2(gl_LocalInvocationID.xy);
    bool is_tested = is_active && fl_in_tile(pixel);
    fl_squared_noise[gl_LocalInvocationIndex] =
        is_tested ? fl_squared_noise_of(fl_load_sums(fl_band_index(pixel))) : 0.0;
    barrier();
    if (is_active && gl_LocalInvocationIndex == 0u) fl_goes_on = fl_test_block(corner);
    barrier();

    // Tracing left the number of samples so far in this layer. Any greater number asks for more.
    if (is_tested && fl_goes_on)
        fl_store_layer(FL_LAYER_SAMPLES, pixel, float(fl_tile.total_samples));
}
