// The path `fragment`: as single.comp, but the rasteriser decides which pixels share a subgroup.
#include "passes/pixel.glsl"
#include "trace/bounds.glsl"

void main()
{
    ivec2 pixel = fl_tile.first_pixel + ivec2(gl_FragCoord.xy);
    if (!gl_HelperInvocation) fl_render_pixel(pixel, fl_whole_span(pixel, fl_tile.first_sample));
}
