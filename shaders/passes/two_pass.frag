// The second pass of `fragment-two-pass`.
#include "passes/cone_spans.glsl"
#include "passes/pixel.glsl"

void main()
{
    ivec2 pixel = fl_tile.first_pixel + ivec2(gl_FragCoord.xy);
    if (!gl_HelperInvocation) fl_render_pixel(pixel, fl_cone_span(pixel, fl_tile.first_sample));
}
