// From the histogram to an exposure, which stays on the GPU. It brings the mean of the pixels'
// logarithms to middle grey.
#include "film/luminance_bins.glsl"
#include "passes/resources/counters.glsl"

layout(local_size_x = FL_BINS) in;
layout(push_constant) uniform fl_meter_block { fl_meter_constants fl_meter; };

shared float fl_bin_pixels[FL_BINS];

// Returns the stops that bring the histogram's mean to middle grey, or zero if all pixels are
// black.
float fl_stops_to_grey()
{
    const float middle_grey = 0.18;
    // Deep shadows and highlights must not sway the mean, so it takes only these quantiles.
    const vec2 kept_quantiles = vec2(0.2, 0.95);
    const int first_bin = 1; // bin 0 holds black, which no exposure changes

    float all_pixels = 0.0;
    for (int bin = first_bin; bin < FL_BINS; bin++)
        all_pixels += fl_bin_pixels[bin];
    vec2 window = kept_quantiles * all_pixels;

    float darker = 0.0, sum = 0.0;
    for (int bin = first_bin; bin < FL_BINS; bin++) {
        // The ranks of the bin's pixels, as far as they lie in the window.
        vec2 kept = clamp(vec2(darker, darker + fl_bin_pixels[bin]), window.x, window.y);
        sum += (kept.y - kept.x) * fl_stops_of_bin(bin);
        darker += fl_bin_pixels[bin];
    }
    return all_pixels > 0.0 ? log2(middle_grey) - sum / (window.y - window.x) : 0.0;
}

void main()
{
    // All threads load the bins, and one adds them up, in a fixed order.
    uint bin = gl_LocalInvocationID.x;
    fl_bin_pixels[bin] = float(fl_counters.totals[FL_COUNTS + bin].x);
    barrier();
    if (bin != 0u) return;

    float reading = fl_meter.weight * fl_stops_to_grey();
    if (fl_meter.keeps_earlier != 0.0) reading += fl_counters.meter_reading;
    fl_counters.meter_reading = reading;
    // With a full blend the old exposure may be uninitialised, and must not be mixed in.
    fl_counters.metered_stops =
        fl_meter.blend < 1.0 ? mix(fl_counters.metered_stops, reading, fl_meter.blend) : reading;
}
