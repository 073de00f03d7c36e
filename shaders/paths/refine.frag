// The second pass of `fragment-two-pass`.
#include "lib/tracer.glsl"

void main()
{
    ivec2 pixel = fl_tile.first + ivec2(gl_FragCoord.xy);
    if (!gl_HelperInvocation) fl_render_pixel(pixel, fl_stored_span(pixel));
}
