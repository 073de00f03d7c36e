// Sums each plane of counts into the tally: within a thread, then a subgroup, then the group
// through shared memory, and only then with one global atomic.
#include "lib/bindings.glsl"

layout(local_size_x_id = FL_ID_THREADS_X) in; // a power of two
layout(constant_id = FL_ID_REDUCE_ITEMS) const uint fl_items = 8u;
// For comparison: one global atomic for every item.
layout(constant_id = FL_ID_ONLY_ATOMICS) const bool fl_only_atomics = false;
layout(push_constant) uniform fl_reduce_constants { fl_reduce_data fl_reduce; };

// The low and high halves of the items are summed apart, so that 65536 of them cannot overflow.
shared uvec2 fl_partial[gl_WorkGroupSize.x];

// Only thread 0 gets the whole sum.
uvec2 fl_group_sum(uvec2 sum)
{
    uint thread = gl_LocalInvocationID.x;
#if FL_BALLOTS
    sum = subgroupAdd(sum);
    if (subgroupElect()) fl_partial[gl_SubgroupID] = sum;
    barrier();
    sum = uvec2(0u);
    for (uint i = 0u; thread == 0u && i < gl_NumSubgroups; i++)
        sum += fl_partial[i];
    return sum;
#else
    fl_partial[thread] = sum;
    for (uint apart = gl_WorkGroupSize.x / 2u; apart > 0u; apart /= 2u) {
        barrier();
        if (thread < apart) fl_partial[thread] += fl_partial[thread + apart];
    }
    return thread == 0u ? fl_partial[0] : uvec2(0u);
#endif
}

void main()
{
    uint plane = gl_WorkGroupID.x;
    uint first = gl_WorkGroupID.y * gl_WorkGroupSize.x * fl_items + gl_LocalInvocationID.x;
    uvec2 sum = uvec2(0u);
    for (uint i = 0u; i < fl_items; i++) {
        uint item = first + i * gl_WorkGroupSize.x; // neighbouring threads read neighbouring words
        if (item >= fl_reduce.plane_length) break;
        uint value = fl_count_planes[plane * fl_reduce.plane_length + item];
        if (fl_only_atomics) FL_TALLY(fl_tally.totals[fl_reduce.first_total + plane], value, 0u);
        sum += uvec2(value & 0xffffu, value >> 16);
    }
    if (fl_only_atomics) return;

    sum = fl_group_sum(sum);
    if (gl_LocalInvocationID.x != 0u) return;
    uint carry, low = uaddCarry(sum.x, sum.y << 16, carry);
    FL_TALLY(fl_tally.totals[fl_reduce.first_total + plane], low, (sum.y >> 16) + carry);
}
