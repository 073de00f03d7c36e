// The start and the end of a counting thread's life: see core/counting.glsl.
#ifndef FL_PASSES_THREAD_COUNTS_GLSL
#define FL_PASSES_THREAD_COUNTS_GLSL

#include "core/counting.glsl"
#include "passes/kept_points.glsl"
#include "passes/resources/counters.glsl"

// A compute shader calls this first, with its whole workgroup.
void fl_begin_counting(uvec3 workgroup_size)
{
#if FL_BALLOTS && !FL_FRAGMENT
    fl_subgroup_lanes =
        fl_true_subgroup_size(workgroup_size.x * workgroup_size.y * workgroup_size.z);
#endif
}

// Every thread calls this last. It adds the thread's rows to the frame's, with one atomic for a
// subgroup's sum, and none for the many sums that are zero.
void fl_end_counting()
{
    bool is_elected = fl_lanes_before() == 0u;
    [[dont_unroll]] for (int row = 0; row < fl_lane_rows.length(); row++) {
        uvec4 sums = fl_sum_over_lanes(fl_lane_rows[row]);
        [[dont_unroll]] for (int i = 0; i < 4; i++) {
            if (is_elected && sums[i] != 0u)
                FL_ADD_TO_COUNTER(fl_counters.lane_totals[row][i], sums[i], 0u);
        }
    }
}

#endif
