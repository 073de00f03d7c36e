// Sums each plane of counts into a counter: within a thread, then within a subgroup, then within
// the workgroup through shared memory, and only then with one global atomic.
#include "core/interface/specialisation.glsl"
#include "passes/resources/count_planes.glsl"
#include "passes/resources/counters.glsl"

layout(local_size_x_id = FL_ID_THREADS_X) in; // a power of two
layout(constant_id = FL_ID_REDUCE_ITEMS) const uint fl_items_per_thread = 8u;
// For comparison: one global atomic for every item.
layout(constant_id = FL_ID_ONLY_ATOMICS) const bool fl_only_atomics = false;
layout(push_constant) uniform fl_reduce_block { fl_reduce_constants fl_reduce; };

// The low and high halves of the items are summed apart, so that 65536 of them cannot overflow.
shared uvec2 fl_partial_sums[gl_WorkGroupSize.x];

// fl_group_sum adds up the threads' sums. Only thread 0 gets the total.
#if FL_BALLOTS
#extension GL_KHR_shader_subgroup_arithmetic : require

uvec2 fl_group_sum(uvec2 sum)
{
    sum = subgroupAdd(sum);
    if (subgroupElect()) fl_partial_sums[gl_SubgroupID] = sum;
    barrier();
    uvec2 total = uvec2(0u);
    for (uint i = 0u; gl_LocalInvocationID.x == 0u && i < gl_NumSubgroups; i++)
        total += fl_partial_sums[i];
    return total;
}
#else
uvec2 fl_group_sum(uvec2 sum)
{
    // A tree: each round adds the upper half of the sums to the lower half.
    uint thread = gl_LocalInvocationID.x;
    fl_partial_sums[thread] = sum;
    for (uint stride = gl_WorkGroupSize.x / 2u; stride > 0u; stride /= 2u) {
        barrier();
        if (thread < stride) fl_partial_sums[thread] += fl_partial_sums[thread + stride];
    }
    return thread == 0u ? fl_partial_sums[0] : uvec2(0u);
}
#endif

void main()
{
    uint plane = gl_WorkGroupID.x, total = fl_reduce.first_total + plane;
    uint items_per_group = gl_WorkGroupSize.x * fl_items_per_thread;
    uint first = gl_WorkGroupID.y * items_per_group + gl_LocalInvocationID.x;
    uvec2 sum = uvec2(0u);
    for (uint i = 0u; i < fl_items_per_thread; i++) {
        uint item = first + i * gl_WorkGroupSize.x; // neighbouring threads read neighbouring words
        if (item >= fl_reduce.plane_length) break;
        uint value = fl_count_planes[plane * fl_reduce.plane_length + item];
        if (fl_only_atomics) FL_ADD_TO_COUNTER(fl_counters.totals[total], value, 0u);
        sum += uvec2(value & 0xffffu, value >> 16);
    }
    if (fl_only_atomics) return;

    sum = fl_group_sum(sum);
    if (gl_LocalInvocationID.x != 0u) return;
    // Join the halves into one 64-bit number.
    uint carry, low = uaddCarry(sum.x, sum.y << 16, carry);
    FL_ADD_TO_COUNTER(fl_counters.totals[total], low, (sum.y >> 16) + carry);
}
