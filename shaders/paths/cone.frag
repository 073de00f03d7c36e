// The first pass of `fragment-two-pass`: one fragment a block.
#include "lib/tracer.glsl"

void main()
{
    if (!gl_HelperInvocation) fl_render_block(fl_tile.first_block + ivec2(gl_FragCoord.xy));
}
