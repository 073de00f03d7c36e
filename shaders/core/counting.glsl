// A thread's counts of evaluations and of lanes. Every call stands behind `if (FL_COUNTING)`, so an
// ordinary frame pays nothing.
//
// When a subgroup evaluates the formula, it issues one lane-step for each of its lanes, whether the
// lane is busy, waits for the others, or was never given a thread. Lane use is evaluations over
// lane-steps.
//
// The counts are globals because the formula's own branches count too, and users' functions have no
// parameter to pass them in.
#ifndef FL_CORE_COUNTING_GLSL
#define FL_CORE_COUNTING_GLSL

#include "core/block.glsl"
#include "core/common.glsl"
#include "core/eye.glsl"
#include "core/hash.glsl"
#include "core/interface/counters.glsl"
#include "core/real.glsl"
#include "core/uniforms.glsl"
#include "core/workarounds.glsl"

#extension GL_EXT_null_initializer : require
#if FL_BALLOTS
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#endif

// The counts of the pixel that the thread is working on.
uint fl_counts[FL_COUNTS] = {};
// The lane counts of the thread's whole life, in the rows of core/interface/counters.glsl.
uvec4 fl_lane_rows[FL_ROW_FIRST_BRANCH + FL_COUNTED_BRANCHES] = {};
// The counts that fl_count_as has not yet moved into those rows: one row for the present kind of
// work, and one for all the formula's `if`s.
uvec4 fl_work = uvec4(0u);
uvec4 fl_ifs = uvec4(0u);
// False for work on a band's apron. That is done for two bands, and must be counted for only one.
bool fl_is_own_work = true;
uint fl_lane_steps_since_barrier = 0u;
// How many lanes entered the estimator together. It is zero outside the estimator.
uint fl_evaluating_lanes = 0u;
uint fl_point_seed = 0u; // the random state that decides which points are kept

// Keeps a point on which passes/peak_rate.comp will run the estimator. passes/kept_points.glsl
// defines this.
void fl_keep_point(vec3 from_eye);

// ---- Asking the subgroup. Without ballots, a thread counts as a subgroup of its own.

#if FL_BALLOTS
uint fl_subgroup_lanes = gl_SubgroupSize;

uint fl_lanes_where(bool condition) { return subgroupBallotBitCount(subgroupBallot(condition)); }
uint fl_lanes_before() { return subgroupBallotExclusiveBitCount(subgroupBallot(true)); }
uvec4 fl_sum_over_lanes(uvec4 value) { return subgroupAdd(value); }
uint fl_sum_over_lanes(uint value) { return subgroupAdd(value); }
#else
uint fl_subgroup_lanes = 1u;

uint fl_lanes_where(bool condition) { return uint(condition); }
uint fl_lanes_before() { return 0u; }
uvec4 fl_sum_over_lanes(uvec4 value) { return value; }
uint fl_sum_over_lanes(uint value) { return value; }
#endif

// Returns this lane's share when all the subgroup's lanes are divided among the `busy` ones that
// make this call. The shares are whole numbers that add up exactly. So each lane can charge its own
// kind of work, even where a subgroup does several kinds at once.
uint fl_share_of_lanes(uint busy)
{
    float each = float(fl_subgroup_lanes) / float(busy), before = float(fl_lanes_before());
    return uint((before + 1.0) * each + 0.5) - uint(before * each + 0.5);
}

// ---- Evaluations

// Counts one evaluation of the formula at `p`, and keeps the point with the frame's point_chance.
void fl_begin_evaluation(fl_real3 p)
{
    fl_evaluating_lanes = fl_lanes_where(true);
    fl_work[FL_COLUMN_EVALUATIONS]++;
    fl_work[FL_COLUMN_LANE_STEPS] += fl_share_of_lanes(fl_evaluating_lanes);
    float chance = fl_frame().point_chance;
    if (chance == 0.0) return;
    vec3 from_eye = fl_from_eye(p);
    fl_point_seed = fl_hash(fl_point_seed + floatBitsToUint(from_eye.x + from_eye.y + from_eye.z));
    if (float(fl_point_seed) * exp2(-32.0) < chance) fl_keep_point(from_eye);
}

void fl_end_evaluation()
{
    fl_evaluating_lanes = 0u;
}

// The thread's evaluations since the last fl_count_as.
uint fl_new_evaluations()
{
    return fl_work[FL_COLUMN_EVALUATIONS];
}

// Charges the evaluations since the last call to one of FL_WORK_*. Every loop that evaluates the
// formula must be followed by a call of this.
void fl_count_as(int kind)
{
    if (fl_is_own_work) {
        fl_lane_rows[kind] += fl_work;
        fl_lane_rows[FL_ROW_ALL_IFS] += fl_ifs;
    }
    uint evaluations = fl_work[FL_COLUMN_EVALUATIONS], lane_steps = fl_work[FL_COLUMN_LANE_STEPS];
    fl_lane_steps_since_barrier += lane_steps;
    // A cone serves several pixels, which add their parts later, through fl_part_of_block.
    if (kind != FL_WORK_CONES) {
        fl_counts[FL_COUNT_PRIMARY] += kind == FL_WORK_PRIMARY ? evaluations : 0u;
        fl_counts[FL_COUNT_LIGHTING] += kind == FL_WORK_PRIMARY ? 0u : evaluations * FL_COUNT_SCALE;
        fl_counts[FL_COUNT_WASTE] += (lane_steps - evaluations) * FL_COUNT_SCALE;
    }
    fl_work = fl_ifs = uvec4(0u);
}

// ---- The formula's branches, which the host numbers. Only those in the estimator count.

// One elected lane counts for its subgroup. Returns what it adds to the branch's row.
uvec4 fl_count_branch(int branch, uint lost_lanes)
{
    bool is_elected = fl_evaluating_lanes > 0u && fl_lanes_before() == 0u;
    uvec4 added = uvec4(0u);
    added[FL_COLUMN_EXECUTIONS] = uint(is_elected);
    added[FL_COLUMN_DISAGREEMENTS] = uint(is_elected && lost_lanes > 0u);
    added[FL_COLUMN_LOST_LANES] = is_elected ? lost_lanes : 0u;
    if (branch < FL_COUNTED_BRANCHES && fl_is_own_work)
        fl_lane_rows[FL_ROW_FIRST_BRANCH + branch] += added;
    return added;
}

// The lanes that an `if` loses are those that disagree with the majority.
void fl_count_if(int branch, bool condition)
{
    uint taking = fl_lanes_where(condition);
    fl_ifs += fl_count_branch(branch, min(taking, fl_lanes_where(true) - taking));
}

// The lanes that an iteration of a loop loses are those that are in the estimator, but have left
// the loop or never entered it.
void fl_count_loop_pass(int branch)
{
    uint busy = fl_lanes_where(true), share = fl_share_of_lanes(busy);
    bool is_in_estimator = fl_evaluating_lanes > 0u;
    fl_work[FL_COLUMN_LOOP_PASSES] += uint(is_in_estimator);
    fl_work[FL_COLUMN_LOOP_LANE_STEPS] += is_in_estimator ? share : 0u;
    fl_count_branch(branch, max(fl_evaluating_lanes, busy) - busy);
    // A shader that runs as written is evaluated once, so each pass stands for a step of its own.
    if (FL_AS_WRITTEN && is_in_estimator) {
        fl_work[FL_COLUMN_EVALUATIONS]++;
        fl_work[FL_COLUMN_LANE_STEPS] += share;
    }
}

// ---- Pixels

// A thread that goes on to another pixel calls this in between.
void fl_reset_counts()
{
    [[unroll]] for (int i = 0; i < FL_COUNTS; i++)
        fl_counts[i] = 0u;
}

void fl_count_camera_ray(bool found, bool out_of_steps)
{
    fl_counts[FL_COUNT_RAYS]++;
    fl_counts[FL_COUNT_HITS] += uint(found);
    fl_counts[FL_COUNT_OUT_OF_STEPS] += uint(out_of_steps);
}

// The pixel's part of the evaluations that were made for its block, times FL_COUNT_SCALE. They are
// shared among the block's pixels within the rectangle [first, end), and the parts add up exactly.
uint fl_part_of_block(uint evaluations, ivec2 pixel, ivec2 first, ivec2 end)
{
    ivec2 corner = fl_block_of(pixel) * FL_BLOCK;
    uvec2 size = min(corner + FL_BLOCK, end) - max(corner, first);
    uvec2 place = pixel - max(corner, first);
    uint total = evaluations * FL_COUNT_SCALE, pixels = size.x * size.y;
    return total / pixels + uint(place.y * size.x + place.x < total % pixels);
}

#endif
