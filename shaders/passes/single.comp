// The path `single`: one thread per pixel, each marching from the eye.
#include "passes/pixel.glsl"
#include "passes/workgroup.glsl"
#include "trace/bounds.glsl"

void main()
{
    if (FL_COUNTING) fl_begin_counting(gl_WorkGroupSize);
    ivec2 pixel = fl_thread_pixel();
    if (fl_in_tile(pixel)) fl_render_pixel(pixel, fl_whole_span(pixel, fl_tile.first_sample));
    if (FL_COUNTING) fl_end_counting();
}
