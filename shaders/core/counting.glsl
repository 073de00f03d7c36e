// A thread's counts of evaluations and of busy lanes. Every call stands behind `if (FL_COUNTING)`,
// so an ordinary frame pays nothing.
//
// These are the tracer's only mutable globals. They cannot be passed, because the formula's own
// loops count too, and users' functions have no parameter for them.
#ifndef FL_CORE_COUNTING_GLSL
#define FL_CORE_COUNTING_GLSL

#include "core/block.glsl"
#include "core/common.glsl"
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

uint fl_counts[FL_COUNTS] = {};
uint fl_evaluations = 0u; // since they were last moved into fl_counts
uint fl_point_seed = 0u;
bool fl_in_primary_march = false;
#if FL_BALLOTS
uint fl_subgroup_lanes = gl_SubgroupSize;
#endif

// Keeps a point for the ceiling to run the estimator on. passes/kept_points.glsl defines it.
void fl_keep_point(vec3 point);

// A compute shader calls this first, with its whole workgroup.
void fl_begin_counting(uint group_threads)
{
#if FL_BALLOTS && defined(GL_COMPUTE_SHADER)
    fl_subgroup_lanes = fl_true_subgroup_size(group_threads);
#endif
}

// A thread that goes on to another pixel calls this in between.
void fl_reset_counts()
{
    [[unroll]] for (int i = 0; i < FL_COUNTS; i++)
        fl_counts[i] = 0u;
}

// One lane speaks for its subgroup. It adds the lanes that are here to the count `busy`, and those
// that could be to the count `slots`.
void fl_count_lanes(int busy, int slots, bool is_wanted)
{
#if FL_BALLOTS
    uint lanes_here = subgroupBallotBitCount(subgroupBallot(true));
    if (subgroupElect() && is_wanted) {
        fl_counts[busy] += lanes_here;
        fl_counts[slots] += fl_subgroup_lanes;
    }
#endif
}

// Also keeps a fair sample of the points.
void fl_count_evaluation(fl_real3 p)
{
    fl_evaluations++;
    fl_count_lanes(FL_COUNT_MARCH_BUSY, FL_COUNT_MARCH_SLOTS, fl_in_primary_march);
    fl_count_lanes(FL_COUNT_ALL_BUSY, FL_COUNT_ALL_SLOTS, true);
    float chance = fl_frame().point_chance;
    if (chance == 0.0) return;
    fl_point_seed = fl_hash(fl_point_seed + floatBitsToUint(float(p.x + p.y + p.z)));
    if (float(fl_point_seed) * exp2(-32.0) < chance) fl_keep_point(vec3(p));
}

void fl_begin_primary_march()
{
    fl_in_primary_march = true;
}

void fl_count_camera_ray(bool found, bool out_of_steps)
{
    fl_counts[FL_COUNT_RAYS]++;
    fl_counts[FL_COUNT_HITS] += uint(found);
    fl_counts[FL_COUNT_OUT_OF_STEPS] += uint(out_of_steps);
}

// Call this with all the lanes that began that march together.
void fl_end_primary_march()
{
    fl_in_primary_march = false;
    fl_counts[FL_COUNT_PRIMARY] += fl_evaluations;
#if FL_BALLOTS
    // A lane idles until the longest march of its subgroup ends.
    uint idle = subgroupMax(fl_evaluations) - fl_evaluations;
    fl_counts[FL_COUNT_WASTE] += idle + fl_counts[FL_COUNT_BARRIER_WAIT];
#endif
    fl_evaluations = 0u;
}

// Moves the evaluations since the last call, or since the primary march, to those for lighting.
void fl_count_as_lighting()
{
    fl_counts[FL_COUNT_LIGHTING] += fl_evaluations * FL_COUNT_SCALE;
    fl_evaluations = 0u;
}

// The pixel's part of one evaluation that was made for its block, times FL_COUNT_SCALE. The block's
// pixels within the rectangle [first, end) take equal parts.
uint fl_part_of_block(ivec2 pixel, ivec2 first, ivec2 end)
{
    ivec2 corner = fl_block_of(pixel) * FL_BLOCK;
    ivec2 pixels = min(corner + FL_BLOCK, end) - max(corner, first);
    return uint(FL_COUNT_SCALE / (pixels.x * pixels.y));
}

#endif
