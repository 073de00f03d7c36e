// `lds`: both passes in one dispatch. A group has a thread for each pixel, then one for each block
// that it can touch. Those march the cones, and hand the bounds over in shared memory.
#include "lib/tracer.glsl"
#include "lib/group.glsl"

layout(constant_id = FL_ID_CONE_COLUMNS) const uint fl_cone_columns = 2u;
layout(constant_id = FL_ID_CONE_ROWS) const uint fl_cone_rows = 2u;
const uint fl_cones = fl_cone_columns * fl_cone_rows;

shared vec2 fl_spans[fl_cones];
#if FL_COUNTING
shared uint fl_cone_steps[fl_cones];

void fl_count_cones(ivec2 pixel, uint cone, ivec2 first, ivec2 end)
{
    fl_counts[FL_COUNT_CONE] = fl_share(fl_cone_steps[cone], pixel, first, end);
    // Every pixel's thread waits for the group's longest cone.
    for (uint i = 0u; i < fl_cones; i++)
        fl_counts[FL_COUNT_BARRIER_WAIT] = max(fl_counts[FL_COUNT_BARRIER_WAIT], fl_cone_steps[i]);
}
#endif

void main()
{
    FL_IF_COUNTING(fl_measure_subgroup(gl_WorkGroupSize.x * gl_WorkGroupSize.y));
    const uint pixels = fl_layout_width * fl_layout_height;
    bool marches_cone = gl_LocalInvocationID.x >= pixels;
    // The group's pixels, as far as they are in the tile.
    ivec2 first = max(fl_group_corner(), fl_tile.first);
    ivec2 end = min(fl_group_corner() + ivec2(fl_layout_width, fl_layout_height),
                    fl_tile.first + fl_tile.size);

    if (marches_cone) {
        uint cone = gl_LocalInvocationID.x - pixels;
        ivec2 block = fl_block_of(first) + ivec2(cone % fl_cone_columns, cone / fl_cone_columns);
        if (all(lessThan(block * FL_BLOCK, end)))
            fl_spans[cone] = fl_march_cone(fl_block_axis(block));
        FL_IF_COUNTING(fl_cone_steps[cone] = fl_evaluations);
        fl_check_loop_limit();
    }
    barrier(); // every thread must get here, so none may return earlier

    ivec2 pixel = fl_thread_pixel();
    if (marches_cone || !fl_in_tile(pixel)) return;
    uvec2 place = uvec2(fl_block_of(pixel) - fl_block_of(first));
    uint cone = place.y * fl_cone_columns + place.x;
    FL_IF_COUNTING(fl_count_cones(pixel, cone, first, end));
    fl_render_pixel(pixel, fl_spans[cone]);
}
