// The cone pass, with one thread per block. One sample's blocks are too few to fill a large GPU, so
// z runs over several samples.
#include "core/interface/specialisation.glsl"
#include "passes/block.glsl"

layout(local_size_x_id = FL_ID_THREADS_X, local_size_y_id = FL_ID_THREADS_Y) in;

void fl_render_block(ivec2 block, int sample_index)
{
    fl_block_result result = fl_trace_block(block, sample_index);
    int index = fl_block_index(block, sample_index);
    fl_blocks[index].span = result.span;
    if (FL_SHORTCUT_SHARED_SHADOWS) fl_blocks[index].shadow = result.shadow;
    if (FL_COUNTING) fl_blocks[index].evaluations = result.evaluations;
}

void main()
{
    if (FL_COUNTING) fl_begin_counting(gl_WorkGroupSize);
    int sample_index = fl_tile.first_sample + int(gl_WorkGroupID.z);
    // Workgroups are aligned to the full image, so tiling does not change which cones share one.
    ivec2 block = fl_tile.first_group * FL_PIXEL_GROUP_SIDE + ivec2(gl_GlobalInvocationID.xy);
    bool is_in_tile = all(lessThan(uvec2(block - fl_tile.first_block), uvec2(fl_tile.block_count)));
    if (is_in_tile && fl_is_block_needed(block)) fl_render_block(block, sample_index);
    if (FL_COUNTING) fl_end_counting();
}
