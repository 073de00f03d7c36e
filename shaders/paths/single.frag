// `fragment`: as single.comp, but the rasteriser decides which pixels share a subgroup.
#include "lib/tracer.glsl"

void main()
{
    if (!gl_HelperInvocation) fl_render_pixel(fl_tile.first + ivec2(gl_FragCoord.xy), 0.0);
}
