// The path `lds`: both passes in one dispatch. A workgroup has a thread for each pixel, and after
// those one for each block that its pixels can touch. The extra threads march the cones, and hand
// the spans over in shared memory.
#include "passes/barrier_counts.glsl"
#include "passes/pixel.glsl"
#include "passes/workgroup.glsl"
#include "trace/cone.glsl"

layout(constant_id = FL_ID_CONE_COLUMNS) const uint fl_cone_columns = 2u;
layout(constant_id = FL_ID_CONE_ROWS) const uint fl_cone_rows = 2u;
const uint fl_cones = fl_cone_columns * fl_cone_rows;

shared vec2 fl_spans[fl_cones];

#if FL_COUNTING
shared uint fl_cone_evaluations[fl_cones];

void fl_publish_cone_count(uint cone)
{
    fl_cone_evaluations[cone] = fl_new_evaluations();
    fl_count_as(FL_WORK_CONES);
}

uint fl_cone_count(uint cone) { return fl_cone_evaluations[cone]; }
#else
void fl_publish_cone_count(uint cone) {}
uint fl_cone_count(uint cone) { return 0u; }
#endif

void main()
{
    if (FL_COUNTING) fl_begin_counting_with_barriers(gl_WorkGroupSize);
    const uint pixels = fl_layout_width * fl_layout_height;
    bool marches_cone = gl_LocalInvocationID.x >= pixels;
    // The group's pixels, as far as they are in the tile.
    ivec2 corner = fl_group_corner(gl_WorkGroupID.xy);
    ivec2 first = max(corner, fl_tile.first_pixel);
    ivec2 end =
        min(corner + ivec2(fl_layout_width, fl_layout_height), fl_tile.first_pixel + fl_tile.size);
    if (FL_COUNTING) fl_is_own_work = fl_has_own_pixels(first, end - first);

    // First the cones, while the pixels' threads wait at the barrier.
    if (marches_cone) {
        uint cone = gl_LocalInvocationID.x - pixels;
        ivec2 block = fl_block_of(first) + ivec2(cone % fl_cone_columns, cone / fl_cone_columns);
        if (all(lessThan(block * FL_BLOCK, end)))
            fl_spans[cone] = fl_march_block_cone(fl_block_axis(block, fl_tile.first_sample));
        if (FL_COUNTING) fl_publish_cone_count(cone);
        fl_check_loop_limit();
    }
    uint longest_cone = fl_counted_barrier(); // every thread must get here

    // Then the pixels.
    ivec2 pixel = fl_thread_pixel();
    if (!marches_cone && fl_in_tile(pixel)) {
        uvec2 in_group = uvec2(fl_block_of(pixel) - fl_block_of(first));
        uint cone = in_group.y * fl_cone_columns + in_group.x;
        if (FL_COUNTING) {
            fl_counts[FL_COUNT_CONE] = fl_part_of_block(fl_cone_count(cone), pixel, first, end);
            fl_counts[FL_COUNT_BARRIER_WAIT] = longest_cone;
        }
        fl_render_pixel(pixel, fl_spans[cone]);
    }
    if (FL_COUNTING) fl_end_counting();
}
