// An exclusive prefix sum, or scan, in place: each value becomes the sum of all before it. If the
// values say how much each thread wants to write, the sums say where. An atomic counter would also
// hand out places, but in another order in each run.
//
// Workgroups cannot wait for each other, so the scan takes three dispatches, and is known as
// reduce-then-scan. The first sums each tile, the second scans those sums, and the third scans each
// tile from its own start. A value is thus read twice and written once.
#include "core/interface/prefix_sum.glsl"
#include "core/interface/specialisation.glsl"

layout(local_size_x = FL_SCAN_THREADS) in;
layout(constant_id = FL_ID_PHASE) const int fl_phase = FL_SUM_TILES;
// Off only for comparison: see fl_item_in_round.
layout(constant_id = FL_ID_COALESCES) const bool fl_coalesces = true;
layout(push_constant) uniform fl_scan_block { fl_scan_constants fl_scan; };
layout(binding = FL_BINDING_VALUES) restrict FL_ACCESS_VALUES buffer fl_value_buffer {
    uint fl_values[];
};
layout(binding = FL_BINDING_TILE_SUMS) restrict FL_ACCESS_TILE_SUMS buffer fl_tile_sum_buffer {
    uint fl_tile_sums[];
};

// Each thread scans a run of FL_SCAN_ITEMS values. Runs that start 16 words apart would share two
// of shared memory's 32 banks, and queue for them. A spare word after each run spreads them over
// all.
shared uint fl_tile[FL_SCAN_TILE + FL_SCAN_THREADS];
shared uint fl_run_sums[FL_SCAN_THREADS];

uint fl_padded(uint item)
{
    return item + item / FL_SCAN_ITEMS;
}

// Returns the item of the tile that this thread moves to or from global memory in one round. It
// would be simplest for each thread to move its own run. But a subgroup's access costs as much as
// the 32-byte segments that it touches, and each lane would then touch a different one. So
// neighbouring lanes move neighbouring words, which share segments.
uint fl_item_in_round(uint round)
{
    uint thread = gl_LocalInvocationID.x;
    return fl_coalesces ? round * FL_SCAN_THREADS + thread : thread * FL_SCAN_ITEMS + round;
}

uint fl_load(uint index)
{
    if (fl_phase == FL_SCAN_TILE_SUMS)
        return index * FL_SCAN_TILE < fl_scan.count ? fl_tile_sums[index] : 0u;
    return index < fl_scan.count ? fl_values[index] : 0u;
}

void fl_store(uint index, uint sum)
{
    if (fl_phase == FL_SCAN_TILE_SUMS)
        fl_tile_sums[index] = sum;
    else if (index < fl_scan.count)
        fl_values[index] = sum;
}

// Returns the sum of `value` over this thread and those before it. Each round doubles the number of
// threads that a sum covers (Hillis and Steele 1986).
uint fl_scan_workgroup(uint value)
{
    uint thread = gl_LocalInvocationID.x;
    for (uint stride = 1u; stride < FL_SCAN_THREADS; stride *= 2u) {
        fl_run_sums[thread] = value;
        barrier();
        if (thread >= stride) value += fl_run_sums[thread - stride];
        barrier();
    }
    return value;
}

void main()
{
    uint thread = gl_LocalInvocationID.x, tile = gl_WorkGroupID.x, tile_start = tile * FL_SCAN_TILE;
    // Load the tile into shared memory.
    for (uint round = 0u; round < FL_SCAN_ITEMS; round++) {
        uint item = fl_item_in_round(round);
        fl_tile[fl_padded(item)] = fl_load(tile_start + item);
    }
    barrier();

    // Sum each thread's run, and scan those sums.
    uint run_start = fl_padded(thread * FL_SCAN_ITEMS), run_sum = 0u;
    for (uint i = 0u; i < FL_SCAN_ITEMS; i++)
        run_sum += fl_tile[run_start + i];
    uint sum_with_run = fl_scan_workgroup(run_sum);
    if (fl_phase == FL_SUM_TILES) {
        if (thread == FL_SCAN_THREADS - 1) fl_tile_sums[tile] = sum_with_run;
        return;
    }

    // Scan each run, starting from the sum of all that comes before it.
    uint sum = sum_with_run - run_sum + (fl_phase == FL_SCAN_TILES ? fl_tile_sums[tile] : 0u);
    for (uint i = 0u; i < FL_SCAN_ITEMS; i++) {
        uint value = fl_tile[run_start + i];
        fl_tile[run_start + i] = sum;
        sum += value;
    }
    barrier();

    // Store the tile.
    for (uint round = 0u; round < FL_SCAN_ITEMS; round++) {
        uint item = fl_item_in_round(round);
        fl_store(tile_start + item, fl_tile[fl_padded(item)]);
    }
}
