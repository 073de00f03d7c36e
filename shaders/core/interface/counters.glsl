// What a render counts, for its warnings and statistics.
#ifndef FL_CORE_INTERFACE_COUNTERS_GLSL
#define FL_CORE_INTERFACE_COUNTERS_GLSL

#include "core/interface/meter.glsl"

// What the counting variant counts for each pixel.
#define FL_COUNT_HITS 0         // camera rays that hit
#define FL_COUNT_CONE 1         // evaluations by the block's cone, times FL_COUNT_SCALE
#define FL_COUNT_PRIMARY 2      // evaluations by camera rays
#define FL_COUNT_LIGHTING 3     // all other evaluations, times FL_COUNT_SCALE
#define FL_COUNT_BARRIER_WAIT 4 // steps spent waiting for the workgroup's cones
#define FL_COUNT_SEGMENTS 5     // the 32-byte segments of memory that subgroups' stores touch
#define FL_COUNT_SUBGROUPS 6    // each subgroup adds one, at one of its pixels
#define FL_COUNT_RAYS 7         // all camera rays
#define FL_COUNT_OUT_OF_STEPS 8 // camera rays that took all their steps
#define FL_COUNT_WASTE 9        // idle lane-steps, times FL_COUNT_SCALE
#define FL_COUNTS 10

// Counts that several pixels share are in fixed point, with this many units to one. It is divisible
// by the number of pixels in any rectangle of up to 4x4.
#define FL_COUNT_SCALE 144

// The kinds of work whose lanes are counted apart. The numbers are those of floret_result_work.
#define FL_WORK_CONES 0
#define FL_WORK_BARRIER 1 // waiting for the workgroup's cones
#define FL_WORK_PRIMARY 2
#define FL_WORK_NORMALS 3
#define FL_WORK_OCCLUSION 4
#define FL_WORK_SHADOWS 5
#define FL_WORK_BOUNCES 6 // and reflections
#define FL_WORK_GLOW 7
#define FL_WORKS 8

// Lanes are counted for the whole frame, in rows of four numbers.
//
// A kind of work has the row of its number, with these columns.
#define FL_COLUMN_EVALUATIONS 0
#define FL_COLUMN_LANE_STEPS 1 // issued for those evaluations
#define FL_COLUMN_LOOP_PASSES 2 // iterations of the formula's loops
#define FL_COLUMN_LOOP_LANE_STEPS 3 // issued for those iterations

// A branch is an `if` or a loop's test in the formula. Each has a row with these columns, and one
// more row sums all the `if`s.
#define FL_COLUMN_EXECUTIONS 0    // the times that a subgroup reached the branch
#define FL_COLUMN_DISAGREEMENTS 1 // the executions that lost at least one lane
#define FL_COLUMN_LOST_LANES 2
#define FL_ROW_ALL_IFS FL_WORKS
#define FL_ROW_FIRST_BRANCH (FL_WORKS + 1)
#define FL_MAX_COUNTED_BRANCHES 256

// Totals for the whole render. A uvec2 is one 64-bit number, with the low word first.
struct fl_render_counters {
    uvec2 out_of_steps;       // camera rays that took all their steps
    uvec2 non_finite_samples; // whose radiance was NaN or infinite
    uvec2 nan_estimates;      // camera rays that stopped where the estimator returned NaN
    uvec2 cut_short;          // invocations that met lavapipe's loop limit
    uvec2 finished_pixels;    // with film.noise: pixels that have had their last sample
    uvec2 finished_samples;   // the samples that those pixels took
    uvec2 noisy_pixels;       // finished pixels that took all the samples, and are still too noisy
    uint last_failed_test;    // the sample count at the last noise test that a block failed
    uint point_count;         // points offered for the peak rate; at most FL_MAX_POINTS are kept
    uint has_hit;             // nonzero once any camera ray has hit the formula's surface
    uint queue_head;          // how many pixels the threads of a `persistent` dispatch have taken
    uint colour_bits;         // of a shader that runs as written: see passes/diagnostics.glsl
    uvec2 lane_totals[FL_ROW_FIRST_BRANCH + FL_MAX_COUNTED_BRANCHES][4];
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
