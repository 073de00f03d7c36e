// The path `persistent`. In the other paths a subgroup waits for its longest ray at every bounce,
// and for its longest path at every sample. Here one loop marches every kind of ray, and a thread
// whose ray ends takes another from its workgroup's pool. Shading waits until it can fill the
// workgroup.
//
// The workgroups stay alive, and take pixels from a queue until it is empty (persistent threads:
// Aila and Laine 2009). A sample that ends makes way for its pixel's next (path regeneration:
// Novak, Havran and Dachsbacher 2010). So a pixel's samples are summed in order, whichever threads
// traced them.
#include "passes/cone_spans.glsl"
#include "passes/pixel.glsl"
#include "passes/pooled_marching.glsl"
#include "passes/pooled_shading.glsl"
#include "passes/resources/counters.glsl"
#include "passes/workgroup.glsl"

#extension GL_KHR_shader_subgroup_ballot : require

// How many steps a thread marches before the workgroup looks at its lists again. A thread whose ray
// ends sooner idles for the rest, but looking costs about as much as a step of a cheap formula.
const int fl_burst_steps = 5;

// Takes the next number from the queue. One atomic serves all the lanes that ask together.
uint fl_take_from_queue()
{
    uvec4 asking = subgroupBallot(true);
    uint first = 0u;
    if (subgroupElect()) first = atomicAdd(fl_counters.queue_head, subgroupBallotBitCount(asking));
    return subgroupBroadcastFirst(first) + subgroupBallotExclusiveBitCount(asking);
}

// The queue holds the tile's pixels as the other paths would give them to threads: in rectangles of
// the layout, and within those in the chosen order. Some lie outside the tile, or need no more
// samples. Returns false if none is left.
bool fl_take_pixel(out ivec2 pixel)
{
    const uint group_pixels = fl_layout_width * fl_layout_height;
    uvec2 groups = uvec2(fl_tile.group_count);
    pixel = ivec2(0);
    // The loop tests only at its head. Software drivers get a value wrong if it came from a ballot
    // and a lane carries it out of the middle of a loop.
    bool is_found = false, may_ask = true;
    while (may_ask) {
        uint number = fl_take_from_queue(), group = number / group_pixels;
        pixel = fl_pixel_of(uvec2(group % groups.x, group / groups.x), number % group_pixels);
        bool is_in_queue = group < groups.x * groups.y;
        is_found = is_in_queue && fl_in_tile(pixel) && fl_needs_samples(pixel);
        may_ask = is_in_queue && !is_found && !FL_LAVAPIPE;
    }
    return is_found;
}

// Adds a finished sample to its pixel. Returns whether that was the pixel's last in this dispatch.
bool fl_add_sample(fl_sampler rng, fl_camera_sample traced)
{
    if (FL_COUNTING) fl_count_shared_shadow(rng.pixel, rng.sample_index);
    fl_pixel_sums sums = fl_add_sums(fl_sums_before(rng.pixel, rng.sample_index),
                                     fl_contribution(rng.pixel, traced));
    bool is_last = rng.sample_index + 1 == fl_tile.first_sample + (1 << fl_tile.log2_samples);
    if (is_last)
        fl_finish_pixel(rng.pixel, sums);
    else
        fl_store_sums(fl_band_index(rng.pixel), sums);
    return is_last;
}

// Finishes the slot's sample, and starts its next one. Returns false if no pixel is left for it.
bool fl_regenerate(int slot)
{
    fl_sampler rng = fl_load_sampler(slot);
    bool is_fresh = fl_kind_of(fl_statuses[slot]) == fl_no_sample, needs_pixel = is_fresh;
    if (!is_fresh) {
        fl_camera_sample traced;
        if (!fl_finish_sample(slot, traced)) return true;
        needs_pixel = fl_add_sample(rng, traced);
        rng.sample_index++;
    }
    if (needs_pixel) {
        // A long life would meet lavapipe's loop limit, so there a slot asks the queue only once.
        if (FL_LAVAPIPE && !is_fresh) return false;
        if (!fl_take_pixel(rng.pixel)) return false;
        rng.sample_index = fl_tile.first_sample;
        if (FL_COUNTING) fl_reset_counts();
        if (FL_COUNTING) fl_count_subgroup(rng.pixel, rng.sample_index);
    }
    fl_start_sample(slot, rng.pixel, rng.sample_index, fl_cone_span(rng.pixel, rng.sample_index));
    return true;
}

// Does the work that the samples on one list wait for, and puts each on its next list.
void fl_shade(int list)
{
    int slot = fl_pop(list);
    barrier();
    if (slot == fl_no_slot) return;

    if (FL_COUNTING) fl_take_counts(slot);
    bool has_ray = true;
    if (FL_PATH_TRACING && list == fl_surface_list)
        fl_shade_surface(slot);
    else
        has_ray = fl_regenerate(slot);
    if (FL_COUNTING) fl_give_counts(slot);

    // A ray that misses the formula's bounds has ended already.
    int next = has_ray ? fl_marching_list : fl_finished_list;
    uint status = fl_statuses[slot];
    vec2 span = fl_spans[slot];
    bool has_shadow_rays = (status >> fl_first_shadow_bit) != 0u;
    if (has_ray && !has_shadow_rays && !fl_is_medium(fl_kind_of(status)) && span.x > span.y)
        next = fl_end_ray(slot, status, fl_load_ray(slot), fl_start_march(span, 0, false));
    fl_push(next, slot);
}

// Returns the kind of work, one of FL_WORK_*, to which a ray's evaluations are charged.
int fl_work_of(fl_marcher m)
{
    if (m.shadow_rays > 0 || fl_marches_shaft(m)) return FL_WORK_SHADOWS;
    if (fl_marches_glow(m)) return FL_WORK_GLOW;
    return fl_kind_of(m.status) == fl_camera_kind ? FL_WORK_PRIMARY : FL_WORK_BOUNCES;
}

void fl_march_burst(inout fl_marcher m)
{
    if (FL_COUNTING) fl_take_counts(m.slot);
    [[dont_unroll]] for (int i = 0; i < fl_burst_steps && m.is_marching; i++)
        fl_step_ray(m);
    if (FL_COUNTING) fl_count_as(fl_work_of(m));
    if (FL_COUNTING) fl_give_counts(m.slot);
    if (!m.is_marching) fl_finish_ray(m);
}

// Whether the workgroup is to shade next, instead of marching. `longest_list` is the length of the
// longer list that waits for shading. `with_rays` counts the samples that are being marched, or are
// ready to be.
bool fl_is_time_to_shade(int longest_list, int with_rays)
{
    const int threads = int(gl_WorkGroupSize.x);
    bool fills_workgroup = longest_list >= threads;
    bool threads_idle = with_rays <= threads * 3 / 4;
    // Shading holds up every ray. Once the queue is empty threads always idle, and without this the
    // rays that are left would wait each time that one sample needed shading.
    bool is_worth_the_wait = longest_list * 2 >= with_rays;
    return fills_workgroup || (threads_idle && is_worth_the_wait);
}

void main()
{
    if (FL_COUNTING) fl_begin_counting(gl_WorkGroupSize);
    fl_start_pool();
    fl_marcher m;
    m.slot = fl_no_slot;
    m.is_marching = false;
    for (;;) {
        // Between these barriers only the marching list changes. So all threads see the same
        // lengths of the others, and take the same branch below, as the barrier within it requires.
        barrier();
        int surfaces = fl_list_lengths[fl_surface_list], endings = fl_list_lengths[fl_ending_list];
        int live = fl_pool_slots - fl_list_lengths[fl_finished_list];
        if (!m.is_marching) fl_find_ray(m);
        barrier();

        if (live == 0) break;
        if (fl_is_time_to_shade(max(surfaces, endings), live - surfaces - endings)) {
            fl_shade(surfaces > endings ? fl_surface_list : fl_ending_list);
            groupMemoryBarrier(); // other threads will read the rows and the sums
        } else if (m.slot != fl_no_slot) {
            fl_march_burst(m);
        }
    }
    fl_check_loop_limit();
    if (FL_COUNTING) fl_end_counting();
}
