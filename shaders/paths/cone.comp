// The first pass of `two-pass`: one thread a block.
#include "lib/tracer.glsl"

layout(local_size_x_id = FL_ID_THREADS_X, local_size_y_id = FL_ID_THREADS_Y) in;

void main()
{
    ivec2 place = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(place, fl_tile.blocks))) fl_render_block(fl_tile.first_block + place);
}
