// Counting evaluations and busy lanes. Only the counting variant has any of it: elsewhere
// FL_IF_COUNTING drops its statement, and a frame pays nothing.

#if !FL_COUNTING
#define FL_IF_COUNTING(statement)
#else
#define FL_IF_COUNTING(statement) statement

uint fl_counts[FL_COUNTS] = uint[](0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
uint fl_evaluations = 0u;
uint fl_point_seed = 0u;
bool fl_in_primary_march = false;

#if FL_BALLOTS
// The lanes that a subgroup really runs. Intel's driver may run 8 or 16 while gl_SubgroupSize says
// 32, so a compute shader's main() calls fl_measure_subgroup() first.
uint fl_subgroup_lanes = gl_SubgroupSize;
#endif

// Call with the whole workgroup. All its subgroups but the last are full, so the widest ballot gives
// their width, unless the workgroup is too small to fill even one.
#if FL_BALLOTS && defined(GL_COMPUTE_SHADER)
shared uint fl_widest_ballot;

void fl_measure_subgroup(uint group_threads)
{
    if (gl_LocalInvocationIndex == 0u) fl_widest_ballot = 0u;
    barrier();
    atomicMax(fl_widest_ballot, subgroupBallotBitCount(subgroupBallot(true)));
    barrier();
    if (fl_widest_ballot < group_threads) fl_subgroup_lanes = fl_widest_ballot;
}
#else
void fl_measure_subgroup(uint group_threads) {}
#endif

// One lane speaks for its subgroup: how many lanes are here, and how many could be. The count of
// slots follows the count of busy lanes.
void fl_count_lanes(int busy)
{
#if FL_BALLOTS
    uint here = subgroupBallotBitCount(subgroupBallot(true));
    if (subgroupElect() && fl_in_primary_march) {
        fl_counts[busy] += here;
        fl_counts[busy + 1] += fl_subgroup_lanes;
    }
#endif
}

// Also keeps a fair sample of the points, for the ceiling to run the estimator on.
void fl_count_evaluation(fl_real3 p)
{
    fl_evaluations++;
    fl_count_lanes(FL_COUNT_MARCH_BUSY);
    if (fl_frame.point_chance == 0.0) return;
    fl_point_seed = fl_hash(fl_point_seed + floatBitsToUint(float(p.x + p.y + p.z)));
    if (float(fl_point_seed) * exp2(-32.0) >= fl_frame.point_chance) return;
    uint slot = atomicAdd(fl_tally.points, 1u);
    if (slot < FL_MAX_POINTS) fl_points[slot] = vec4(p, 0.0);
}

// A pixel's part of work that was done once for its block, within the rectangle [first, end).
uint fl_share(uint evaluations, ivec2 pixel, ivec2 first, ivec2 end)
{
    ivec2 corner = fl_block_of(pixel) * FL_BLOCK;
    ivec2 sharers = min(corner + FL_BLOCK, end) - max(corner, first);
    return evaluations * uint(FL_SHARES / (sharers.x * sharers.y));
}

// The pixel's part of its block's cone, and of its block's shadow.
uvec2 fl_block_shares(ivec2 pixel)
{
    return fl_blocks[fl_block_index(fl_block_of(pixel))].steps *
           fl_share(1u, pixel, fl_tile.first, fl_tile.first + fl_tile.size);
}

// Call while the subgroup is still together, before the march.
void fl_count_subgroup(ivec2 pixel)
{
    fl_in_primary_march = true;
#if FL_BALLOTS
    // The subgroup is named after its first pixel, in as many bits as a float holds.
    uint name = subgroupMin(uint(pixel.y) * uint(fl_frame.size.x) + uint(pixel.x));
    if (fl_sample_index() == 0) fl_store(FL_LAYER_LANES, pixel, float(name & 0xffffffu));

    const uint none = ~0u, pixels_a_segment = 8u;
    uint mine = uint(fl_band_index(pixel)) / pixels_a_segment, segments = 0u;
    for (uint at = subgroupMin(mine); at != none; at = subgroupMin(mine > at ? mine : none))
        segments++;
    if (subgroupElect()) {
        fl_counts[FL_COUNT_SEGMENTS] = segments;
        fl_counts[FL_COUNT_SUBGROUPS] = 1u;
    }
#endif
}

void fl_count_march(bool found, bool out_of_steps)
{
    fl_in_primary_march = false;
    fl_counts[FL_COUNT_RAYS] = 1u;
    fl_counts[FL_COUNT_HITS] = uint(found);
    fl_counts[FL_COUNT_OUT_OF_STEPS] = uint(out_of_steps);
    fl_counts[FL_COUNT_PRIMARY] = fl_evaluations;
#if FL_BALLOTS
    fl_counts[FL_COUNT_WASTE] =
        subgroupMax(fl_evaluations) - fl_evaluations + fl_counts[FL_COUNT_BARRIER_WAIT];
#endif
    fl_evaluations = 0u;
}

void fl_count_lighting(ivec2 pixel)
{
    fl_counts[FL_COUNT_LIGHTING] = fl_evaluations * FL_SHARES;
#if FL_SHORTCUT_SHARED_SHADOWS
    // A path that does not start from the block's bound needs that cone only for the shadow.
    uvec2 shares = fl_block_shares(pixel);
    fl_counts[FL_COUNT_LIGHTING] += shares.y + (FL_READS_BOUNDS != 0 ? 0u : shares.x);
#endif
}

// Leaves the counts of the pixel's new samples in planes, for film/reduce.comp to sum.
void fl_store_counts(ivec2 pixel)
{
    fl_store_mean(FL_LAYER_STEPS, pixel, 0, 3, float(fl_counts[FL_COUNT_CONE]) / FL_SHARES);
    fl_store_mean(FL_LAYER_STEPS, pixel, 1, 3, float(fl_counts[FL_COUNT_PRIMARY]));
    fl_store_mean(FL_LAYER_STEPS, pixel, 2, 3, float(fl_counts[FL_COUNT_LIGHTING]) / FL_SHARES);
    fl_store_mean(FL_LAYER_OUT_OF_STEPS, pixel, 0, 1, float(fl_counts[FL_COUNT_OUT_OF_STEPS]));
    fl_store_mean(FL_LAYER_WASTE, pixel, 0, 1, float(fl_counts[FL_COUNT_WASTE]));
    ivec2 place = pixel - fl_tile.first;
    int plane_length = fl_tile.size.x * fl_tile.size.y;
    [[unroll]] for (int i = 0; i < FL_COUNTS; i++)
        fl_count_planes[i * plane_length + place.y * fl_tile.size.x + place.x] = fl_counts[i];
}
#endif
