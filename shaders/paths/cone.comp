// The first pass of `two-pass`: one thread a block. A block pass alone is too small to fill a large
// GPU, so z runs over several samples.
#include "lib/tracer.glsl"

layout(local_size_x_id = FL_ID_THREADS_X, local_size_y_id = FL_ID_THREADS_Y) in;

void main()
{
    fl_later_samples = int(gl_WorkGroupID.z);
    ivec2 place = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(place, fl_tile.blocks))) fl_render_block(fl_tile.first_block + place);
}
