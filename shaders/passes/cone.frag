// The cone pass of the fragment paths, with one fragment per block.
#include "passes/block.glsl"

void main()
{
    // A helper invocation only fills up a 2x2 quad, and its stores would be dropped.
    if (gl_HelperInvocation) return;
    fl_render_block(fl_tile.first_block + ivec2(gl_FragCoord.xy), fl_tile.first_sample);
}
