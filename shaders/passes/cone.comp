// The cone pass, with one thread per block. One sample's blocks are too few to fill a large GPU, so
// z runs over several samples.
#include "core/interface/specialisation.glsl"
#include "passes/block.glsl"

layout(local_size_x_id = FL_ID_THREADS_X, local_size_y_id = FL_ID_THREADS_Y) in;

void main()
{
    int sample_index = fl_tile.first_sample + int(gl_WorkGroupID.z);
    ivec2 in_tile = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(in_tile, fl_tile.block_count)))
        fl_render_block(fl_tile.first_block + in_tile, sample_index);
}
