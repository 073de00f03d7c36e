// Counting the wait at a barrier that stands between cones and their pixels. Each subgroup keeps a
// clock of the steps that it has issued. At a barrier all clocks move on to the latest, and the
// difference is what a subgroup waited.
//
// A subgroup that has run out of work is not counted as waiting, on any path.
#ifndef FL_PASSES_BARRIER_COUNTS_GLSL
#define FL_PASSES_BARRIER_COUNTS_GLSL

#include "passes/thread_counts.glsl"

#if FL_COUNTING
shared uint fl_workgroup_clock;
uint fl_subgroup_clock = 0u;

// Takes the place of fl_begin_counting.
void fl_begin_counting_with_barriers(uvec3 workgroup_size)
{
    if (gl_LocalInvocationIndex == 0u) fl_workgroup_clock = 0u;
    if (!FL_BALLOTS) barrier(); // with ballots, the next call has one
    fl_begin_counting(workgroup_size);
}

// A barrier that is counted, and that returns the workgroup's clock. Another barrier must stand
// between two of these, or a quick subgroup would move the clock before a slow one has read it.
uint fl_counted_barrier()
{
    fl_subgroup_clock += fl_sum_over_lanes(fl_lane_steps_since_barrier) / fl_subgroup_lanes;
    fl_lane_steps_since_barrier = 0u;
    atomicMax(fl_workgroup_clock, fl_subgroup_clock);
    barrier();
    uint waited = fl_workgroup_clock - fl_subgroup_clock;
    uint lanes = fl_share_of_lanes(fl_lanes_where(true));
    if (fl_is_own_work) fl_lane_rows[FL_WORK_BARRIER][FL_COLUMN_LANE_STEPS] += waited * lanes;
    fl_subgroup_clock += waited;
    return fl_subgroup_clock;
}
#else
void fl_begin_counting_with_barriers(uvec3 workgroup_size) {}

uint fl_counted_barrier()
{
    barrier();
    return 0u;
}
#endif

#endif
