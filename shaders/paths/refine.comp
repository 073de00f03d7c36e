// The second pass of `two-pass`: one thread a pixel, each going on from its block's bound.
#include "lib/tracer.glsl"
#include "lib/group.glsl"

void main()
{
    FL_IF_COUNTING(fl_measure_subgroup(gl_WorkGroupSize.x * gl_WorkGroupSize.y));
    ivec2 pixel = fl_thread_pixel();
    if (fl_in_tile(pixel)) fl_render_pixel(pixel, fl_stored_span(pixel));
}
