// The second pass of `two-pass`: one thread per pixel, each going on from where its cone stopped.
#include "passes/cone_spans.glsl"
#include "passes/pixel.glsl"
#include "passes/workgroup.glsl"

void main()
{
    if (FL_COUNTING) fl_begin_counting(gl_WorkGroupSize);
    ivec2 pixel = fl_thread_pixel();
    if (fl_in_tile(pixel)) fl_render_pixel(pixel, fl_cone_span(pixel, fl_tile.first_sample));
    if (FL_COUNTING) fl_end_counting();
}
