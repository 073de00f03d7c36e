// From the histogram to an exposure, which stays on the GPU: the mean of the logarithms comes to
// middle grey. Black is left out, and so are the darkest fifth and the brightest twentieth.
#include "lib/bindings.glsl"

layout(local_size_x = FL_BINS) in;
layout(push_constant) uniform fl_meter_constants { fl_meter_data fl_meter; };

shared float fl_pixels[FL_BINS];

float fl_stops_to_grey()
{
    float all_pixels = 0.0;
    for (int bin = 1; bin < FL_BINS; bin++)
        all_pixels += fl_pixels[bin];
    vec2 window = vec2(0.2, 0.95) * all_pixels;
    float darker = 0.0, sum = 0.0;
    for (int bin = 1; bin < FL_BINS; bin++) {
        vec2 kept = clamp(vec2(darker, darker + fl_pixels[bin]), window.x, window.y);
        float middle = 1.0 + (float(bin % (1 << FL_BIN_BITS)) + 0.5) / (1 << FL_BIN_BITS);
        sum += (kept.y - kept.x) * (float(FL_DARKEST_STOP + (bin >> FL_BIN_BITS)) + log2(middle));
        darker += fl_pixels[bin];
    }
    return all_pixels > 0.0 ? log2(0.18) - sum / (window.y - window.x) : 0.0;
}

void main()
{
    uint bin = gl_LocalInvocationID.x;
    fl_pixels[bin] = float(fl_tally.totals[FL_COUNTS + bin].x);
    barrier();
    if (bin != 0u) return;
    float reading = fl_meter.weight * fl_stops_to_grey();
    if (fl_meter.kept != 0.0) reading += fl_tally.reading;
    fl_tally.reading = reading;
    fl_tally.stops = fl_meter.blend < 1.0 ? mix(fl_tally.stops, reading, fl_meter.blend) : reading;
}
