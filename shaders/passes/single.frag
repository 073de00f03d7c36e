// The path `fragment`: as single.comp, but the rasteriser decides which pixels share a subgroup.
#include "passes/fragment.glsl"
#include "trace/bounds.glsl"

void main()
{
    // A helper invocation only fills up a 2x2 quad, and all that it writes would be dropped.
    if (!gl_HelperInvocation)
        fl_render_fragment(fl_whole_span(fl_fragment_pixel(), fl_tile.first_sample));
}
