// What a render counts, for its warnings and statistics.
#ifndef FL_CORE_INTERFACE_COUNTERS_GLSL
#define FL_CORE_INTERFACE_COUNTERS_GLSL

#include "core/interface/meter.glsl"

// What the counting variant counts for each pixel. A slot is a lane that could have been busy.
#define FL_COUNT_HITS 0         // camera rays that hit
#define FL_COUNT_CONE 1         // evaluations by the block's cone, times FL_COUNT_SCALE
#define FL_COUNT_PRIMARY 2      // evaluations by camera rays
#define FL_COUNT_LIGHTING 3     // all other evaluations, times FL_COUNT_SCALE
#define FL_COUNT_MARCH_BUSY 4   // lanes, summed over the steps of camera rays
#define FL_COUNT_MARCH_SLOTS 5
#define FL_COUNT_LOOP_BUSY 6    // lanes, summed over the passes through the formula's loops
#define FL_COUNT_LOOP_SLOTS 7
#define FL_COUNT_BARRIER_WAIT 8 // evaluations spent waiting for the workgroup's cones
#define FL_COUNT_SEGMENTS 9     // of memory, that subgroups' stores touch
#define FL_COUNT_SUBGROUPS 10
#define FL_COUNT_RAYS 11        // from the camera
#define FL_COUNT_OUT_OF_STEPS 12
#define FL_COUNT_WASTE 13       // evaluations spent waiting for other lanes
#define FL_COUNT_ALL_BUSY 14    // lanes, summed over the evaluations of every ray, normal and tap
#define FL_COUNT_ALL_SLOTS 15
#define FL_COUNTS 16

// A block's work is divided among w x h of its pixels, each from 1 to 4. Every such product divides
// this number, so counts in these fixed-point units add up exactly.
#define FL_COUNT_SCALE 144

// Totals for the whole render. A uvec2 is one 64-bit number, with the low word first.
struct fl_render_counters {
    uvec2 out_of_steps;       // camera rays that took all their steps
    uvec2 non_finite_samples; // whose radiance was NaN or infinite
    uvec2 nan_estimates;      // camera rays that stopped where the estimator returned NaN
    uvec2 cut_short;          // invocations that met lavapipe's loop limit
    uvec2 finished_pixels;     // with film.noise: those that have had their last sample
    uvec2 finished_samples;    // the samples that they had
    uvec2 noisy_pixels;       // those of them that took all the samples, and were still too noisy
    uint last_failed_test;    // the samples at the last test that a block of this tile did not pass
    uint point_count;         // points offered for the peak rate; at most FL_MAX_POINTS are kept
    uint has_hit;             // nonzero once any camera ray has hit the formula's surface
    uint queue_head;          // how many pixels the threads of a `persistent` dispatch have taken
    // The histogram and the meter's state come last, because they outlast a reset of the rest.
    uvec2 totals[FL_COUNTS + FL_BINS]; // the counts, and then the histogram
    float meter_reading; // the weighted sum of the readings so far, in stops
    float metered_stops; // what developing adds to the exposure
};

// The push constants of passes/reduce.comp, which sums each of several planes of counts.
struct fl_reduce_constants {
    uint plane_length; // in words
    uint first_total;  // the element of `totals` that the first plane is added to
};

#endif
